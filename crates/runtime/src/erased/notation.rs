//! Reading the positions of any game.

use std::sync::Arc;

use plyward_game::{Notation, Options, Record, Records, TextError};

use super::state::{AnyState, Status};

/// The functions of [`Notation`] that take no position.
pub(crate) trait AnyNotation: Send + Sync {
    fn name(&self) -> &'static str;
    fn start(&self, options: &Options) -> Result<AnyState, TextError>;
    fn parse_position(&self, text: &str, options: &Options) -> Result<AnyState, TextError>;
    fn parse_line(&self, line: &str, options: &Options) -> Result<AnyState, TextError>;
    fn position_in_line<'l>(&self, line: &'l str) -> &'l str;
    fn name_in_line<'l>(&self, line: &'l str) -> Option<&'l str>;
    fn records<'f>(&self, file: &'f [u8], options: &'f Options) -> Option<Records<'f, AnyState>>;
    fn suite(&self, options: &Options) -> Option<(Vec<String>, u32)>;
    /// Whether `state` is of this game's type.
    fn owns(&self, state: &AnyState) -> bool;
}

pub(crate) fn notation<G: Notation>(status: fn(&G) -> Status) -> Arc<dyn AnyNotation> {
    Arc::new(NotationOf { status })
}

struct NotationOf<G> {
    status: fn(&G) -> Status,
}

impl<G: Notation> AnyNotation for NotationOf<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn start(&self, options: &Options) -> Result<AnyState, TextError> {
        Ok(AnyState::new(G::start(options)?, self.status))
    }

    fn parse_position(&self, text: &str, options: &Options) -> Result<AnyState, TextError> {
        Ok(AnyState::new(G::parse_position(text, options)?, self.status))
    }

    fn parse_line(&self, line: &str, options: &Options) -> Result<AnyState, TextError> {
        Ok(AnyState::new(G::parse_line(line, options)?, self.status))
    }

    fn position_in_line<'l>(&self, line: &'l str) -> &'l str {
        G::position_in_line(line)
    }

    fn name_in_line<'l>(&self, line: &'l str) -> Option<&'l str> {
        G::name_in_line(line)
    }

    fn records<'f>(&self, file: &'f [u8], options: &'f Options) -> Option<Records<'f, AnyState>> {
        let status = self.status;
        let mut games = G::records(file, options)?;
        let erased = move |typed: Record<G>| {
            let mut record = Record::new(AnyState::new(typed.position, status));
            record.name = typed.name;
            record.warnings = typed.warnings;
            record
        };
        let next = move || Some(games.next()?.map(erased));
        Some(Box::new(std::iter::from_fn(next)))
    }

    fn suite(&self, options: &Options) -> Option<(Vec<String>, u32)> {
        G::suite(options)
    }

    fn owns(&self, state: &AnyState) -> bool {
        state.downcast::<G>().is_some()
    }
}
