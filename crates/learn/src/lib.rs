//! A strong player from a game's rules alone. This crate knows no game.
//!
//! A Zobrist key is the XOR of one random word for each feature of a position. The first layer of an
//! efficiently updatable network is the sum of one learned vector for each. So a game that is built
//! from the containers, or lists its [`Features`](plyward_game::Features), already has the inputs of
//! such a network. A [`Trainer`] learns one by self-play, and the searches evaluate with it.
//!
//! ```
//! use plyward_connect4::ConnectFour;
//! use plyward_game::Options;
//! use plyward_learn::{Network, Trainer};
//! use search::{AlphaBeta, Limits};
//!
//! let mut trainer = Trainer::<ConnectFour>::new(&Options::default())?;
//! trainer.train(&Limits::new());
//! let file = trainer.best().to_bytes();
//!
//! let network = Network::<ConnectFour>::from_bytes(&file, &Options::default())?;
//! let search = AlphaBeta::new(&tt::NoCache).evaluator(network.accumulator());
//! assert!(search.limits(Limits::new().depth(4)).search(&ConnectFour::default()).best().is_some());
//! # Ok::<(), plyward_learn::Error>(())
//! ```

mod accumulator;
mod error;
mod file;
mod instructions;
mod layout;
mod leaves;
mod lookahead;
mod network;
mod scale;
mod sums;
#[cfg(test)]
mod tests;
mod training;
mod weights;

pub use accumulator::Accumulator;
pub use error::Error;
pub use network::Network;
pub use scale::SCORES_PER_LOGIT;
pub use training::{Generation, Trainer};
