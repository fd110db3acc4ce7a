use std::marker::PhantomData;
use std::sync::Arc;

use plyward_game::{FeatureList, Notation, Options, TwoPlayer};
use search::Signature;

use crate::layout::Layout;
use crate::sums::Sums;
use crate::weights::Weights;
use crate::{Accumulator, Error, file};

/// A learned evaluation of the game `G` under one set of options. Clones share their weights.
///
/// A [`Trainer`](crate::Trainer) makes one, and so does the `train` command. Alpha-beta takes its
/// [`accumulator`](Self::accumulator), and Monte-Carlo search takes the network itself, with its
/// [`mcts_settings`](Self::mcts_settings).
///
/// ```
/// use plyward_game::Options;
/// use plyward_learn::Network;
/// use plyward_tictactoe::TicTacToe;
///
/// static FILE: &[u8] = include_bytes!("../tests/stored/network-1/tictactoe");
///
/// let network = Network::<TicTacToe>::from_bytes(FILE, &Options::default())?;
/// let search = search::AlphaBeta::new(&tt::NoCache).evaluator(network.accumulator());
/// assert_eq!(search.search(&TicTacToe::default()).win_in(), None);
/// # Ok::<(), plyward_learn::Error>(())
/// ```
pub struct Network<G> {
    pub(crate) subject: Arc<Subject>,
    pub(crate) trained: Trained,
    pub(crate) game: PhantomData<fn(&G)>,
}

/// The game that a network is for.
pub(crate) struct Subject {
    pub(crate) signature: Signature,
    pub(crate) layout: Layout,
    /// Those of the start, which a position's text may have changed.
    rules_key: u64,
    options: Options,
}

/// Weights, and how far the training behind them had come.
#[derive(Clone)]
pub(crate) struct Trained {
    pub(crate) weights: Arc<Weights>,
    pub(crate) progress: Progress,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub(crate) generations: u64,
    pub(crate) positions: u64,
    /// Steps of the optimiser, by which the learning rate falls.
    pub(crate) steps: u64,
    pub(crate) elo: f64,
}

impl Subject {
    pub(crate) fn of<G: TwoPlayer + Notation>(options: &Options) -> Result<Self, Error> {
        const MOST_FEATURES: usize = 1 << 18;
        options.allow_only(G::OPTIONS).map_err(Error::new)?;
        let start = G::start(options).map_err(Error::new)?;
        let layout = layout_of(&start).ok_or_else(|| lacks_features(G::NAME))?;
        if !(1..=MOST_FEATURES).contains(&layout.features()) {
            return Err(Error::new(format!(
                "{} lists {} features, and a network takes from 1 to {MOST_FEATURES}",
                G::NAME,
                layout.features()
            )));
        }
        // The features stand in for the key, so that a game may change its hashing.
        let mut list = vec![0; layout.slots()];
        let signature = Signature::new(&start, options, &mut |game| {
            write_list(game, &mut list);
            crc32fast::hash(&list).into()
        });
        Ok(Self { signature, layout, rules_key: start.rules_key(), options: start.options() })
    }

    pub(crate) fn suits(&self, game: &(impl TwoPlayer + Notation)) -> bool {
        game.rules_key() == self.rules_key
            && game.options() == self.options
            && self.has_layout_of(game)
    }

    pub(crate) fn has_layout_of(&self, game: &impl TwoPlayer) -> bool {
        layout_of(game).as_ref() == Some(&self.layout)
    }
}

fn layout_of(game: &impl TwoPlayer) -> Option<Layout> {
    Some(Layout::of(game.features()?))
}

#[inline(always)]
pub(crate) fn write_list(game: &impl TwoPlayer, list: &mut [u8]) {
    if let Some(features) = game.features() {
        FeatureList::write(features, list);
    }
}

fn lacks_features(game: &str) -> Error {
    Error::new(format!(
        "{game} has a hand-made key, so a network cannot tell what its features are; implement the \
         trait `Features`, whose `list_features` lists the board and the turn, and add \
         `fn features(&self) -> Option<&impl Features> {{ Some(self) }}` to `impl Hashed`, \
         or build the game from the containers with `hashed!`"
    ))
}

impl<G: TwoPlayer + Notation> Network<G> {
    /// Reads a network's file. The error says why one is refused: it is damaged, or of a later
    /// version, or for another game, other options or rules that have since been edited.
    pub fn from_bytes(file: &[u8], options: &Options) -> Result<Self, Error> {
        let subject = Arc::new(Subject::of::<G>(options)?);
        let trained = file::read(file, &subject, G::OPTIONS)?;
        Ok(Self { subject, trained, game: PhantomData })
    }

    /// Whether `game` has the options that the network was read for. Ask this of a position whose
    /// text may set some of its own, such as a size, since the scores of such a one mean nothing.
    pub fn suits(&self, game: &G) -> bool {
        self.subject.suits(game)
    }
}

impl<G: TwoPlayer> Network<G> {
    /// The network's file, which is the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.trained, &self.subject)
    }

    /// The evaluator for alpha-beta.
    pub fn accumulator(&self) -> Accumulator<G> {
        Accumulator { sums: Sums::new(Arc::clone(&self.trained.weights)), game: PhantomData }
    }
}

impl<G> Clone for Network<G> {
    fn clone(&self) -> Self {
        Self {
            subject: Arc::clone(&self.subject),
            trained: self.trained.clone(),
            game: PhantomData,
        }
    }
}

impl<G> std::fmt::Debug for Network<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Network").field(&self.subject.signature.game()).finish()
    }
}
