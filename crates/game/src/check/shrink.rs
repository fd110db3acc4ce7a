//! Shortens the moves that show a fault.

use crate::Game;

type Lines<M> = Vec<Vec<M>>;

/// Plays the moves of `line` that are legal when their turn comes, and returns those too.
pub(super) fn replay<G: Game>(start: &G, line: &[G::Move]) -> (G, Vec<G::Move>) {
    let mut game = start.clone();
    let played = line.iter().copied().filter(|&mv| {
        let is_legal = game.moves().contains(&mv);
        if is_legal {
            game.make(mv);
        }
        is_legal
    });
    let played = played.collect();
    (game, played)
}

/// Cuts `lines` down for as long as `still_fails` says that they show the fault. It returns the
/// lines as they were really played, which may be shorter again. An attempt costs more in long
/// lines and with a great `width` of moves, so those get fewer.
pub(super) fn shrink<M: Copy + Eq>(
    mut lines: Lines<M>,
    width: usize,
    still_fails: impl Fn(&[Vec<M>]) -> Option<Lines<M>>,
) -> Lines<M> {
    const MOST_MOVES: usize = 6_000_000;
    // A law takes at least as long as replaying this many plies.
    const PLIES_A_LAW: usize = 100;
    let length = |lines: &[Vec<M>]| lines.iter().map(Vec::len).sum::<usize>();
    let moves_an_attempt = (length(&lines) + PLIES_A_LAW) * width.max(1);
    let mut attempts = 0..(MOST_MOVES / moves_an_attempt).clamp(20, 3000);
    loop {
        let candidates = cuts(&lines).chain(merges(&lines));
        let tried =
            candidates.zip(&mut attempts).filter_map(|(candidate, _)| still_fails(&candidate));
        let Some(shorter) = { tried }.find(|played| length(played) < length(&lines)) else {
            return lines;
        };
        lines = shorter;
    }
}

/// Copies of `lines` without a run of moves, longest first, and then without two moves apart.
/// Each cut is tried on one line, and on all: positions that must stay equal need that.
fn cuts<M: Copy + Eq>(lines: &[Vec<M>]) -> impl Iterator<Item = Lines<M>> {
    (0..lines.len()).flat_map(move |which| {
        let length = lines[which].len();
        let sizes = (1..=length).rev().filter(|size| size.is_power_of_two());
        let runs = sizes.flat_map(move |size| {
            (0..=length - size)
                .step_by(size.div_ceil(2))
                .map(move |start| Vec::from_iter(start..start + size))
        });
        let pairs = (2..length)
            .flat_map(move |gap| (0..length - gap).map(move |first| vec![first, first + gap]));
        runs.chain(pairs).flat_map(move |places| {
            let mut alone = lines.to_vec();
            let removed =
                Vec::from_iter(places.iter().rev().map(|&place| alone[which].remove(place)));
            let mut together = alone.clone();
            for line in together
                .iter_mut()
                .enumerate()
                .filter(|(other, _)| *other != which)
                .map(|(_, line)| line)
            {
                for mv in removed.iter().rev() {
                    line.iter().position(|other| other == mv).map(|place| line.remove(place));
                }
            }
            [alone, together].into_iter().take(lines.len())
        })
    })
}

/// Copies of `lines` in which two moves give way to one, since a long step may do for two short
/// ones. The new move is taken from the same line.
fn merges<M: Copy>(lines: &[Vec<M>]) -> impl Iterator<Item = Lines<M>> {
    lines.iter().enumerate().flat_map(move |(which, line)| {
        let pairs =
            (1..line.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        pairs.flat_map(move |(first, second)| {
            line.iter().map(move |&mv| {
                let mut merged = lines.to_vec();
                merged[which][first] = mv;
                merged[which].remove(second);
                merged
            })
        })
    })
}
