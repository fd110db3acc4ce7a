//! Changing a table's size without emptying it.

use super::contents::Held;
use super::{Table, View};
use crate::memory::{mix, scale};
use crate::policy::Placement;
use crate::sequence;
use crate::{Bucket, Layout, Payload, Policy, SizeError};

impl<P: Payload, R: Policy<P>, L: Layout> Table<P, R, L> {
    /// Changes the size to `bytes`, and keeps the generation and as many entries as fit. Where
    /// they compete for a bucket, the policy decides. Both sizes are in memory meanwhile.
    ///
    /// A dense table does not keep enough of a key to tell which of a larger table's buckets is
    /// its own, so it starts empty if it grows. If it shrinks by other than a whole factor, some
    /// entries are lost for the same reason.
    ///
    /// ```
    /// use tt::{Cache, Table, Wide, policy::Always};
    ///
    /// let mut table: Table<u64, Always, Wide> = Table::new(4096, Always)?;
    /// table.store(7, 100);
    /// table.resize_keeping(1 << 20)?;
    /// assert_eq!(table.probe(7), Some(100));
    /// # Ok::<(), tt::SizeError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new); the table and its entries then stay as they were.
    pub fn resize_keeping(&mut self, bytes: usize) -> Result<(), SizeError> {
        let (memory, buckets) = Self::allocate(bytes)?;
        let old = Table::<P, (), L> {
            memory: std::mem::replace(&mut self.memory, memory),
            buckets: std::mem::replace(&mut self.buckets, buckets),
            salt: self.salt,
            epoch: self.epoch,
            generation: self.generation,
            policy: (),
            types: self.types,
        };
        for held in old.held() {
            let hash = match L::CHECK_BITS {
                64 => held.check,
                _ if self.buckets > old.buckets => break,
                _ => middle_hash(held.bucket, old.buckets),
            };
            self.adopt(Held { bucket: scale(hash, self.buckets), ..held });
        }
        Ok(())
    }

    /// Any empty slot will do, since a probe looks at the whole bucket.
    fn adopt(&self, held: Held<P>) {
        let words = self.bucket(held.bucket);
        let Some(header) = sequence::begin(&words[0]) else { return };
        // Two keys of one check would answer for each other.
        if L::find(words, header, self.epoch, held.check).0 {
            return;
        }
        // A policy may pick a slot by the high bits, which a short check lacks.
        let hash = if L::CHECK_BITS == 64 { held.check } else { mix(held.check) };
        let view = View { table: self, words, header, hash };
        if let Some(way) = (0..L::WAYS).find(|&way| !view.is_occupied(way)) {
            self.write(words, header, way, held.check, held.payload);
        } else if let Ok(placement) = Placement::decide(&self.policy, held.payload, None, &view) {
            self.write(words, header, placement.slot, held.check, held.payload);
            self.reorder(words, held.check, placement.moves_to);
        }
    }
}

/// The middle of the range of hashes that `bucket` stands for.
fn middle_hash(bucket: usize, buckets: usize) -> u64 {
    (((2 * bucket as u128 + 1) << 63) / buckets as u128) as u64
}
