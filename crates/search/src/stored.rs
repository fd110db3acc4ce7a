//! The form of the files of states: a header, records of one size, and the CRC-32 of both.
//!
//! The header is a line that names the format, a byte for its version, the length of a description
//! and that description, and the number of records. Numbers are 8 bytes, least significant first.

use std::io::{self, Read, Write};

use plyward_patterns::Checksum;

const VERSION: u8 = 1;

pub(crate) struct Writer<'w> {
    file: &'w mut dyn Write,
    checksum: Checksum,
}

impl<'w> Writer<'w> {
    pub(crate) fn start(
        file: &'w mut dyn Write,
        format: &str,
        description: &[u8],
        records: u64,
    ) -> io::Result<Self> {
        let mut writer = Self { file, checksum: Checksum::new()? };
        let length = (description.len() as u64).to_le_bytes();
        let first_line = format!("{format}\n");
        writer.write(&[first_line.as_bytes(), &[VERSION], &length, description].concat())?;
        writer.write(&records.to_le_bytes())?;
        Ok(writer)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.file.write_all(bytes)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.file.write_all(&self.checksum.finalize().to_le_bytes())?;
        self.file.flush()
    }
}

pub(crate) struct Reader<'r> {
    file: &'r mut dyn Read,
    checksum: Checksum,
    pub(crate) description: Vec<u8>,
    pub(crate) records: u64,
}

pub(crate) fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}

impl<'r> Reader<'r> {
    pub(crate) fn start(file: &'r mut dyn Read, format: &str) -> io::Result<Self> {
        let mut reader =
            Self { file, checksum: Checksum::new()?, description: Vec::new(), records: 0 };
        if reader.up_to(format.len() as u64 + 1)? != format!("{format}\n").as_bytes() {
            return Err(invalid(format!("it does not begin with `{format}`")));
        }
        let [version] = reader.array()?;
        if version != VERSION {
            return Err(invalid(format!(
                "it is of version {version}, and this program reads {VERSION}"
            )));
        }
        let length = u64::from_le_bytes(reader.array()?);
        reader.description = reader.up_to(length)?;
        reader.records = u64::from_le_bytes(reader.array()?);
        Ok(reader)
    }

    /// A length in a file may be wrong, so memory is taken only for bytes that are there.
    fn up_to(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.take(length).read_to_end(&mut bytes)?;
        self.checksum.update(&bytes);
        Ok(bytes)
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn read(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(bytes).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => invalid("it is damaged: it ends too soon"),
            _ => cause,
        })?;
        self.checksum.update(bytes);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        let expected = self.checksum.clone().finalize();
        let is_whole = u32::from_le_bytes(self.array()?) == expected && self.up_to(1)?.is_empty();
        if is_whole { Ok(()) } else { Err(invalid("it is damaged: its checksum is wrong")) }
    }
}
