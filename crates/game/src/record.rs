//! Games as files hold them.

use crate::{Player, TextError};

/// The games in a file of [records](crate::Notation::records), with an error in the place of a bad one.
pub type Records<'f, G> = Box<dyn Iterator<Item = Result<Record<G>, TextError>> + 'f>;

/// One game of a record file.
///
/// ```
/// let mut record = plyward_game::Record::new("any position");
/// record.name = Some("Lasker - Capablanca".into());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G> {
    /// The last position of its main line, with its history.
    pub position: G,
    /// What the file calls it.
    pub name: Option<String>,
    /// What was irregular in it, but could be read.
    pub warnings: Vec<String>,
}

impl<G> Record<G> {
    /// A record with no name and no warnings.
    pub fn new(position: G) -> Self {
        Self { position, name: None, warnings: Vec::new() }
    }
}

/// How a game was played and how it ended, for its [record](crate::Notation::record).
///
/// ```
/// let mut summary = plyward_game::GameSummary::default();
/// summary.winner = Some(plyward_game::Player::Second);
/// summary.ending = "resignation".into();
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameSummary {
    /// The first player's name and the second's.
    pub names: [String; 2],
    /// How the position that it started from was written, unless that is the usual start.
    pub start: Option<String>,
    /// `None` for a draw.
    pub winner: Option<Player>,
    /// Whether the loser crashed, hung or broke a rule.
    pub is_forfeit: bool,
    /// Why it ended, in words.
    pub ending: String,
    /// Why it ended, as one of the kinds that record formats know.
    pub termination: Termination,
}

/// The kinds of ending of a refereed game.
///
/// ```
/// use plyward_game::{GameSummary, Termination};
///
/// assert_eq!(GameSummary::default().termination, Termination::Normal);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// By the rules, or by resignation.
    #[default]
    Normal,
    /// The referee stopped a game that had gone on too long.
    Adjudication,
    /// The loser did not answer in time.
    TimeForfeit,
    /// The loser made an illegal move.
    RulesInfraction,
    /// The loser died, or could not go on.
    Abandoned,
}
