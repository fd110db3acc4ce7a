//! An outside GTP engine as one side of a match.

use plyward::cli::OutsideEngine;
use plyward::game::{Notation, Player, TwoPlayer};
use plyward::games::go::{Go, GoMove};
use plyward::lab::matches::{Contestant, Played, Reply};

use crate::process::{Fault, Process};

struct Opponent {
    engine: OutsideEngine,
    /// `None` after a failure, until the next game starts it again.
    process: Option<Process>,
    /// How many of this game's moves it knows; `None` until its board is set up.
    known: Option<usize>,
}

pub fn connect(engine: OutsideEngine, start: &Go) -> Result<Box<dyn Contestant<Go>>, String> {
    let (columns, rows) = start.rules().size();
    if columns != rows {
        return Err("GTP has square boards only".into());
    }
    Ok(Box::new(Opponent { process: Some(Process::start(&engine.command)?), engine, known: None }))
}

fn colour(player: Player) -> char {
    ['B', 'W'][player as usize]
}

impl Opponent {
    fn command(&self, process: &Process, command: &str) -> Result<String, Fault> {
        process.send(command);
        let answer = process.receive(&self.engine, |line| line.starts_with(['=', '?']))?;
        let accepted = answer.strip_prefix('=').map(|text| text.trim().to_owned());
        accepted.ok_or_else(|| format!("the engine answered `{command}` with `{answer}`").into())
    }

    fn set_up(&self, process: &Process, start: &Go) -> Result<(), Fault> {
        let (size, komi) = (start.rules().size().0, start.rules().komi());
        for command in [format!("boardsize {size}"), "clear_board".into(), format!("komi {komi}")] {
            self.command(process, &command)?;
        }
        if let Some(time) = self.engine.time {
            // Time settings are optional in GTP, and in whole seconds.
            let _ = self.command(process, &format!("time_settings 0 {} 1", time.as_secs().max(1)));
        }
        // In any order the stones of a legal position capture nothing.
        for point in
            (0..size).flat_map(|column| (0..size).filter_map(move |row| start.point(column, row)))
        {
            if let Some(owner) = start.stone(point) {
                self.command(
                    process,
                    &format!("play {} {}", colour(owner), start.move_text(point)),
                )?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, game: &Played<Go>) -> Result<Reply<GoMove>, Fault> {
        let process =
            self.process.take().map_or_else(|| Process::start(&self.engine.command), Ok)?;
        let known =
            self.known.map_or_else(|| self.set_up(&process, &game.start).map(|()| 0), Ok)?;
        for (ply, &mv) in game.moves.iter().enumerate().skip(known) {
            let player = if ply % 2 == 0 { game.start.mover() } else { !game.start.mover() };
            self.command(
                &process,
                &format!("play {} {}", colour(player), game.start.move_text(mv)),
            )?;
        }
        let answer =
            self.command(&process, &format!("genmove {}", colour(game.position.mover())))?;
        (self.process, self.known) = (Some(process), Some(game.moves.len() + 1));
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Reply::Resign);
        }
        game.position.parse_move(&answer).map(Reply::Move).map_err(Fault::infraction)
    }
}

impl Contestant<Go> for Opponent {
    fn new_game(&mut self, _seed: u64) {
        self.known = None;
    }

    fn reply(&mut self, game: &Played<Go>) -> Reply<GoMove> {
        self.ask(game).unwrap_or_else(Reply::from)
    }
}
