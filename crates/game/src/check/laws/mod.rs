//! The tests behind each [`Law`], and which of them apply to which kind of game.

mod abstraction;
mod backward;
mod banked;
mod bounds;
mod clock;
pub(super) mod determinism;
mod game;
mod hands;
mod heuristic;
mod history;
mod images;
mod index;
mod keys;
pub(super) mod n_player;
mod noisy_moves;
mod notation;
mod packed;
mod property;
pub(super) mod puzzle;
mod repetition;
mod superko;
mod two_player;

pub(super) use self::property::{PairLaw, Property, Verdict};
use super::erased::Position;
use super::law::Law;

const OF_EVERY_GAME: &[(Law, Property)] = &[
    (Law::Deterministic, determinism::rules_are_deterministic),
    (Law::KeyDoesNotDrift, keys::key_does_not_drift),
    (Law::UnmakeRestores, game::unmake_restores),
    (Law::EncodingRoundTrips, game::encoding_round_trips),
    (Law::NotationRoundTrips, notation::move_texts_round_trip),
    (Law::NotationRoundTrips, notation::position_text_round_trips),
    (Law::LegalityAgrees, game::legality_agrees),
    (Law::LegalityAgrees, game::replies_are_counted),
];

const OF_TWO_PLAYER_GAMES: &[(Law, Property)] = &[
    (Law::HistoryIsDeclared, history::draws_are_declared),
    (Law::HistoryIsDeclared, history::draw_rule_is_kept),
    (Law::HistoryIsDeclared, history::moves_record_the_position_left),
    (Law::HistoryIsDeclared, history::repetition_is_in_the_history),
    (Law::HistoryIsDeclared, history::bans_are_in_the_history),
    (Law::HistoryIsDeclared, repetition::result_is_as_promised),
    (Law::HandsAgree, hands::hands_are_as_promised),
    (Law::HistoryIsDeclared, superko::placements_follow_the_moves),
    (Law::SymmetryHolds, superko::symmetries_are_undone),
    (Law::ClockIsDeclared, clock::clock_agrees_with_draw),
    (Law::ClockIsDeclared, clock::clock_gives_warning),
    (Law::LegalityAgrees, two_player::playout_moves_are_legal),
    (Law::UnmakeRestores, two_player::unmake_restores_the_turn),
    (Law::UnmakeRestores, two_player::null_move_is_undone),
    (Law::LegalityAgrees, two_player::stages_agree),
    (Law::BoundsHold, bounds::bounds_hold),
    (Law::PromisingMovesSuffice, bounds::promising_moves_suffice),
    (Law::NoisyMovesEnd, noisy_moves::noisy_moves_end),
    (Law::PriorsArePositive, two_player::priors_are_positive),
    (Law::BankedScoreHolds, banked::banks_throughout),
    (Law::IndexHolds, index::index_holds),
];

const OF_N_PLAYER_GAMES: &[(Law, Property)] = &[
    (Law::SeatsAreValid, n_player::seats_are_valid),
    (Law::WeightsArePositive, n_player::weights_are_positive),
    (Law::PayoffsAreInRange, n_player::payoffs_are_in_range),
    (Law::TermsAreFixed, n_player::moves_keep_the_terms),
    (Law::HistoryIsDeclared, n_player::history_does_not_draw),
    (Law::UnmakeRestores, n_player::unmake_restores_the_actor),
    (Law::LegalityAgrees, n_player::playout_moves_are_legal),
];

const OF_PUZZLES: &[(Law, Property)] = &[
    (Law::RestoreRoundTrips, puzzle::restore_round_trips),
    (Law::HeuristicIsAdmissible, heuristic::heuristic_is_admissible),
    (Law::PuzzleHooksAgree, puzzle::hooks_agree),
    (Law::PuzzleHooksAgree, puzzle::pairs_of_moves_are_as_claimed),
    (Law::PuzzleHooksAgree, packed::bounded_successors_agree),
    (Law::PuzzleHooksAgree, packed::ranks_round_trip),
    (Law::PuzzleHooksAgree, backward::goals_are_listed),
    (Law::PuzzleHooksAgree, backward::predecessors_agree),
    (Law::SymmetryHolds, images::images_play_alike),
    (Law::AbstractionHolds, abstraction::moves_survive),
    (Law::AbstractionHolds, abstraction::goals_survive),
];

/// The laws of one game, in the order in which they are tried.
pub(super) struct Laws {
    pub(super) of_positions: Vec<(Law, Property)>,
    pub(super) of_pairs: Vec<PairLaw>,
}

impl Laws {
    pub(super) fn of(start: &Position) -> Self {
        match start {
            Position::TwoPlayer(_) => {
                let mut of_pairs = keys::two_player_laws(start);
                if start.as_two_player().repetition_result().is_some() {
                    of_pairs.push(repetition::pair_law());
                }
                if start.as_two_player().hands().is_some() {
                    of_pairs.extend(hands::pair_laws());
                }
                if history::matters(start) {
                    of_pairs.push(history::pair_law());
                }
                if start.as_two_player().orientation().is_some() {
                    of_pairs.push(superko::pair_law());
                }
                if start.as_two_player().banked().is_some() {
                    of_pairs.push(banked::pair_law());
                }
                Self { of_positions: [OF_EVERY_GAME, OF_TWO_PLAYER_GAMES].concat(), of_pairs }
            }
            Position::NPlayer(_) => Self {
                of_positions: [OF_EVERY_GAME, OF_N_PLAYER_GAMES].concat(),
                of_pairs: keys::n_player_laws(start),
            },
            Position::Puzzle(_) => Self {
                of_positions: [OF_EVERY_GAME, OF_PUZZLES].concat(),
                of_pairs: keys::puzzle_laws(start),
            },
        }
    }
}
