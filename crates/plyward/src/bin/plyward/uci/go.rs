//! The arguments of `go`.

use std::collections::HashMap;
use std::time::Duration;

use plyward::game::{Notation, TwoPlayer};
use plyward::games::chess::{Chess, ChessMove};
use plyward::search::{Clock, Limits};

use super::Obeyed;

const NUMBERS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
const OTHERS: [&str; 3] = ["infinite", "ponder", "searchmoves"];

#[derive(Default)]
pub struct Request {
    pub limits: Limits,
    pub only: Vec<ChessMove>,
    /// Stop on finding a mate within this many plies.
    pub mate_plies: Option<u64>,
    /// `bestmove` must wait for `stop` or `ponderhit`.
    pub is_held: bool,
    /// Whether nothing but `stop` would end it.
    pub is_endless: bool,
    /// While pondering: how long to go on after `ponderhit`.
    pub after_hit: Option<Duration>,
}

impl Request {
    pub fn parse(text: &str, game: &Chess, overhead: Duration) -> Obeyed<Self> {
        let mut words = text.split_whitespace().peekable();
        let mut request = Self::default();
        let mut numbers = HashMap::<&str, u64>::new();
        let mut is_pondering = false;
        while let Some(word) = words.next() {
            match word {
                "infinite" => request.is_held = true,
                "ponder" => {
                    request.is_held = true;
                    is_pondering = true;
                }
                "searchmoves" => {
                    while let Some(text) =
                        words.next_if(|word| !NUMBERS.contains(word) && !OTHERS.contains(word))
                    {
                        request.only.push(game.parse_move(text)?);
                    }
                }
                // A GUI may send a negative time once the flag has fallen.
                _ if NUMBERS.contains(&word) => {
                    let number: i64 = words
                        .next()
                        .and_then(|text| text.parse().ok())
                        .ok_or(format!("`{word}` needs a number"))?;
                    numbers.insert(word, number.max(0) as u64);
                }
                _ => return Err(format!("`go` has no `{word}`").into()),
            }
        }
        let number = |name: &str| numbers.get(name).copied();
        let time = |name: &str| number(name).map(Duration::from_millis);
        let small = |name: &str| number(name).map(|number| number.clamp(1, u32::MAX.into()) as u32);
        let (left, increment) = [("wtime", "winc"), ("btime", "binc")][game.mover() as usize];
        let clock = time(left).map(|left| {
            let clock = Clock::new(left.saturating_sub(overhead));
            let clock = clock.increment(time(increment).unwrap_or_default());
            small("movestogo").map_or(clock, |moves| clock.moves_to_go(moves))
        });
        // A selective search may need more plies than a mate has, but must end if there is none.
        let depth =
            small("depth").or(small("mate").map(|moves| moves.saturating_mul(4).saturating_add(8)));
        let mut limits = Limits::new();
        if let Some(depth) = depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = number("nodes") {
            limits = limits.nodes(nodes);
        }
        if is_pondering {
            request.after_hit = [time("movetime"), clock.map(|clock| clock.usual() / 2)]
                .into_iter()
                .flatten()
                .min();
        } else if !request.is_held {
            if let Some(time) = time("movetime") {
                limits = limits.time(time);
            }
            if let Some(clock) = clock {
                limits = limits.clock(clock);
            }
        }
        let is_endless = request.is_held
            || [left, "movetime", "depth", "mate", "nodes"]
                .iter()
                .all(|name| number(name).is_none());
        Ok(Self {
            limits,
            is_endless,
            mate_plies: number("mate").map(|moves| 2 * moves),
            ..request
        })
    }
}
