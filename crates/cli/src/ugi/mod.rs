//! The Universal Game Interface of Cute Games, which is UCI for any game of two players.
//!
//! As a server, a thread reads commands and keeps the position (`session`), so that `stop` and
//! queries are always heard. It hands whatever needs the engine to the main thread (`worker`).

mod go;
pub(crate) mod opponent;
mod output;
mod position;
mod session;
mod worker;

use std::sync::mpsc::channel;

use self::output::Output;
use self::session::Session;
use self::worker::{Job, Worker};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::flags::EngineFlags;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    engine: EngineFlags,
}

pub(crate) fn serve(flags: &Flags, context: &Context) -> Outcome {
    let game = &context.game;
    if !game.is_two_player() {
        let kind = if game.is_puzzle() {
            "is a puzzle"
        } else {
            "has chance or another number of players"
        };
        return Err(Failure::bad_input(format!(
            "UGI is for games of two players without chance, and {} {kind}",
            game.name()
        )));
    }
    let mut settings = context.settings();
    flags.engine.apply(&mut settings, game)?;
    settings.keep_table = true;
    let output = Output::new(context.console.clone());
    let (jobs, inbox) = channel();
    let session = Session::new(game.clone(), &settings, jobs, output.clone())?;
    let mut worker = Worker::new(game.clone(), settings, output)?;
    let reader = std::thread::Builder::new()
        .spawn(move || session.run(std::io::stdin().lock()))
        .map_err(|cause| Failure::bad_input(format!("cannot start a thread: {cause}")))?;
    for job in inbox {
        match job {
            Job::Search(search) => worker.search(*search)?,
            Job::NewGame => worker.new_game(),
            Job::SetOption(text) => worker.set_option(&text)?,
            Job::SayReady => worker.say_ready()?,
            Job::End(outcome) => return outcome,
        }
    }
    // The session has not said that it ended, so the game's own code has panicked in it.
    reader.join().map_err(|panic| std::panic::resume_unwind(panic))
}
