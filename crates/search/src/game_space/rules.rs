//! A game's moves as a map from records to records. It is all that is compiled for each game.

use plyward_game::{Game, Packed};

use super::record::Record;
use crate::layers::Visitor;
use crate::limits::{Budget, Halt, Limits, Meter};

pub(super) const OTHER_STATE: Halt = Halt::Unsuitable(
    "the moves that led to a state now lead elsewhere, so the rules have changed or are not deterministic",
);

pub(super) trait Rules: Sync {
    /// The bytes of a state.
    fn width(&self) -> usize;

    fn start(&self) -> Vec<u8>;

    /// Gives `visit` the record of each successor of `records`. Each of those is a node.
    fn expand(
        &self,
        records: &[u8],
        meter: &mut Meter,
        visit: &mut Visitor<u8>,
    ) -> Result<(), Halt>;
}

/// Expands a `sample`, which is not counted against the limit on nodes.
pub(super) fn try_out(
    rules: &dyn Rules,
    sample: &[u8],
    budget: &Budget,
    visit: &mut Visitor<u8>,
) -> Result<(), Halt> {
    let mut meter = budget.meter();
    rules.expand(sample, &mut Budget::start(&Limits::new()).meter(), &mut |successors| {
        meter.poll()?;
        visit(successors)
    })
}

/// The play from `start`, in which states are told apart by what `identify` gives.
pub(super) struct Play<G, I> {
    pub(super) start: G,
    pub(super) identify: I,
}

impl<G: Game, S: Packed, I: Fn(&G) -> S + Sync> Rules for Play<G, I> {
    fn width(&self) -> usize {
        size_of::<S>()
    }

    fn start(&self) -> Vec<u8> {
        Record::of_start(bytemuck::bytes_of(&(self.identify)(&self.start)))
    }

    fn expand(
        &self,
        records: &[u8],
        meter: &mut Meter,
        visit: &mut Visitor<u8>,
    ) -> Result<(), Halt> {
        const BATCH_BYTES: usize = 16 << 10;
        let mut cursor = Cursor::new(&self.start);
        let mut successors = Vec::new();
        for record in Record::each_of(records, size_of::<S>()) {
            meter.tick()?;
            let game = cursor.go_to(record)?;
            if bytemuck::bytes_of(&(self.identify)(game)) != record.state {
                return Err(OTHER_STATE);
            }
            for (place, &mv) in game.moves().iter().enumerate() {
                meter.poll()?;
                let undo = game.make(mv);
                let state = (self.identify)(game);
                game.unmake(mv, undo);
                record.write_successor(place, bytemuck::bytes_of(&state), &mut successors);
            }
            if successors.len() >= BATCH_BYTES {
                visit(&successors)?;
                successors.clear();
            }
        }
        visit(&successors)
    }
}

/// A game that goes from the end of one line to the end of the next, by their common ancestor.
pub(super) struct Cursor<G: Game> {
    game: G,
    /// Each move made, with its place.
    path: Vec<(usize, G::Move, G::Undo)>,
}

impl<G: Game> Cursor<G> {
    pub(super) fn new(start: &G) -> Self {
        Self { game: start.clone(), path: Vec::new() }
    }

    pub(super) fn go_to(&mut self, record: Record) -> Result<&mut G, Halt> {
        let steps = record.places().zip(&self.path);
        let shared = steps.take_while(|(place, step)| *place == step.0).count();
        for (_, mv, undo) in self.path.drain(shared..).rev() {
            self.game.unmake(mv, undo);
        }
        for place in record.places().skip(shared) {
            let mv = *self.game.moves().get(place).ok_or(OTHER_STATE)?;
            self.path.push((place, mv, self.game.make(mv)));
        }
        Ok(&mut self.game)
    }

    pub(super) fn moves(&self) -> Vec<G::Move> {
        self.path.iter().map(|step| step.1).collect()
    }
}
