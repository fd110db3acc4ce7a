//! An outside program that is spoken to line by line, and may die or hang at any time.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use plyward::cli::OutsideEngine;

const LONGEST_LINE: u64 = 1 << 16;

/// The next line, or `None` at the end. Whatever passes the limit on length is dropped, and the
/// flag is then false.
pub fn read_line(input: &mut impl BufRead) -> Option<(String, bool)> {
    let mut bytes = Vec::new();
    let length =
        input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    let is_whole = (length as u64) < LONGEST_LINE || bytes.ends_with(b"\n");
    if !is_whole {
        input.skip_until(b'\n').ok()?;
    }
    Some((String::from_utf8_lossy(&bytes).trim().to_owned(), is_whole))
}

/// It is killed when dropped.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// Splits `command` into words as a shell would, without running one.
    pub fn start(command: &str) -> Result<Self, String> {
        let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let spawned = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut child = spawned.map_err(|cause| format!("cannot start `{program}`: {cause}"))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).ok_or("the engine has no pipes")?;
        let ((input, to_write), (read, output)) = (channel::<String>(), sync_channel(256));
        // Both pipes can block for ever, so each has a thread.
        std::thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        });
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout)).try_for_each(|(line, _)| read.send(line))
        });
        Ok(Self { child, input, output })
    }

    /// A dead engine shows in the next `receive`.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(line.to_owned());
    }

    /// The first line that `is_wanted`, skipping the rest, within the time that `engine` has.
    pub fn receive(
        &self,
        engine: &OutsideEngine,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<String, String> {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(2);
        let asked = Instant::now();
        let patience = engine.timeout.saturating_add(engine.time.unwrap_or_default());
        while asked.elapsed() < patience {
            match self.output.recv_timeout(BETWEEN_LOOKS) {
                Ok(line) if is_wanted(&line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err("the engine has died".into()),
                _ if engine.stop.is_raised() => return Err("the match was stopped".into()),
                _ => {}
            }
        }
        Err("the engine did not answer in time".into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may be dead already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
