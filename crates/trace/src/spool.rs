//! Lists of records that overflow into one temporary file, so that a trace need not fit in memory.

use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::record::Record;

const BLOCK_RECORDS: usize = 2048;

trait Storage: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Storage for T {}

fn storage() -> io::Result<Box<dyn Storage>> {
    Ok(cfg_select! {
        all(feature = "system", not(target_family = "wasm")) => Box::new(tempfile::tempfile()?),
        _ => Box::new(io::Cursor::new(Vec::new())),
    })
}

/// The full blocks of every [`List`]. There is no file until the first.
#[derive(Default)]
pub(crate) struct Spool(Option<Box<dyn Storage>>);

#[derive(Clone, Default)]
pub(crate) struct List {
    /// Where each full block starts in the spool.
    blocks: Vec<u64>,
    tail: Vec<Record>,
}

impl Spool {
    #[inline]
    pub(crate) fn push(&mut self, list: &mut List, record: Record) -> io::Result<()> {
        list.tail.push(record);
        if list.tail.len() == BLOCK_RECORDS { self.write_tail(list) } else { Ok(()) }
    }

    fn write_tail(&mut self, list: &mut List) -> io::Result<()> {
        let file = match &mut self.0 {
            Some(file) => file,
            none => none.insert(storage()?),
        };
        list.blocks.push(file.seek(SeekFrom::End(0))?);
        file.write_all(bytemuck::cast_slice(&list.tail))?;
        list.tail.clear();
        Ok(())
    }

    /// Shows `visit` the records of `list` in order, a block at a time.
    pub(crate) fn read(&mut self, list: &List, visit: &mut dyn FnMut(&[Record])) -> io::Result<()> {
        if let Some(file) = &mut self.0 {
            let mut block = vec![Record::default(); BLOCK_RECORDS];
            for &start in &list.blocks {
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(bytemuck::cast_slice_mut(&mut block))?;
                visit(&block);
            }
        }
        visit(&list.tail);
        Ok(())
    }
}
