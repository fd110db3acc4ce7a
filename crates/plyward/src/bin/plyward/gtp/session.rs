//! What each GTP command does. A command that fails changes nothing.

use std::io::Read;

use plyward::game::{Notation, Options, Player, TwoPlayer};
use plyward::games::go::{Go, GoMove, Illegal};
use plyward::search::Mcts;

use super::arguments::{count, float, number, player, seconds, time_system};
use super::clock::{Clock, Overtime};
use super::link::Link;
use super::player::{Chooser, Phase};
use super::scoring::{RuleSet, Scoring, final_status_list, set_komi};
use super::{Answer, Gtp, analysis};

const COMMANDS: [&str; 29] = [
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
    "final_status_list",
    "loadsgf",
    "showboard",
    "kgs-game_over",
    "kgs-genmove_cleanup",
    "kgs-rules",
    "kgs-time_settings",
    "lz-analyze",
    "lz-genmove_analyze",
];

type Listener<'l, 'o> = Option<(&'l analysis::Request, &'l mut Link<'o>)>;

pub struct Session {
    /// The rules that the command line chose, which outrank a file's and a server's.
    chosen_rules: Options,
    game: Go,
    scoring: Scoring,
    chooser: Chooser,
    full_clock: Option<Clock>,
    clocks: [Option<Clock>; 2],
}

impl Session {
    pub fn new(flags: Gtp, seed: u64) -> Answer<Self> {
        let options = crate::options::options_of::<Go>(&flags.game)?;
        let chosen =
            ["ko", "suicide"].into_iter().filter_map(|name| Some((name, options.text(name)?)));
        let game = Go::start(&options)?;
        let mut search = Mcts::new(flags.table.0)?.threads(flags.threads.into());
        search.reset(seed);
        Ok(Self {
            chosen_rules: chosen
                .fold(Options::default(), |rules, (name, value)| rules.with(name, value)),
            scoring: Scoring { komi: game.rules().komi(), rule_set: None },
            game,
            chooser: Chooser { search, flags },
            full_clock: None,
            clocks: [None; 2],
        })
    }

    pub fn obey(&mut self, command: &str, arguments: &[&str], link: &mut Link) -> Answer {
        match (command, arguments) {
            ("protocol_version", _) => Ok("2".into()),
            ("name", _) => Ok("Plyward".into()),
            ("version", _) => Ok(env!("CARGO_PKG_VERSION").into()),
            ("known_command", [name]) => Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", _) => Ok(COMMANDS.join("\n")),
            ("showboard", _) => Ok(format!("\n{}", self.game)),
            ("final_score", _) => Ok(self.scoring.final_score(&self.game)),
            ("final_status_list", [status]) => final_status_list(&self.game, status),
            ("fixed_handicap", [stones]) => {
                self.place_handicap(self.game.handicap_points(number(stones)? as usize))
            }
            ("place_free_handicap", [stones]) => {
                self.place_handicap(self.free_handicap(number(stones)? as usize))
            }
            ("genmove", [colour]) => self.play_own(player(colour)?, Phase::Play, None),
            ("kgs-genmove_cleanup", [colour]) => {
                self.play_own(player(colour)?, Phase::Cleanup, None)
            }
            ("reg_genmove", [colour]) => {
                let mv = self.choose(player(colour)?, Phase::Play, None);
                Ok(self.move_text(mv))
            }
            ("lz-genmove_analyze", _) => {
                let request = analysis::Request::parse(arguments)?;
                let mover = request.player.unwrap_or(self.game.mover());
                Ok(format!("play {}", self.play_own(mover, Phase::Play, Some((&request, link)))?))
            }
            ("lz-analyze", _) => {
                let request = analysis::Request::parse(arguments)?;
                let mut game = self.game.clone();
                game.resume_with(request.player.unwrap_or(game.mover()));
                set_komi(&mut game, self.scoring.area_komi(&self.game));
                request.run(&mut self.chooser.search, &game, link);
                Ok(String::new())
            }
            ("is_legal", [colour, vertex]) => {
                let played =
                    self.game.clone().try_play(player(colour)?, self.game.parse_vertex(vertex)?);
                Ok(u8::from(played.is_ok()).to_string())
            }
            ("loadsgf", [_, ..]) => self.load(arguments),
            _ => self.change(command, arguments).map(|()| String::new()),
        }
    }

    /// The commands whose response is empty.
    fn change(&mut self, command: &str, arguments: &[&str]) -> Answer<()> {
        match (command, arguments) {
            ("quit" | "kgs-game_over", _) => {}
            ("boardsize", [size]) => {
                let rules = self.game.rules().with(&Options::default().with("size", number(size)?));
                self.restart(Go::new(rules.map_err(|_| "unacceptable size")?));
            }
            ("clear_board", _) => self.restart(Go::new(self.game.rules())),
            ("komi", [komi]) => {
                self.scoring.komi = float(komi)?;
                set_komi(&mut self.game, self.scoring.komi);
            }
            ("kgs-rules", [name, ..]) => {
                self.scoring.rule_set = Some(RuleSet::named(name)?);
                self.game.set_rules(self.game.rules().named(name).with(&self.chosen_rules)?);
            }
            ("set_free_handicap", [_, _, ..]) => {
                let points: Result<_, _> =
                    arguments.iter().map(|vertex| self.game.parse_vertex(vertex)).collect();
                self.place_handicap(Some(points.map_err(|_| "bad vertex list")?))?;
            }
            ("play", [colour, vertex]) => {
                let player = player(colour)?;
                let mv = self.game.parse_vertex(vertex).map_err(|_| "illegal move")?;
                self.play(player, mv).map_err(|_| "illegal move")?;
            }
            ("undo", _) => _ = self.game.take_back().ok_or("cannot undo")?,
            ("time_settings", [main, period, stones]) => {
                let overtime =
                    Overtime::Canadian { period: seconds(period)?, stones: count(stones)? };
                self.set_clocks(Clock::new(seconds(main)?, overtime));
            }
            ("kgs-time_settings", _) => self.set_clocks(time_system(arguments)?),
            ("time_left", [colour, left, stones]) => {
                let clock = &mut self.clocks[player(colour)? as usize];
                *clock = Some(Clock::with_left(*clock, seconds(left)?, count(stones)?));
            }
            _ if COMMANDS.contains(&command) => {
                return Err("syntax error: wrong number of arguments".into());
            }
            _ => return Err("unknown command".into()),
        }
        Ok(())
    }

    fn set_clocks(&mut self, full: Option<Clock>) {
        self.full_clock = full;
        self.clocks = [full; 2];
    }

    fn restart(&mut self, game: Go) {
        self.game = game;
        self.clocks = [self.full_clock; 2];
    }

    /// The controller referees, except for a rule that the command line chose.
    fn play(&mut self, player: Player, mv: GoMove) -> Result<(), Illegal> {
        let Err(broken) = self.game.try_play(player, mv) else { return Ok(()) };
        let option = if broken == Illegal::Suicide { "suicide" } else { "ko" };
        match self.chosen_rules.text(option) {
            Some(_) => Err(broken),
            None => self.game.force_play(player, mv),
        }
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

    /// `None` is resignation. With a `listener`, the search is reported to it.
    fn choose(&mut self, player: Player, phase: Phase, listener: Listener) -> Option<GoMove> {
        let started = std::time::Instant::now();
        let mut game = self.game.clone();
        game.resume_with(player);
        let clock = &mut self.clocks[player as usize];
        let (mv, report) = self.chooser.choose(&mut game, self.scoring, *clock, phase);
        if let Some(clock) = clock {
            clock.spend(started.elapsed());
        }
        if let Some((request, link)) = listener {
            let info = report.map(|report| request.info_line(&self.chooser.search, &game, &report));
            link.begin();
            if let Some(info) = info {
                link.send_part(&info);
            }
        }
        mv
    }

    fn play_own(&mut self, player: Player, phase: Phase, listener: Listener) -> Answer {
        let mv = self.choose(player, phase, listener);
        if let Some(mv) = mv {
            self.game.try_play(player, mv)?;
        }
        Ok(self.move_text(mv))
    }

    fn move_text(&self, mv: Option<GoMove>) -> String {
        mv.map_or("resign".into(), |mv| self.game.move_text(mv))
    }

    /// GTP has no quoting, but a path may hold spaces, and GoGui may put quotes around it.
    fn load(&mut self, arguments: &[&str]) -> Answer {
        const LARGEST_FILE: u64 = 256 << 20;
        let (path, moves) = match arguments {
            [path @ .., before] if !path.is_empty() && !before.contains(char::is_alphabetic) => {
                (path, number(before)?.saturating_sub(1) as usize)
            }
            path => (path, usize::MAX),
        };
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path.join(" ").trim_matches('"'))
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        read.map_err(|cause| format!("cannot load file: {cause}"))?;
        // The file gives the size and the komi, as GTP requires.
        let game = Go::from_sgf(&bytes, &self.chosen_rules, moves)
            .map_err(|cause| format!("cannot load file: {cause}"))?;
        self.scoring.komi = game.rules().komi();
        self.restart(game);
        Ok(["black", "white"][self.game.mover() as usize].into())
    }
}
