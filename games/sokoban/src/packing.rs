//! States as identities: the boxes in the low bits, and the player in the highest.

use plyward_game::TextError;

use crate::bitboard::{Bitboard, Cells};

const PLAYER_BITS: usize = 12;
const PLAYER_SHIFT: usize = 64 - PLAYER_BITS;

pub(crate) enum Packing {
    /// The boxes' bitboard as it is.
    Bitboard,
    /// The gaps between the boxes, for a level whose bitboard is too long.
    Gaps(RiceCode),
}

/// Each gap is counted in cells of floor. Its high part is written as so many zeros and a one, and
/// its low bits follow. With no low bits, that is one bit for each cell.
pub(crate) struct RiceCode {
    low_bits: usize,
    boxes: usize,
    floor: Vec<u16>,
    /// For each cell, its place in `floor`.
    places: Vec<u16>,
}

impl Packing {
    pub(crate) fn new(floor: &Cells, goals: &Cells, words: usize) -> Result<Self, TextError> {
        let room = 64 * words - PLAYER_BITS;
        let end = floor.iter().last().map_or(0, |cell| cell + 1);
        if end <= room {
            return Ok(Self::Bitboard);
        }
        let cells = floor.len();
        let boxes = goals.len();
        let fits =
            |boxes: usize, low_bits| boxes * (low_bits + 1) + ((cells - boxes) >> low_bits) <= room;
        let low_bits = |boxes: usize| (0..PLAYER_BITS).find(|&low_bits| fits(boxes, low_bits));
        let Some(low_bits) = low_bits(boxes) else {
            let most = (0..boxes).rfind(|&boxes| low_bits(boxes).is_some()).unwrap_or(0);
            return Err(TextError::new(format!(
                "it has {boxes} boxes on {cells} cells of floor, and more than {most} need the \
                 option size=large"
            )));
        };
        let mut places = vec![0; end];
        for (place, cell) in floor.iter().enumerate() {
            places[cell] = place as u16;
        }
        let floor = floor.iter().map(|cell| cell as u16).collect();
        Ok(Self::Gaps(RiceCode { low_bits, boxes, floor, places }))
    }

    #[inline(always)]
    pub(crate) fn pack<const N: usize>(
        &self,
        boxes: &Bitboard<N>,
        player: usize,
        packed: &mut [u64],
    ) {
        packed.fill(0);
        match self {
            Self::Bitboard => {
                let words = packed.len().min(N);
                packed[..words].copy_from_slice(&boxes.0[..words]);
            }
            Self::Gaps(code) => code.write(boxes, packed),
        }
        packed[packed.len() - 1] |= (player as u64) << PLAYER_SHIFT;
    }

    /// Like [`pack`](Self::pack). A bitboard's words never pass through memory, where a search that
    /// read them back at once would have to wait.
    #[inline(always)]
    pub(crate) fn packed<const WORDS: usize>(&self, boxes: &Cells, player: usize) -> [u64; WORDS] {
        let words = match self {
            Self::Bitboard => boxes.resized().0,
            Self::Gaps(code) => {
                let mut gaps = [0; WORDS];
                code.write(boxes, &mut gaps);
                gaps
            }
        };
        let player = (player as u64) << PLAYER_SHIFT;
        std::array::from_fn(
            |word| if word == WORDS - 1 { words[word] | player } else { words[word] },
        )
    }

    /// Returns the player. `boxes` may hold those of another state of the level.
    #[inline(always)]
    pub(crate) fn unpack(&self, packed: &[u64], boxes: &mut [u64]) -> usize {
        let last = packed.len() - 1;
        match self {
            Self::Bitboard => {
                let words = packed.len().min(boxes.len());
                boxes[..words].copy_from_slice(&packed[..words]);
                if let Some(word) = boxes.get_mut(last) {
                    *word &= u64::MAX >> PLAYER_BITS;
                }
            }
            Self::Gaps(code) => code.read(packed, boxes),
        }
        (packed[last] >> PLAYER_SHIFT) as usize
    }
}

impl RiceCode {
    #[inline(never)]
    fn write<const N: usize>(&self, boxes: &Bitboard<N>, packed: &mut [u64]) {
        let mut bit = 0;
        let mut next_place = 0;
        for cell in boxes.iter().take(self.boxes) {
            let place = usize::from(self.places[cell]);
            let gap = place - next_place;
            next_place = place + 1;
            bit += gap >> self.low_bits;
            let low = gap & ((1 << self.low_bits) - 1);
            let code = (2 * low as u128 + 1) << (bit % 64);
            packed[bit / 64] |= code as u64;
            if let Some(next) = packed.get_mut(bit / 64 + 1) {
                *next |= (code >> 64) as u64;
            }
            bit += self.low_bits + 1;
        }
    }

    fn read(&self, packed: &[u64], boxes: &mut [u64]) {
        let word = |at: usize| u128::from(packed.get(at).copied().unwrap_or(0));
        let bits_from =
            |bit: usize| ((word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64)) as u64;
        boxes[..self.places.len().div_ceil(64)].fill(0);
        let mut bit = 0;
        let mut place = 0;
        for _ in 0..self.boxes {
            let start = bit;
            while bits_from(bit) == 0 && bit < 64 * packed.len() {
                bit += 64;
            }
            bit += bits_from(bit).trailing_zeros() as usize;
            let low = bits_from(bit + 1) as usize & ((1 << self.low_bits) - 1);
            place += (bit - start) << self.low_bits | low;
            let cell = usize::from(self.floor[place]);
            boxes[cell / 64] |= 1 << (cell % 64);
            place += 1;
            bit += self.low_bits + 1;
        }
    }
}
