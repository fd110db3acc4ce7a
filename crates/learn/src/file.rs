//! A network as a file. docs/learning.md describes the format.

use std::sync::Arc;

use search::Signature;

use crate::Error;
use crate::network::{Progress, Subject, Trained};
use crate::weights::{GREATEST_OUTPUT, Row, WIDTH, Weights};

const FIRST_LINE: &[u8] = b"plyward network\n";
const VERSION: u8 = 1;

pub(crate) fn write(trained: &Trained, subject: &Subject) -> Vec<u8> {
    let Trained { weights, progress } = trained;
    let signature = subject.signature.text();
    let mut file = [FIRST_LINE, &[VERSION]].concat();
    file.extend((signature.len() as u64).to_le_bytes());
    file.extend(signature.as_bytes());
    let Progress { generations, positions, steps, elo } = *progress;
    for number in [generations, positions, steps, elo.to_bits(), weights.slots.len() as u64] {
        file.extend(number.to_le_bytes());
    }
    for numbers in [&weights.biases.0[..], &weights.outputs[0].0, &weights.outputs[1].0] {
        append(&mut file, numbers);
    }
    append(&mut file, &weights.output_biases);
    for &slot in &weights.slots {
        file.push(slot.rows);
        for row in weights.rows_of(slot) {
            append(&mut file, &row.0);
        }
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

fn append(file: &mut Vec<u8>, numbers: &[i16]) {
    file.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}

pub(crate) fn read(
    file: &[u8],
    subject: &Subject,
    option_names: &[&str],
) -> Result<Trained, Error> {
    let mut body = Body::of(file)?;
    let signature = body.signature().ok_or_else(|| damaged("it names no game"))?;
    signature.ensure_same(&subject.signature, option_names).map_err(Error::new)?;
    body.trained(subject).ok_or_else(|| {
        Error::new("it was made when the game listed other features, or is damaged; make it again")
    })
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("it is damaged: {cause}"))
}

/// What is still to be read between the version and the checksum.
struct Body<'f>(&'f [u8]);

impl<'f> Body<'f> {
    fn of(file: &'f [u8]) -> Result<Self, Error> {
        let Some(rest) = file.strip_prefix(FIRST_LINE) else {
            return Err(Error::new(
                "it is not a network: it does not begin with `plyward network`",
            ));
        };
        let Some(([version, body @ ..], checksum)) = rest.split_last_chunk::<4>() else {
            return Err(damaged("it ends too soon"));
        };
        if *version != VERSION {
            return Err(Error::new(format!(
                "it is of version {version}, and this program reads {VERSION}"
            )));
        }
        if crc32fast::hash(&file[..file.len() - checksum.len()]).to_le_bytes() != *checksum {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(Self(body))
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn weights<const N: usize>(&mut self) -> Option<[i16; N]> {
        let pairs = self.0.split_off(..2 * N)?.as_chunks().0;
        Some(std::array::from_fn(|place| i16::from_le_bytes(pairs[place])))
    }

    fn row(&mut self) -> Option<Row> {
        self.weights::<WIDTH>().map(Row)
    }

    fn signature(&mut self) -> Option<Signature> {
        let length = self.number()?.try_into().ok()?;
        Signature::parse(self.0.split_off(..length)?)
    }

    fn trained(&mut self, Subject { layout, .. }: &Subject) -> Option<Trained> {
        let progress = Progress {
            generations: self.number()?,
            positions: self.number()?,
            steps: self.number()?,
            elo: f64::from_bits(self.number()?),
        };
        let slots = self.number()?;
        let mut weights = Weights::new();
        weights.biases = self.row()?;
        weights.outputs = [self.row()?, self.row()?];
        weights.output_biases = self.weights()?;
        for slot in 0..layout.slots() {
            let [rows] = self.bytes()?.map(usize::from);
            let most = layout.features_of(slot).len();
            if rows > most || layout.holds_flags(slot) && rows < most {
                return None;
            }
            let rows = (0..rows).map(|_| self.row()).collect::<Option<Vec<Row>>>()?;
            weights.push_slot(layout, rows.into_iter());
        }
        let mut outputs = weights.outputs.iter().flat_map(|row| row.0);
        let is_in_range =
            outputs.all(|weight| (-GREATEST_OUTPUT..=GREATEST_OUTPUT).contains(&weight));
        let is_whole = slots == layout.slots() as u64 && self.0.is_empty();
        (is_in_range && is_whole).then(|| Trained { weights: Arc::new(weights), progress })
    }
}
