use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, IsTerminal, Read};

use plyward_game::{Actor, MAX_PLAYERS, Random, Score, Scoring};
use plyward_runtime::{Engine, Position, Settings};

use super::values;
use crate::console::payoffs;
use crate::context::{Context, monitor};
use crate::failure::{Failure, Outcome};
use crate::flags::EngineFlags;
use crate::input::PositionFlags;

const HELP: &str = "Type a move, or: hint, values, undo, moves, help, quit.";

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Your turns, counted from the position: first, second, a number or several such as 1,3, or all (also both)
    #[arg(long, value_name = "TURNS", default_value = "first", value_delimiter = ',', value_parser = parse_turn)]
    human: Vec<Turn>,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, Debug)]
enum Turn {
    /// So many seats after the one that is to move.
    Later(usize),
    All,
}

fn parse_turn(text: &str) -> Result<Turn, &'static str> {
    match (text, text.trim().parse::<usize>()) {
        ("first", _) => Ok(Turn::Later(0)),
        ("second", _) => Ok(Turn::Later(1)),
        ("both" | "all", _) => Ok(Turn::All),
        (_, Ok(number @ 1..=MAX_PLAYERS)) => Ok(Turn::Later(number - 1)),
        _ => Err("expected first, second, both, all, or a number from 1 to 8"),
    }
}

/// For each seat, whether the person has it.
fn human_seats(turns: &[Turn], position: &Position) -> Outcome<Vec<bool>> {
    let players = position.players();
    let mover = position.actor().and_then(Actor::player).unwrap_or(0);
    let mut is_human = vec![false; players];
    for &turn in turns {
        match turn {
            Turn::All => is_human.fill(true),
            Turn::Later(seats) if seats < players => is_human[(mover + seats) % players] = true,
            Turn::Later(_) => {
                return Err(Failure::bad_input(format!("--human must be at most {players} here")));
            }
        }
    }
    Ok(is_human)
}

/// A person must not meet the same dice in every game, and a script must.
fn dice(seed: u64) -> Random {
    let is_unseeded = seed == 0 && std::io::stdin().is_terminal();
    Random::new(if is_unseeded { RandomState::new().hash_one(seed) } else { seed })
}

struct Session<'c> {
    position: Position,
    /// The positions in which the person moved, for undo.
    earlier: Vec<Position>,
    engine: Engine,
    settings: Settings,
    is_human: Vec<bool>,
    dice: Random,
    context: &'c Context<'c>,
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.engine.apply(&mut settings, &context.game)?;
    // A hint builds on what the engine has found, and costs it none of that.
    settings.keep_table = true;
    let engine = context.game.engine(&settings)?;
    let position = flags.positions.single(context.game.reader())?;
    let is_human = human_seats(&flags.human, &position)?;
    let dice = dice(settings.seed);
    let earlier = Vec::new();
    let mut session = Session { position, earlier, engine, settings, is_human, dice, context };
    context.console.line(HELP)?;
    session.answer()?;
    while let Some(line) = read_line()?
        && !["quit", "exit", "resign"].contains(&line.as_str())
    {
        session.obey(&line)?;
    }
    Ok(())
}

fn read_line() -> Outcome<Option<String>> {
    const LONGEST: u64 = 4096;
    let mut bytes = Vec::new();
    let length = std::io::stdin().lock().take(LONGEST).read_until(b'\n', &mut bytes);
    match length.map_err(Failure::bad_input)? as u64 {
        0 => Ok(None),
        LONGEST => Err(Failure::bad_input(format!("a line of input is over {LONGEST} bytes long"))),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim().to_owned())),
    }
}

impl Session<'_> {
    fn obey(&mut self, line: &str) -> Outcome {
        let reply = match line {
            "" | "help" | "?" => HELP.to_owned(),
            "undo" => match self.earlier.pop() {
                Some(earlier) => {
                    self.position = earlier;
                    return self.answer();
                }
                None => "There is nothing to undo.".into(),
            },
            _ if self.position.result().is_some() => "The game is over.".into(),
            "moves" => self.position.moves().join(" "),
            "values" => values::of_moves(&self.context.game, &self.position, &self.settings)?,
            "hint" => {
                let best = self.engine.search(&self.position, monitor())?.best;
                format!("Hint: {}", best.as_deref().unwrap_or("none"))
            }
            text => {
                let before = self.position.clone();
                match self.position.play_move(text) {
                    Ok(()) => {
                        self.earlier.push(before);
                        return self.answer();
                    }
                    Err(error) => format!("{error}. Try again."),
                }
            }
        };
        self.context.console.line(reply)?;
        self.prompt()
    }

    /// Lets the dice and the engine move until it is the person's turn, and shows the board.
    fn answer(&mut self) -> Outcome {
        let console = self.context.console;
        loop {
            if let Some(outcome) = self.position.roll(&mut self.dice) {
                console.line(format!("Chance plays {outcome}."))?;
            } else if let Some(Actor::Player(seat)) = self.position.actor()
                && self.is_human.get(seat) != Some(&true)
                && let Some(mv) = self.engine.play(&mut self.position, monitor())?
            {
                console.line(format!("The engine plays {mv}{}.", self.for_seat(seat)))?;
            } else {
                break;
            }
        }
        console.line(format!("\n{}\n", self.position.to_string().trim_end()))?;
        self.prompt()
    }

    /// Among more than two, a move must say whose it is.
    fn for_seat(&self, seat: usize) -> String {
        if self.is_human.len() > 2 { format!(" for player {}", seat + 1) } else { String::new() }
    }

    fn prompt(&self) -> Outcome {
        let ending = match (self.position.payoffs(), self.position.result()) {
            (Some(paid), _) => self.ending_with(&paid),
            (None, Some(result)) => self.ending(result),
            (None, None) => {
                let seat = self.position.actor().and_then(Actor::player).unwrap_or(0);
                return self.context.console.line(format!("Your move{}:", self.for_seat(seat)));
            }
        };
        self.context.console.line(format!("Game over: {ending}. Type undo or quit."))
    }

    fn ending(&self, result: Score) -> String {
        let game = &self.context.game;
        let mover = self.position.mover();
        let winner = if result > 0 { mover } else { !mover };
        let margin = match game.scoring() {
            Scoring::Margin => format!(" by {}", game.points(result.abs())),
            _ => String::new(),
        };
        match self.is_human[..] {
            _ if result == 0 => "a draw".into(),
            [true, true] => {
                format!("the {} player wins{margin}", ["first", "second"][winner as usize])
            }
            _ if self.is_human[winner as usize] => format!("you win{margin}"),
            _ => format!("the engine wins{margin}"),
        }
    }

    fn ending_with(&self, paid: &[f64]) -> String {
        let most = paid.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let winners = Vec::from_iter((0..paid.len()).filter(|&seat| paid[seat] == most));
        let verdict = match winners[..] {
            _ if paid.len() == 1 => return format!("your payoff is {}", payoffs(paid)),
            [seat] if !self.is_human[seat] => format!("the engine wins{}", self.for_seat(seat)),
            [_] if self.is_human.iter().filter(|&&is_human| is_human).count() == 1 => {
                "you win".into()
            }
            [seat] => format!("player {} wins", seat + 1),
            _ => "a tie".into(),
        };
        format!("{verdict}, with payoffs {}", payoffs(paid))
    }
}
