//! One module a command.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod count;
pub(crate) mod matches;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod solve;

use plyward_game::check::Checker;
use plyward_game::{Notation, Options, TwoPlayer};

use crate::arguments::Command;
use crate::failure::Outcome;
use crate::input::{Position, PositionFlags};
use crate::output::Output;
use crate::{Policies, Protocol, SearchPolicy};

/// What every command has at hand.
pub(crate) struct Context<'a, R> {
    pub(crate) options: Options,
    pub(crate) policies: &'a Policies<R>,
    pub(crate) seed: u64,
    pub(crate) output: &'a mut Output,
}

impl<R> Context<'_, R> {
    /// Does `work` on each position. A bad one is reported in its place, and the rest still run.
    fn for_each<G: Notation>(
        &mut self,
        positions: &PositionFlags,
        mut work: impl FnMut(Position<G>, &mut Output) -> Outcome,
    ) -> Outcome {
        positions.for_each(&self.options, |position| {
            let outcome = position.and_then(|position| work(position, self.output));
            self.output.recover(outcome)
        })
    }
}

pub(crate) fn on_game<G: TwoPlayer + Notation, R: SearchPolicy>(
    command: &Command,
    context: &mut Context<R>,
    protocol: Option<Protocol<G>>,
) -> Outcome {
    // A bad option is one error, not one for each position.
    G::start(&context.options)?;
    match command {
        Command::Show(on) => show::run(&on.flags, context, G::is_over),
        Command::Perft(on) => perft::run::<G, R>(&on.flags, context),
        Command::Search(on) => search::run::<G, R>(&on.flags, context),
        Command::Solve(on) => solve::run::<G, R>(&on.flags, context),
        Command::Count(on) => count::run::<G, R>(&on.flags, context),
        Command::Check(on) => check::run::<G, R>(&on.flags, context, Checker::two_player),
        Command::Match(on) => matches::run(&on.flags, context, protocol),
        Command::Play(on) => play::run::<G, R>(&on.flags, context),
        Command::Compare(on) => compare::run::<G, R>(&on.flags, context),
    }
}
