//! The arguments of `go`.

use std::collections::HashMap;
use std::time::Duration;

use plyward_chess::{Chess, ChessMove};
use plyward_cli::game::{Notation, TwoPlayer};
use plyward_cli::search::{Clock, Limits};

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
        let (mut words, mut request) = (text.split_whitespace().peekable(), Self::default());
        let (mut numbers, mut is_pondering): (HashMap<&str, u64>, _) = (HashMap::new(), false);
        while let Some(word) = words.next() {
            match word {
                "infinite" => request.is_held = true,
                "ponder" => (request.is_held, is_pondering) = (true, true),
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
            Clock::new(left.saturating_sub(overhead)).increment(time(increment).unwrap_or_default())
        });
        let clock =
            clock.map(|clock| small("movestogo").into_iter().fold(clock, Clock::moves_to_go));
        // A selective search may need more plies than a mate has, but must end if there is none.
        let depth =
            small("depth").or(small("mate").map(|moves| moves.saturating_mul(4).saturating_add(8)));
        let mut limits = number("nodes")
            .into_iter()
            .fold(depth.into_iter().fold(Limits::new(), Limits::depth), Limits::nodes);
        if is_pondering {
            request.after_hit = [time("movetime"), clock.map(|clock| clock.usual() / 2)]
                .into_iter()
                .flatten()
                .min();
        } else if !request.is_held {
            limits = clock
                .into_iter()
                .fold(time("movetime").into_iter().fold(limits, Limits::time), Limits::clock);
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
