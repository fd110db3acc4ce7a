use std::io::{BufRead, Read};

use plyward_game::{Player, Score, Scoring};
use plyward_runtime::{Engine, Position};

use crate::context::{Context, monitor};
use crate::failure::{Failure, Outcome};
use crate::flags::EngineFlags;
use crate::input::PositionFlags;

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

struct Session<'c> {
    position: Position,
    /// The positions in which the person moved, for undo.
    earlier: Vec<Position>,
    engine: Engine,
    engine_side: Option<Player>,
    context: &'c Context<'c>,
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.engine.apply(&mut settings);
    // A hint builds on what the engine has found, and costs it none of that.
    settings.keep_table = true;
    let engine = context.game.engine(&settings)?;
    let position = flags.positions.single(context.game.reader())?;
    let engine_side = match flags.human {
        Seat::First => Some(!position.mover()),
        Seat::Second => Some(position.mover()),
        Seat::Both => None,
    };
    let mut session = Session { position, earlier: Vec::new(), engine, engine_side, context };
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

    /// Lets the engine move for as long as it is its turn, and shows the board.
    fn answer(&mut self) -> Outcome {
        let console = self.context.console;
        while self.engine_side == Some(self.position.mover())
            && let Some(mv) = self.engine.play(&mut self.position, monitor())?
        {
            console.line(format!("The engine plays {mv}."))?;
        }
        console.line(format!("\n{}\n", self.position.to_string().trim_end()))?;
        self.prompt()
    }

    fn prompt(&self) -> Outcome {
        self.context.console.line(match self.position.result() {
            Some(result) => format!("Game over: {}. Type undo or quit.", self.ending(result)),
            None => "Your move:".into(),
        })
    }

    fn ending(&self, result: Score) -> String {
        let game = &self.context.game;
        let mover = self.position.mover();
        let winner = if result > 0 { mover } else { !mover };
        let margin = match game.scoring() {
            Scoring::Margin => format!(" by {}", game.points(result.abs())),
            _ => String::new(),
        };
        match self.engine_side {
            _ if result == 0 => "a draw".into(),
            Some(engine) if engine == winner => format!("the engine wins{margin}"),
            Some(_) => format!("you win{margin}"),
            None => format!("the {} player wins{margin}", ["first", "second"][winner as usize]),
        }
    }
}
