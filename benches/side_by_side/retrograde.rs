//! Retrograde analysis of king and rook against king, against merely counting its states.

use plyward_chess::Chess;
use search::census::Census;
use search::{Database, Retrograde};

use crate::race::{Runner, timed};

const KING_AND_ROOK: &str = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";

pub fn run(runner: &Runner) {
    let game = Chess::from_fen(KING_AND_ROOK).expect("a valid FEN");
    let analyse = |retrograde: Retrograde| {
        timed(|| retrograde.solve(&game, &mut Database::new()).win_in == Some(27))
    };
    let from_the_rules = || Retrograde::new().index(false);
    let count = || timed(|| Census::new().count(&game).halt.is_none());
    let work = "king and rook against king, solved";
    runner.race(
        &format!("{work} from the rules alone"),
        "`count`",
        || analyse(from_the_rules()),
        count,
    );
    runner.race(&format!("{work} by the index"), "`count`", || analyse(Retrograde::new()), count);
    runner.race(
        &format!("{work} from the rules alone, on two threads"),
        "one thread",
        || analyse(from_the_rules().threads(2)),
        || analyse(from_the_rules()),
    );
}
