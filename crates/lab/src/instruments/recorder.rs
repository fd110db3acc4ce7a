use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyward_trace::Event;

/// Writes a trace. Clones write to the same place.
///
/// It takes a lock for each event, which the one pass that is recorded can afford.
#[derive(Clone)]
pub(crate) struct Recorder(Arc<Mutex<Output<dyn Write + Send>>>);

struct Output<W: Write + ?Sized> {
    /// The first failure, after which nothing more is written.
    status: io::Result<()>,
    text: BufWriter<W>,
}

impl Recorder {
    /// Gives `work` a recorder that writes to `output`, and then gives `output` back.
    pub(crate) fn with<W: Write + Send + 'static, T>(
        output: W,
        work: impl FnOnce(Self) -> T,
    ) -> io::Result<(W, T)> {
        let mut text = BufWriter::new(output);
        let status = writeln!(text, "{}", Event::HEADING);
        let shared = Arc::new(Mutex::new(Output { status, text }));
        let result = work(Self(shared.clone()));
        let output = Arc::into_inner(shared).expect("the recorded table is gone");
        let Output { status, text } = output.into_inner().unwrap_or_else(PoisonError::into_inner);
        status?;
        Ok((text.into_inner()?, result))
    }

    fn output(&self) -> MutexGuard<'_, Output<dyn Write + Send>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn record(&self, event: Event) {
        let output = &mut *self.output();
        if output.status.is_ok() {
            output.status = writeln!(output.text, "{event}");
        }
    }
}
