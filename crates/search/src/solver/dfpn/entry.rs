//! What df-pn keeps in a table.

use plyward_game::Score;
use tt::{Generation, Payload, Ranked};

use super::hand::Hand;
use super::numbers::{Numbers, Side};
use super::verdict::{Ancestors, Verdict, weaker};
use crate::footprint::Footprint;

const BODY_WORDS: usize = 1 + Footprint::WORDS;

/// What [`Dfpn`](super::Dfpn) has found of a position: its proof and disproof numbers, or else a
/// bound and the histories under which that holds.
///
/// ```
/// use search::solver::ProofNumbers;
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<ProofNumbers, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    /// From the low end: two scores of 16 bits, the work, the generation, the kind and two flags.
    head: u64,
    body: [u64; BODY_WORDS],
}

const WORK_SHIFT: u32 = 32;
const GENERATION_SHIFT: u32 = 40;

/// The kinds of entry. The last two differ in how they record the history that a verdict needs.
const OPEN: u64 = 0;
const BOARD: u64 = 1 << 48;
const SETTLED: u64 = 2 << 48;
const SETTLED_WITH_FOOTPRINT: u64 = 3 << 48;
const KIND: u64 = 3 << 48;

const IS_PROOF: u64 = 1 << 50;
const IS_GUESS: u64 = 1 << 51;

/// Marks on a word of a board's entry, in bits that a [`Hand`] leaves free.
const WINS: [u64; 2] = [1 << 63, 1 << 55];

impl ProofNumbers {
    /// The entry of a board on which no hand is known to win.
    pub(super) const EMPTY_BOARD: Self =
        Self { head: BOARD | scores(i16::MAX as Score, -i16::MAX as Score), body: [0; BODY_WORDS] };

    #[inline(always)]
    pub(super) fn open(target: Score, [proof, disproof]: Numbers) -> Self {
        let mut body = [0; BODY_WORDS];
        body[0] = u64::from(proof) | u64::from(disproof) << 32;
        Self { head: OPEN | scores(target, 0), body }
    }

    /// `signature` stands for the line as far as the verdict's last ancestor.
    #[inline(always)]
    pub(super) fn settled(verdict: &Verdict, signature: u64) -> Self {
        let Ancestors { first, last } = verdict.ancestors;
        let mut body = [0; BODY_WORDS];
        body[0] = signature;
        body[1] = u64::from(verdict.clock) | u64::from(first) << 32 | u64::from(last) << 48;
        body[2] = verdict.spare.0;
        Self { head: SETTLED | flags(verdict) | scores(verdict.bound, 0), body }
    }

    /// `signature` stands for the part of the history that is in the verdict's footprint.
    #[inline(always)]
    pub(super) fn settled_with_footprint(verdict: &Verdict, signature: u64) -> Self {
        let mut body = [signature; BODY_WORDS];
        body[1..].copy_from_slice(&verdict.footprint.0);
        let scores = scores(verdict.bound, verdict.clock as Score);
        Self { head: SETTLED_WITH_FOOTPRINT | flags(verdict) | scores, body }
    }

    #[inline(always)]
    pub(super) fn stamped(self, work: u8, generation: Generation) -> Self {
        let stamp = u64::from(work) << WORK_SHIFT | generation.bits() << GENERATION_SHIFT;
        Self { head: self.head & !(0xffff << WORK_SHIFT) | stamp, ..self }
    }

    #[inline(always)]
    fn score(&self, place: usize) -> Score {
        ((self.head >> (16 * place)) as i16).into()
    }

    /// The numbers, if the position was left open in a search for `target`.
    #[inline(always)]
    pub(super) fn numbers(&self, target: Score) -> Option<Numbers> {
        let numbers = [self.body[0] as u32, (self.body[0] >> 32) as u32];
        (self.head & KIND == OPEN && self.score(0) == target).then_some(numbers)
    }

    /// The verdict and its signature, if the position was settled.
    #[inline(always)]
    pub(super) fn verdict(&self) -> Option<(Verdict, u64)> {
        let mut verdict = Verdict::new(Side::attacker_if(self.head & IS_PROOF != 0), self.score(0));
        verdict.is_guess = self.head & IS_GUESS != 0;
        match self.head & KIND {
            SETTLED => {
                let word = self.body[1];
                verdict.clock = word as u32;
                verdict.ancestors =
                    Ancestors { first: (word >> 32) as u16, last: (word >> 48) as u16 };
                verdict.spare = Hand(self.body[2] & Hand::FULL.0);
            }
            SETTLED_WITH_FOOTPRINT => {
                verdict.clock = self.score(1) as u32;
                verdict.footprint.0.copy_from_slice(&self.body[1..]);
            }
            _ => return None,
        }
        Some((verdict, self.body[0]))
    }

    /// What the entry of a board says of the position with `hands`.
    #[inline(always)]
    pub(super) fn verdict_for(&self, hands: [Hand; 2]) -> Option<Verdict> {
        if self.head & KIND != BOARD {
            return None;
        }
        for word in self.body.into_iter().take_while(|&word| word != 0) {
            let winner = Side::attacker_if(word & WINS[0] != 0);
            let needed = Hand(word & Hand::FULL.0);
            let held = hands[winner as usize];
            if held.covers(needed) {
                let verdict = Verdict::new(winner, self.score(winner as usize));
                return Some(Verdict { spare: held.without(needed), ..verdict });
            }
        }
        None
    }

    /// The entry of a board, which now also says that `winner` gets `bound` with `needed` in hand.
    /// That displaces the hands that it makes redundant, or else the oldest.
    #[inline]
    pub(super) fn with_hand(&self, winner: Side, bound: Score, needed: Hand) -> Self {
        let old = if self.head & KIND == BOARD { self } else { &Self::EMPTY_BOARD };
        let mark = WINS[winner as usize];
        let is_kept = |word: &u64| word & mark == 0 || !Hand(word & Hand::FULL.0).covers(needed);
        let mut body = [0; BODY_WORDS];
        body[0] = needed.0 | mark;
        for (place, word) in body[1..].iter_mut().zip(old.body.into_iter().filter(is_kept)) {
            *place = word;
        }
        let mut bounds = [old.score(0), old.score(1)];
        bounds[winner as usize] = weaker(winner, bounds[winner as usize], bound);
        Self { head: BOARD | scores(bounds[0], bounds[1]), body }
    }
}

#[inline(always)]
const fn scores(first: Score, second: Score) -> u64 {
    first as u16 as u64 | (second as u16 as u64) << 16
}

#[inline(always)]
fn flags(verdict: &Verdict) -> u64 {
    let proof = if verdict.winner == Side::Attacker { IS_PROOF } else { 0 };
    let guess = if verdict.is_guess { IS_GUESS } else { 0 };
    proof | guess
}

impl Payload for ProofNumbers {
    type Words = [u64; 1 + BODY_WORDS];

    #[inline(always)]
    fn pack(self) -> Self::Words {
        let mut words = [self.head; 1 + BODY_WORDS];
        words[1..].copy_from_slice(&self.body);
        words
    }

    #[inline(always)]
    fn unpack([head, body @ ..]: Self::Words) -> Self {
        Self { head, body }
    }

    fn format_name() -> &'static str {
        "plyward proof numbers 1"
    }
}

impl Ranked for ProofNumbers {
    /// The search has no depth, so the policies that go by depth go by work.
    #[inline(always)]
    fn depth(&self) -> u32 {
        self.work()
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        Generation::from_bits(self.head >> GENERATION_SHIFT)
    }

    #[inline(always)]
    fn work(&self) -> u32 {
        ((self.head >> WORK_SHIFT) as u8).into()
    }

    #[inline(always)]
    fn is_depth_only(&self) -> bool {
        false
    }
}
