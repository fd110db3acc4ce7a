//! What each GTP command does. A command that fails changes nothing.

use std::io::Read;
use std::time::Duration;

use plyward::game::{Game, Notation, Options, Player, TwoPlayer};
use plyward::games::go::{Go, GoMove};
use plyward::search::{Limits, Mcts};

use super::Gtp;
use super::clock::Clock;

const COMMANDS: [&str; 22] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "fixed_handicap",
    "place_free_handicap",
    "set_free_handicap",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "is_legal",
    "time_settings",
    "time_left",
    "final_score",
    "loadsgf",
    "showboard",
];

type Answer<T = String> = Result<T, Box<dyn std::error::Error>>;

pub struct Session {
    flags: Gtp,
    options: Options,
    game: Go,
    search: Mcts<Go>,
    full_clock: Option<Clock>,
    clocks: [Option<Clock>; 2],
}

fn player(text: &str) -> Answer<Player> {
    match text.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => Err(format!("syntax error: `{text}` is no colour").into()),
    }
}

fn number(text: &str) -> Answer<u32> {
    text.parse().map_err(|_| format!("syntax error: `{text}` is not a whole number").into())
}

fn seconds(text: &str) -> Answer<f64> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or(format!("syntax error: `{text}` is not a time").into())
}

impl Session {
    pub fn new(flags: Gtp, seed: u64) -> Answer<Self> {
        let options = crate::options::options_of::<Go>(&flags.game)?;
        let mut search = Mcts::new(flags.table.0)?.threads(flags.threads.into());
        search.reset(seed);
        Ok(Self {
            game: Go::start(&options)?,
            flags,
            options,
            search,
            full_clock: None,
            clocks: [None; 2],
        })
    }

    pub fn obey(&mut self, command: &str, arguments: &[&str]) -> Answer {
        match (command, arguments) {
            ("protocol_version", _) => return Ok("2".into()),
            ("name", _) => return Ok("Plyward".into()),
            ("version", _) => return Ok(env!("CARGO_PKG_VERSION").into()),
            ("known_command", [name]) => return Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", _) => return Ok(COMMANDS.join("\n")),
            ("showboard", _) => return Ok(format!("\n{}", self.game)),
            ("final_score", _) => return Ok(self.final_score()),
            ("fixed_handicap", [stones]) => {
                return self.place_handicap(self.game.handicap_points(number(stones)? as usize));
            }
            ("place_free_handicap", [stones]) => {
                return self.place_handicap(self.free_handicap(number(stones)? as usize));
            }
            ("genmove" | "reg_genmove", [colour]) => {
                return self.generate(player(colour)?, command == "genmove");
            }
            ("is_legal", [colour, vertex]) => {
                let played =
                    self.game.clone().try_play(player(colour)?, self.game.parse_vertex(vertex)?);
                return Ok(u8::from(played.is_ok()).to_string());
            }
            ("loadsgf", [path]) => return self.load(path, usize::MAX),
            ("loadsgf", [path, before]) => {
                return self.load(path, number(before)?.saturating_sub(1) as usize);
            }
            ("quit", _) => {}
            ("boardsize", [size]) => {
                let rules = self.game.rules().with(&Options::default().with("size", number(size)?));
                self.restart(Go::new(rules.map_err(|_| "unacceptable size")?));
            }
            ("clear_board", _) => self.restart(Go::new(self.game.rules())),
            ("komi", [komi]) => self.game.set_komi(komi)?,
            ("set_free_handicap", [_, _, ..]) => {
                let points: Result<_, _> =
                    arguments.iter().map(|vertex| self.game.parse_vertex(vertex)).collect();
                self.place_handicap(Some(points.map_err(|_| "bad vertex list")?))?;
            }
            ("play", [colour, vertex]) => self.play(
                player(colour)?,
                self.game.parse_vertex(vertex).map_err(|_| "illegal move")?,
            )?,
            ("undo", _) => _ = self.game.take_back().ok_or("cannot undo")?,
            ("time_settings", [main, period, stones]) => {
                self.full_clock = Clock::new(seconds(main)?, seconds(period)?, number(stones)?);
                self.clocks = [self.full_clock; 2];
            }
            ("time_left", [colour, left, stones]) => {
                let clock = &mut self.clocks[player(colour)? as usize];
                *clock = Some(Clock::with_left(*clock, seconds(left)?, number(stones)?));
            }
            _ if COMMANDS.contains(&command) => {
                return Err("syntax error: wrong number of arguments".into());
            }
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }

    fn restart(&mut self, game: Go) {
        self.game = game;
        self.clocks = [self.full_clock; 2];
    }

    fn play(&mut self, player: Player, mv: GoMove) -> Answer<()> {
        Ok(self.game.try_play(player, mv).map_err(|_| "illegal move")?)
    }

    fn place_handicap(&mut self, points: Option<Vec<GoMove>>) -> Answer {
        let points = points.ok_or("invalid number of stones")?;
        self.game.place_handicap(&points)?;
        Ok(Vec::from_iter(points.iter().map(|&point| self.game.move_text(point))).join(" "))
    }

    /// The fixed handicap if there is one, and otherwise every other point from the centre out.
    fn free_handicap(&self, stones: usize) -> Option<Vec<GoMove>> {
        let (columns, rows) = self.game.rules().size();
        let mut places =
            Vec::from_iter((0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))));
        places.sort_by_key(|&(column, row)| {
            (column % 2 + row % 2, column.abs_diff(columns / 2).max(row.abs_diff(rows / 2)))
        });
        let spread =
            || places[..stones].iter().map(|&(column, row)| self.game.point(column, row)).collect();
        (2..places.len())
            .contains(&stones)
            .then(|| self.game.handicap_points(stones).or_else(spread))?
    }

    fn generate(&mut self, player: Player, is_played: bool) -> Answer {
        let mut game = self.game.clone();
        game.resume_with(player);
        let clock = &mut self.clocks[player as usize];
        let mut limits = Limits::new();
        if let Some(nodes) = self.flags.nodes {
            limits = limits.nodes(nodes);
        }
        // Of several times, the shortest holds.
        if let Some(time) = self.flags.time {
            limits = limits.time(time);
        }
        if let Some(clock) = clock {
            limits = limits.time(clock.allowance(game.count_moves()));
        } else if self.flags.nodes.is_none() && self.flags.time.is_none() {
            limits = limits.time(Duration::from_secs(1));
        }
        let report = self.search.search(&game, &limits);
        if let Some(clock) = clock {
            clock.spend(report.stats.elapsed);
        }
        if !self.flags.never_resign && report.value < -0.95 && report.stats.nodes >= 2000 {
            return Ok("resign".into());
        }
        let mv = report.best().unwrap_or(GoMove::PASS);
        if is_played {
            self.play(player, mv)?;
        }
        Ok(game.move_text(mv))
    }

    fn final_score(&self) -> String {
        match self.game.black_lead() {
            0.0 => "0".into(),
            lead => format!("{}+{}", if lead > 0.0 { 'B' } else { 'W' }, lead.abs()),
        }
    }

    fn load(&mut self, path: &str, moves: usize) -> Answer {
        const LARGEST_FILE: u64 = 256 << 20;
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        read.map_err(|cause| format!("cannot load file: {cause}"))?;
        // The file gives the size and the komi, as GTP requires.
        let rules =
            ["ko", "suicide"].into_iter().filter_map(|name| Some((name, self.options.text(name)?)));
        let options =
            rules.fold(Options::default(), |options, (name, value)| options.with(name, value));
        let game = Go::from_sgf(&bytes, &options, moves)
            .map_err(|cause| format!("cannot load file: {cause}").replace(char::is_control, " "))?;
        self.restart(game);
        Ok(["black", "white"][self.game.mover() as usize].into())
    }
}
