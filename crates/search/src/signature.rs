//! What ties a stored file to its two-player game.

use std::io;

use plyward_game::{Notation, Options, TwoPlayer};
use tt::key_of_bits;

use crate::stored::invalid;

// Public because a network's file has one too; hidden because only our own formats need it.
#[doc(hidden)]
#[derive(Debug)]
pub struct Signature {
    name: String,
    options: Options,
    /// Of random games from the start, since the rules can be edited while the name stays.
    digest: u64,
    /// That of the states, which a position's own text may have changed.
    pub(crate) rules_key: u64,
}

impl Signature {
    /// `fingerprint` is of whatever the file knows a position by.
    pub fn new<G: TwoPlayer + Notation>(
        start: &G,
        options: &Options,
        fingerprint: &mut dyn FnMut(&G) -> u64,
    ) -> Self {
        let digest = digest_of(start, fingerprint);
        Self { name: G::NAME.into(), options: options.clone(), digest, rules_key: 0 }
    }

    pub fn text(&self) -> String {
        format!("{}\n{}\n{:x}\n{:x}", self.name, self.options, self.digest, self.rules_key)
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut lines = std::str::from_utf8(bytes).ok()?.split('\n');
        Some(Self {
            name: lines.next()?.into(),
            options: lines.next()?.parse().ok()?,
            digest: u64::from_str_radix(lines.next()?, 16).ok()?,
            rules_key: u64::from_str_radix(lines.next()?, 16).ok()?,
        })
    }

    pub fn game(&self) -> String {
        format!("{}:{}", self.name, self.options).trim_end_matches(':').to_owned()
    }

    /// An option that only one of the two spells out may be a default, so there the digest decides.
    pub fn ensure_same(&self, ours: &Self, option_names: &[&str]) -> io::Result<()> {
        let differs = |name: &&str| match (self.options.text(name), ours.options.text(name)) {
            (Some(one), Some(other)) => !one.eq_ignore_ascii_case(other),
            _ => false,
        };
        if self.name == ours.name && self.digest == ours.digest && !option_names.iter().any(differs)
        {
            Ok(())
        } else if self.game() == ours.game() {
            Err(edited(&self.game()))
        } else {
            Err(invalid(format!("it was made for `{}`, not `{}`", self.game(), ours.game())))
        }
    }
}

pub(crate) fn edited(game: &str) -> io::Error {
    invalid(format!("it was made for `{game}` under other rules, or is damaged; make it again"))
}

/// It does not depend on the order of the moves, which is no part of the rules.
fn digest_of<G: TwoPlayer>(start: &G, fingerprint: &mut dyn FnMut(&G) -> u64) -> u64 {
    const GAMES: u64 = 32;
    const MOST_MOVES: usize = 1 << 13;
    let mut digest = key_of_bits(&[start.rules_key(), key_of_bits(&start.identity())]);
    for seed in 0..GAMES {
        let mut game = start.clone();
        let mut moves_tried = 0;
        for ply in 0.. {
            let mut next = None;
            for &mv in game.moves().iter() {
                let undo = game.make(mv);
                let child = key_of_bits(&[seed, ply, fingerprint(&game), game.mover() as u64]);
                game.unmake(mv, undo);
                digest = digest.wrapping_add(child);
                moves_tried += 1;
                if next.is_none_or(|(least, _)| child < least) {
                    next = Some((child, mv));
                }
            }
            let Some((_, mv)) = next else {
                digest = digest.wrapping_add(key_of_bits(&[seed, game.result() as u64]));
                break;
            };
            game.make(mv);
            if moves_tried >= MOST_MOVES || ply >= 400 || game.draw(0).is_some() {
                break;
            }
        }
    }
    digest
}
