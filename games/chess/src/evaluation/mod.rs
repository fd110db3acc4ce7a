//! A sum of weighted features, tapered between middlegame and endgame, in centipawns.
//!
//! What depends on the pawns alone, or on the material alone, is cached under those keys.

mod material;
mod pawns;
mod pieces;
mod pressure;
mod terms;
pub mod tuning;
mod weights;

use std::sync::LazyLock;

use material::Taper;
use plyward_game::Score;
use terms::PackedScore;
use tt::policy::Always;
use tt::{Cache, Payload, Table, Wide};

use crate::Chess;
use crate::piece::WHITE;

/// The worth of having the move. It is not fitted, since shallow labels flatter the mover.
const TEMPO: Score = 15;

/// Shared by every game and thread. The whole key is verified, so a cache changes no value, and
/// one that cannot be allocated is done without.
type EvaluationCache<P> = LazyLock<Option<Table<P, Always, Wide<1>>>>;
static PAWNS: EvaluationCache<[u64; 2]> = LazyLock::new(|| Table::new(1 << 20, Always).ok());
static MATERIAL: EvaluationCache<[u64; 2]> = LazyLock::new(|| Table::new(64 << 10, Always).ok());

#[inline(always)]
fn cached<P: Payload>(cache: &EvaluationCache<P>, key: u64, compute: impl FnOnce() -> P) -> P {
    let Some(table) = &**cache else { return compute() };
    if let Some(known) = table.probe(key) {
        return known;
    }
    let computed = compute();
    table.store(key, computed);
    computed
}

impl Chess {
    #[inline(always)]
    pub(crate) fn static_value(&self) -> Score {
        let [material, taper] = cached(&MATERIAL, self.material_key(), || {
            let mut sum = PackedScore::default();
            let taper = material::terms(&self.board, &mut sum);
            [sum.0 as u64, taper.pack()]
        });
        let [structure, passed] = cached(&PAWNS, self.pawn_key(), || {
            let mut sum = PackedScore::default();
            let passed = pawns::terms(&self.board, &mut sum);
            [sum.0 as u64, passed]
        });
        let mut sum = PackedScore(material as i64 + structure as i64);
        pieces::terms(self, passed, &mut sum);
        let (middlegame, endgame) = sum.halves();
        let (early, late) = Taper::unpack(taper).shares(&self.board, endgame);
        let for_white = (middlegame * early + endgame * late) / material::WHOLE;
        TEMPO + if self.turn == WHITE { for_white } else { -for_white }
    }
}
