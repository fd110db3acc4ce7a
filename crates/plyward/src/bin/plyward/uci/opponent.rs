//! An outside UCI engine as one side of a match.

use plyward::cli::OutsideEngine;
use plyward::game::Notation;
use plyward::games::chess::{Chess, ChessMove};
use plyward::lab::matches::{Contestant, Played, Reply};

use crate::process::{Fault, Process};

struct Opponent {
    engine: OutsideEngine,
    /// `None` after a failure, until the next game starts it again.
    process: Option<Process>,
    is_ready: bool,
}

pub fn connect(
    engine: OutsideEngine,
    _start: &Chess,
) -> Result<Box<dyn Contestant<Chess>>, String> {
    Ok(Box::new(Opponent {
        process: Some(Process::start(&engine.command)?),
        engine,
        is_ready: false,
    }))
}

impl Opponent {
    fn ask(&mut self, game: &Played<Chess>) -> Result<ChessMove, Fault> {
        let process =
            self.process.take().map_or_else(|| Process::start(&self.engine.command), Ok)?;
        if !std::mem::replace(&mut self.is_ready, true) {
            process.send("uci");
            process.receive(&self.engine, |line| line == "uciok")?;
            if game.start.options().flag("chess960") == Ok(Some(true)) {
                process.send("setoption name UCI_Chess960 value true");
            }
            process.send("ucinewgame\nisready");
            process.receive(&self.engine, |line| line == "readyok")?;
        }
        let moves = String::from_iter(
            game.start.line_text(&game.moves).iter().map(|text| format!(" {text}")),
        );
        process.send(&format!(
            "position fen {}{}{moves}",
            game.start.fen(),
            if moves.is_empty() { "" } else { " moves" }
        ));
        process.send(&self.go());
        let line = process.receive(&self.engine, |line| line.starts_with("bestmove"))?;
        let mv = game
            .position
            .parse_move(line.split_whitespace().nth(1).unwrap_or(""))
            .map_err(Fault::infraction)?;
        self.process = Some(process);
        Ok(mv)
    }

    fn go(&self) -> String {
        let OutsideEngine { depth, nodes, time, .. } = self.engine;
        let limits = [
            ("depth", depth.map(u128::from)),
            ("nodes", nodes.map(u128::from)),
            ("movetime", time.map(|time| time.as_millis().max(1))),
        ];
        let limits = String::from_iter(
            limits.iter().filter_map(|(name, limit)| Some(format!(" {name} {}", (*limit)?))),
        );
        if limits.is_empty() { "go movetime 100".into() } else { format!("go{limits}") }
    }
}

impl Contestant<Chess> for Opponent {
    fn new_game(&mut self, _seed: u64) {
        self.is_ready = false;
    }

    fn reply(&mut self, game: &Played<Chess>) -> Reply<ChessMove> {
        self.ask(game).map_or_else(Reply::from, Reply::Move)
    }
}
