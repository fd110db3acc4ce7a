use tt::key_of_bits;

use crate::chains::Chains;
use crate::record::{self, MOST_DEPTH, Timed};
use crate::spool::{List, Spool};
use crate::{Event, Trace, TraceError};

/// The bound is worked out for one range of hashes at a time, of which there are 2^8.
const PART_BITS: u32 = 8;
const LONGEST_LINE: usize = 4096;

/// A trace that is being read. All but a few megabytes of it go to a temporary file, which takes
/// up to 48 bytes an event.
///
/// ```
/// use plyward_trace::{Event, Recording};
///
/// let mut recording = Recording::new(0);
/// recording.push(Event::Store { key: 0xab, depth: 3, nodes: 40 })?;
/// recording.read("probe,a")?;
/// recording.read("b,3")?;
/// assert_eq!(recording.finish()?.probes(), 1);
/// # Ok::<(), plyward_trace::TraceError>(())
/// ```
pub struct Recording {
    salt: u64,
    spool: Spool,
    in_order: List,
    by_hash: Vec<List>,
    /// The number of probes and stores so far.
    time: u64,
    /// The times at which the table was emptied.
    clears: Vec<u64>,
    probes: u64,
    overdeep: u64,
    lines: u64,
    unfinished_line: String,
}

impl Recording {
    /// An empty trace. Each `salt` makes other keys share buckets, as it does in a `tt::Table`.
    pub fn new(salt: u64) -> Self {
        Self {
            salt: key_of_bits(&salt),
            spool: Spool::default(),
            in_order: List::default(),
            by_hash: vec![List::default(); 1 << PART_BITS],
            time: 0,
            clears: Vec::new(),
            probes: 0,
            overdeep: 0,
            lines: 0,
            unfinished_line: String::new(),
        }
    }

    /// Adds an event.
    pub fn push(&mut self, mut event: Event) -> Result<(), TraceError> {
        let is_store = matches!(event, Event::Store { .. });
        match &mut event {
            Event::Probe { key, depth } | Event::Store { key, depth, .. } => {
                *key = key_of_bits(&(*key ^ self.salt));
                let timed = match is_store {
                    true => Timed::store(*key, *depth, self.time),
                    false => Timed::probe(*key, self.time),
                };
                let part = (*key >> (64 - PART_BITS)) as usize;
                self.spool.push(&mut self.by_hash[part], timed.0)?;
                self.time += 1;
                self.probes += u64::from(!is_store);
                self.overdeep += u64::from(*depth > MOST_DEPTH);
            }
            Event::Clear if self.clears.last().unwrap_or(&0) < &self.time => {
                self.clears.push(self.time);
            }
            Event::Clear | Event::Search => {}
        }
        Ok(self.spool.push(&mut self.in_order, record::packed(event))?)
    }

    /// Adds the events of the next piece of a trace's text, which may end within a line.
    pub fn read(&mut self, text: &str) -> Result<(), TraceError> {
        for piece in text.split_inclusive('\n') {
            if self.unfinished_line.len() + piece.len() > LONGEST_LINE {
                let cause = format!("it is over {LONGEST_LINE} bytes long, so this is no trace");
                return Err(TraceError::Line { number: self.lines + 1, cause });
            }
            if piece.ends_with('\n') && self.unfinished_line.is_empty() {
                self.read_line(piece)?;
                continue;
            }
            self.unfinished_line.push_str(piece);
            if piece.ends_with('\n') {
                self.end_line()?;
            }
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), TraceError> {
        let line = std::mem::take(&mut self.unfinished_line);
        self.read_line(&line)
    }

    fn read_line(&mut self, line: &str) -> Result<(), TraceError> {
        self.lines += 1;
        match Event::of_line(line) {
            Ok(event) => event.map_or(Ok(()), |event| self.push(event)),
            Err(cause) => Err(TraceError::Line { number: self.lines, cause }),
        }
    }

    /// Ends the trace, and any last line of its text.
    pub fn finish(mut self) -> Result<Trace, TraceError> {
        self.end_line()?;
        self.clears.retain(|&time| time < self.time);
        let chains = Chains::find(&mut self.spool, self.by_hash, &self.clears)?;
        Ok(Trace {
            spool: self.spool,
            in_order: self.in_order,
            chains,
            probes: self.probes,
            stores: self.time - self.probes,
            overdeep: self.overdeep,
        })
    }
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Recording").field("probes", &self.probes).finish_non_exhaustive()
    }
}
