//! One module a command.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod count;
pub(crate) mod matches;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod solve;
mod solve_puzzle;

use plyward_game::{Notation, Options, Puzzle, TwoPlayer};

use crate::arguments::Command;
use crate::failure::{Failure, Outcome};
use crate::input::{Position, PositionFlags};
use crate::output::Output;
use crate::{Policies, Protocol, SearchPolicy, interrupt};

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
            let _deferred = interrupt::defer();
            let outcome = position.and_then(|mut position| {
                match (position.place.take(), work(position, self.output)) {
                    (Some(place), Err(Failure::BadInput(cause))) => {
                        Err(Failure::bad_input(format!("{place}: {cause}")))
                    }
                    (_, outcome) => outcome,
                }
            });
            self.output.recover(outcome)?;
            if interrupt::has_come() { Err(Failure::Reported) } else { Ok(()) }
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
        Command::Count(on) => count::of_game::<G, R>(&on.flags, context),
        Command::Check(on) => check::of_game::<G, R>(&on.flags, context),
        Command::Match(on) => matches::run(&on.flags, context, protocol),
        Command::Play(on) => play::run::<G, R>(&on.flags, context),
        Command::Compare(on) => compare::on_game::<G, R>(&on.flags, context),
        Command::Audit(on) => audit::of_game::<G, R>(&on.flags, context),
    }
}

pub(crate) fn on_puzzle<P: Puzzle + Notation, R: SearchPolicy>(
    command: &Command,
    context: &mut Context<R>,
) -> Outcome {
    P::start(&context.options)?;
    match command {
        Command::Show(on) => show::run(&on.flags, context, P::is_goal),
        Command::Perft(on) => perft::run::<P, R>(&on.flags, context),
        Command::Solve(on) => solve_puzzle::run::<P, R>(&on.flags, context),
        Command::Count(on) => count::of_puzzle::<P, R>(&on.flags, context),
        Command::Check(on) => check::of_puzzle::<P, R>(&on.flags, context),
        Command::Compare(on) => compare::on_puzzle::<P, R>(&on.flags, context),
        Command::Audit(on) => audit::of_game::<P, R>(&on.flags, context),
        Command::Search(_) | Command::Match(_) | Command::Play(_) => Err(Failure::bad_input(
            format!("{} is a puzzle, and this command is for two players; try `solve`", P::NAME),
        )),
    }
}

/// Fails on the first of `flags` that is given, since they are only for `audience`.
fn refuse_flags(audience: &str, flags: &[(&str, bool)]) -> Outcome {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |(name, _)| {
        Err(Failure::bad_input(format!("--{name} is for {audience} only")))
    })
}
