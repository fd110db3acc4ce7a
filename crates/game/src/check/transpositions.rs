//! Looks for two lines to one key that end in different states.
//!
//! A key that leaves out a counter or a right is right about most transpositions. To find the
//! others, the scout plays a game, picks a position from it, and steers a second line there: from
//! the start, which skips captures and detours, or from nearby, which adds them. If the two
//! positions look alike, it plays the same moves in both until a difference shows.

use super::distance::{Measure, Target};
use super::move_set::are_same_moves;
use super::scout::{Path, Scout};
use super::scrutiny::sample;
use crate::Notation;

const LONGEST_GAME: usize = 200;
const GAME_WITH_DETOURS: usize = 40;
const TARGETS_A_GAME: usize = 6;

/// Steering gives up after this many plies that come no closer.
const PATIENCE: usize = 4;

/// Enough to bring on a fivefold repetition.
const LAPS: usize = 4;

pub(super) fn seek<G: Notation>(scout: &mut Scout<G>) {
    let line = random_line(scout);
    for _ in 0..TARGETS_A_GAME {
        let end = scout.random.usize(..=line.len());
        let (fork, random_plies) = match scout.random.u8(..4) {
            0 | 1 => (0, 0),
            2 => (end.saturating_sub(scout.random.usize(..12)), scout.random.usize(..3)),
            _ => (end, scout.random.usize(1..4)),
        };
        let target = scout.path(&line[..end]);
        let mut path = scout.path(&line[..fork]);
        play_at_random(scout, &mut path, random_plies);
        let measure = Measure::ALL[scout.random.usize(..Measure::ALL.len())];
        if !steer(scout, &mut path, &Target::new(&target.game, measure), LONGEST_GAME)
            || path.line == target.line
        {
            continue;
        }
        if let Some(cycle) = path.line.strip_prefix(&target.line[..]) {
            repeat(scout, path.clone(), cycle);
        }
        // Moves that were merely reordered seldom leave a counter different.
        let is_reordered = are_same_moves(&target.line, &path.line);
        let plies = if is_reordered { 4 } else { random_length(scout) };
        play_alike(scout, [target, path], plies, |_, _| {});
    }
}

/// Plays one game twice, the second time with many detours. A right that a detour gives up, such
/// as castling, may not be missed until much later.
pub(super) fn seek_by_detours<G: Notation>(scout: &mut Scout<G>) {
    if !scout.has_seen_cycle() {
        return scout.set_budget(0);
    }
    let start = scout.path(&[]);
    play_alike(scout, [start.clone(), start], GAME_WITH_DETOURS, take_detour);
}

/// Tries to leave the position and come back to it, with a move out and a move back for each side.
fn take_detour<G: Notation>(scout: &mut Scout<G>, path: &mut Path<G>) {
    let measure = if scout.random.bool() { Measure::IdentityBits } else { Measure::IdentityBytes };
    let mut detour = path.clone();
    play_at_random(scout, &mut detour, 2);
    if steer(scout, &mut detour, &Target::new(&path.game, measure), 2)
        && !(scout.laws.is_drawn)(&detour.game)
    {
        *path = detour;
    }
}

fn play_at_random<G: Notation>(scout: &mut Scout<G>, path: &mut Path<G>, plies: usize) {
    for _ in 0..plies {
        let moves = scout.moves(path);
        let Some(&mv) = scout.random.choice(&moves[..]) else { return };
        path.play(mv);
    }
}

fn random_length<G: Notation>(scout: &mut Scout<G>) -> usize {
    LONGEST_GAME >> scout.random.u8(..4)
}

/// Half of these games favour the moves that change the most, which tend to be captures.
fn random_line<G: Notation>(scout: &mut Scout<G>) -> Vec<G::Move> {
    let length = random_length(scout);
    let choices = if scout.random.bool() { 1 } else { 6 };
    let mut path = scout.path(&[]);
    while path.line.len() < length && scout.has_budget() {
        let moves = sample(&scout.moves(&path), choices, scout.random.u64(..));
        scout.spend(moves.len());
        let here = Target::new(&path.game, Measure::IdentityBits);
        let Some((_, mv)) = distances(&path.game, &moves, &here).max_by_key(|step| step.0) else {
            break;
        };
        path.play(mv);
    }
    path.line
}

/// Each of `moves`, after the distance from `target` at which it ends.
fn distances<G: Notation>(
    game: &G,
    moves: &[G::Move],
    target: &Target<G>,
) -> impl Iterator<Item = (usize, G::Move)> {
    let mut copy = game.clone();
    moves.iter().map(move |&mv| {
        let undo = copy.make(mv);
        let distance = target.distance(&copy);
        copy.unmake(mv, undo);
        (distance, mv)
    })
}

/// Plays whatever comes closest to `target` for up to `plies`, and says whether it got there.
fn steer<G: Notation>(
    scout: &mut Scout<G>,
    path: &mut Path<G>,
    target: &Target<G>,
    plies: usize,
) -> bool {
    let mut closest = target.distance(&path.game);
    let mut idle_plies = 0;
    for _ in 0..plies {
        if closest == 0 || idle_plies == PATIENCE || !scout.has_budget() {
            break;
        }
        let mut moves = scout.moves(path);
        scout.random.shuffle(&mut moves);
        scout.spend(moves.len() * target.cost());
        let steps = distances(&path.game, &moves, target);
        let Some((distance, mv)) = steps.min_by_key(|step| step.0) else { break };
        path.play(mv);
        idle_plies = if distance < closest { 0 } else { idle_plies + 1 };
        closest = closest.min(distance);
    }
    closest == 0
}

/// Goes round a cycle again, for the sake of a draw by repetition.
fn repeat<G: Notation>(scout: &mut Scout<G>, mut path: Path<G>, cycle: &[G::Move]) {
    scout.note_cycle(cycle);
    for &mv in cycle.iter().cycle().take(LAPS * cycle.len()) {
        if !scout.moves(&path).contains(&mv) {
            break;
        }
        path.play(mv);
    }
    if (scout.laws.is_drawn)(&path.game) {
        scout.propose(&path);
    }
}

/// Plays the same moves in two positions that should be the same, until they differ. Before each,
/// `digress` may lead the second away and back.
fn play_alike<G: Notation>(
    scout: &mut Scout<G>,
    [mut one, mut other]: [Path<G>; 2],
    plies: usize,
    digress: fn(&mut Scout<G>, &mut Path<G>),
) {
    let verdict = scout.laws.verdict;
    for _ in 0..plies {
        digress(scout, &mut other);
        let moves = scout.moves(&one);
        let other_moves = scout.moves(&other);
        let is_drawn = [&one, &other].iter().any(|path| (scout.laws.is_drawn)(&path.game));
        let has_same_bans = !G::HISTORY_BANS_MOVES
            || one.game.history().is_some() && one.game.history() == other.game.history();
        let differs = one.game.key() != other.game.key()
            || one.game.identity() != other.game.identity()
            || verdict(&one.game) != verdict(&other.game)
            || has_same_bans && !is_drawn && !are_same_moves(&moves, &other_moves);
        if differs {
            scout.propose(&one);
            scout.propose(&other);
            return;
        }
        let Some(&mv) = scout.random.choice(&moves[..]) else { return };
        if !scout.has_budget() || !other_moves.contains(&mv) {
            return;
        }
        one.play(mv);
        other.play(mv);
    }
}
