use std::io::{BufRead, Read};

use plyward_game::{Notation, Player, Scoring, TwoPlayer};

use super::Context;
use crate::SearchPolicy;
use crate::engine::{Engine, EngineFlags, points};
use crate::failure::{Failure, Outcome};
use crate::input::PositionFlags;
use crate::output::Output;

const HELP: &str = "Type a move, or: hint, undo, moves, help, quit.";

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Whether you move first or second from the position, or for both sides
    #[arg(long, value_enum, default_value_t = Seat::First)]
    human: Seat,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Seat {
    First,
    Second,
    Both,
}

struct Table<'o, G: TwoPlayer, R> {
    game: G,
    /// The positions in which the person moved, for undo.
    earlier: Vec<G>,
    engine: Engine<G, R>,
    engine_side: Option<Player>,
    output: &'o Output,
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let game: G = flags.positions.single(&context.options)?.game;
    let engine_side = match flags.human {
        Seat::First => Some(!game.mover()),
        Seat::Second => Some(game.mover()),
        Seat::Both => None,
    };
    let engine = Engine::new(&flags.engine, context.policies, context.seed)?;
    let mut table =
        Table { game, earlier: Vec::new(), engine, engine_side, output: context.output };
    table.output.line(HELP)?;
    table.answer()?;
    while let Some(line) =
        read_line()?.filter(|line| !["quit", "exit", "resign"].contains(&line.as_str()))
    {
        table.obey(&line)?;
    }
    Ok(())
}

fn read_line() -> Outcome<Option<String>> {
    const LONGEST: u64 = 4096;
    let mut bytes = Vec::new();
    match std::io::stdin().lock().take(LONGEST).read_until(b'\n', &mut bytes)? as u64 {
        0 => Ok(None),
        LONGEST => Err(Failure::bad_input(format!("a line of input is over {LONGEST} bytes long"))),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim().to_owned())),
    }
}

impl<G: TwoPlayer + Notation, R: SearchPolicy> Table<'_, G, R> {
    fn is_over(&self) -> bool {
        !self.game.has_moves() || self.game.draw(0).is_some()
    }

    fn obey(&mut self, line: &str) -> Outcome {
        let reply = match line {
            "" | "help" | "?" => HELP.to_owned(),
            "undo" => match self.earlier.pop() {
                Some(earlier) => {
                    self.game = earlier;
                    return self.answer();
                }
                None => "There is nothing to undo.".into(),
            },
            _ if self.is_over() => "The game is over.".into(),
            "moves" => Vec::from_iter(self.game.moves().iter().map(|&mv| self.game.move_text(mv)))
                .join(" "),
            "hint" => format!(
                "Hint: {}",
                self.engine
                    .analyse(&self.game)
                    .pv
                    .first()
                    .map_or("none".into(), |&mv| self.game.move_text(mv))
            ),
            text => match self.game.parse_move(text) {
                Ok(mv) => {
                    self.earlier.push(self.game.clone());
                    self.game.make(mv);
                    return self.answer();
                }
                Err(error) => format!("{error}. Try again."),
            },
        };
        self.output.line(reply)?;
        self.prompt()
    }

    /// Lets the engine move for as long as it is its turn, and shows the board.
    fn answer(&mut self) -> Outcome {
        while !self.is_over()
            && self.engine_side == Some(self.game.mover())
            && let Some(&mv) = self.engine.analyse(&self.game).pv.first()
        {
            self.output.line(format!("The engine plays {}.", self.game.move_text(mv)))?;
            self.game.make(mv);
        }
        self.output.line(format!("\n{}\n", self.game.to_string().trim_end()))?;
        self.prompt()
    }

    fn prompt(&self) -> Outcome {
        self.output.line(if self.is_over() {
            format!("Game over: {}. Type undo or quit.", self.ending())
        } else {
            "Your move:".into()
        })
    }

    fn ending(&self) -> String {
        let result = if self.game.draw(0).is_some() { 0 } else { self.game.result() };
        let winner = if result > 0 { self.game.mover() } else { !self.game.mover() };
        let margin = if G::SCORING == Scoring::Margin {
            format!(" by {}", points::<G>(result.abs()))
        } else {
            String::new()
        };
        match self.engine_side {
            _ if result == 0 => "a draw".into(),
            Some(engine) if engine == winner => format!("the engine wins{margin}"),
            Some(_) => format!("you win{margin}"),
            None => format!("the {} player wins{margin}", ["first", "second"][winner as usize]),
        }
    }
}
