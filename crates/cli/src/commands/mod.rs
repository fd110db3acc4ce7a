//! One module a command: its flags, and its results as text.

mod audit;
mod check;
mod compare;
mod count;
mod matches;
mod perft;
mod play;
mod replay;
mod search;
mod show;
mod solve;
mod train;
mod values;

use clap_complete::Shell;
use plyward_runtime::Runtime;

use crate::console::Console;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::{help, ugi};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a position, with its key and legal moves
    Show(OnGame<show::Flags>),
    /// Count the leaves of the game tree at a depth
    Perft(OnGame<perft::Flags>),
    /// Find the best move
    Search(OnGame<search::Flags>),
    /// Prove a game's value or expected payoffs, or find a puzzle's shortest solution
    Solve(OnGame<solve::Flags>),
    /// Count distinct states by distance
    Count(OnGame<count::Flags>),
    /// Test a game against the laws of its traits
    Check(OnGame<check::Flags>),
    /// Play two engines against each other
    Match(OnGame<matches::Flags>),
    /// Play against the engine
    Play(OnGame<play::Flags>),
    /// Learn an evaluation by self-play, from the rules alone
    Train(OnGame<train::Flags>),
    /// Be an engine for tournaments, over the Universal Game Interface
    Ugi(OnGame<ugi::Flags>),
    /// Find which replacement policy suits a game, and how much memory
    Compare(OnGame<compare::Flags>),
    /// Replay any engine's table traffic under each policy, against the optimum
    Replay(replay::Flags),
    /// Test the keys for collisions, and say how many bits are needed
    Audit(OnGame<audit::Flags>),
    /// Join a comparison's shards or saved results, and report on them
    Merge(compare::MergeFlags),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct OnGame<F: clap::Args> {
    /// The game, with any options
    #[arg(value_name = "GAME[:OPTION=VALUE,...]")]
    game: Option<String>,
    #[command(flatten)]
    flags: F,
}

impl Command {
    /// `completions` writes the script for a shell.
    pub(crate) fn run(
        &self,
        runtime: &Runtime,
        console: &Console,
        completions: &dyn Fn(Shell) -> String,
    ) -> Outcome {
        let context = |game: &Option<String>| -> Outcome<Context> {
            let game = match (game, &runtime.games()[..]) {
                (Some(spec), _) => runtime.load(spec)?,
                (None, [only]) => runtime.load(only.name)?,
                (None, _) => {
                    let names = help::game_names(runtime);
                    return Err(Failure::bad_input(format!("name a game: {names}")));
                }
            };
            Ok(Context { game, console })
        };
        match self {
            Self::Show(on) => show::run(&on.flags, &context(&on.game)?),
            Self::Perft(on) => perft::run(&on.flags, &context(&on.game)?),
            Self::Search(on) => search::run(&on.flags, &context(&on.game)?),
            Self::Solve(on) => solve::run(&on.flags, &context(&on.game)?),
            Self::Count(on) => count::run(&on.flags, &context(&on.game)?),
            Self::Check(on) => check::run(&on.flags, &context(&on.game)?),
            Self::Match(on) => matches::run(&on.flags, &context(&on.game)?),
            Self::Play(on) => play::run(&on.flags, &context(&on.game)?),
            Self::Train(on) => train::run(&on.flags, &context(&on.game)?),
            Self::Ugi(on) => ugi::serve(&on.flags, &context(&on.game)?),
            Self::Compare(on) => compare::run(&on.flags, &context(&on.game)?),
            Self::Audit(on) => match &on.flags.keys {
                Some(path) => audit::of_file(&on.flags, path, console),
                None => audit::of_game(&on.flags, &context(&on.game)?),
            },
            Self::Replay(flags) => replay::run(flags, runtime, console),
            Self::Merge(flags) => compare::merge(flags, console),
            Self::Completions { shell } => console.line(completions(*shell)),
        }
    }
}
