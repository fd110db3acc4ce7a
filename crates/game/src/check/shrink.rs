//! Shortens the moves that show a fault.

use super::erased::DynMove;

/// A counterexample: one line from the start, or two for a law about a pair of positions.
pub(super) type Lines = Vec<Vec<DynMove>>;

/// About how many moves may be generated in shrinking one counterexample.
const MOST_MOVES: usize = 6_000_000;

/// A law takes at least as long as replaying this many plies.
const PLIES_A_LAW: usize = 100;

/// Cuts `lines` down for as long as `still_fails` says that they show the fault. It returns the
/// lines as they were really played, which may be shorter again. An attempt costs more in long
/// lines and with a great `width` of moves, so those get fewer.
pub(super) fn shrink(
    mut lines: Lines,
    width: usize,
    still_fails: impl Fn(&[Vec<DynMove>]) -> Option<Lines>,
) -> Lines {
    let moves_an_attempt = (plies(&lines) + PLIES_A_LAW) * width.max(1);
    let mut attempts = 0..(MOST_MOVES / moves_an_attempt).clamp(20, 3000);
    loop {
        let shorter = cuts(&lines)
            .chain(merges(&lines))
            .zip(&mut attempts)
            .filter_map(|(candidate, _)| still_fails(&candidate))
            .find(|played| plies(played) < plies(&lines));
        match shorter {
            Some(shorter) => lines = shorter,
            None => return lines,
        }
    }
}

fn plies(lines: &[Vec<DynMove>]) -> usize {
    lines.iter().map(Vec::len).sum()
}

/// Copies of `lines` with some moves cut out.
fn cuts(lines: &[Vec<DynMove>]) -> impl Iterator<Item = Lines> {
    (0..lines.len()).flat_map(move |which| {
        places_to_cut(lines[which].len()).flat_map(move |places| cut(lines, which, &places))
    })
}

/// Runs of moves, longest first, and then pairs of moves that are apart.
fn places_to_cut(length: usize) -> impl Iterator<Item = Vec<usize>> {
    let sizes = (1..=length).rev().filter(|size| size.is_power_of_two());
    let runs = sizes.flat_map(move |size| {
        let starts = (0..=length - size).step_by(size.div_ceil(2));
        starts.map(move |start| Vec::from_iter(start..start + size))
    });
    let pairs = (2..length)
        .flat_map(move |gap| (0..length - gap).map(move |first| vec![first, first + gap]));
    runs.chain(pairs)
}

/// `lines` without the moves at `places` in one of them. If there is another line, a second
/// candidate lacks those moves there too, which positions that must stay equal need.
fn cut(lines: &[Vec<DynMove>], which: usize, places: &[usize]) -> Vec<Lines> {
    let mut from_one = lines.to_vec();
    for &place in places.iter().rev() {
        from_one[which].remove(place);
    }
    if lines.len() == 1 {
        return vec![from_one];
    }
    let mut from_both = from_one.clone();
    let other = &mut from_both[1 - which];
    for &place in places {
        if let Some(twin) = other.iter().position(|mv| *mv == lines[which][place]) {
            other.remove(twin);
        }
    }
    vec![from_one, from_both]
}

/// Copies of `lines` in which two moves give way to one, since a long step may do for two short
/// ones. The new move is taken from the same line.
fn merges(lines: &[Vec<DynMove>]) -> impl Iterator<Item = Lines> {
    lines.iter().enumerate().flat_map(move |(which, line)| {
        let pairs =
            (1..line.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        pairs.flat_map(move |(first, second)| {
            line.iter().map(move |mv| {
                let mut merged = lines.to_vec();
                merged[which][first] = mv.clone();
                merged[which].remove(second);
                merged
            })
        })
    })
}
