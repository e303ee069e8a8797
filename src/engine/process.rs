//! One engine process. It is never trusted to answer, to make sense or to exit.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    time::{Duration, Instant},
};

const LONGEST_LINE: u64 = 64 << 10;
const LINES_IN_FLIGHT: usize = 256;
const POLL: Duration = Duration::from_millis(100);
/// How long an engine gets to obey `quit`.
const GRACE: Duration = Duration::from_millis(200);
/// Stockfish takes this many lines to say that its net is missing.
const COMPLAINTS_KEPT: usize = 5;
const LONGEST_COMPLAINT: usize = 200;

/// Tells whether the work is to be given up.
pub(super) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A line from the engine.
enum EngineOutput {
    Output(String),
    Error(String),
}

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    output: Receiver<EngineOutput>,
    /// How long one answer may take.
    patience: Duration,
    /// The last lines on its standard error, or that spoke of an error.
    complaints: VecDeque<String>,
}

/// Keeps Ctrl-C for us, and has Linux kill the engine if we are killed.
#[cfg(unix)]
fn tether(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: prctl is safe to call between fork and exec, and touches no memory of ours.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

/// Keeps Ctrl-C for us. If we are killed, the engine ends with its input.
#[cfg(windows)]
fn tether(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

/// A pipe has no read with a timeout, so a thread reads it.
fn forward(pipe: impl Read + Send + 'static, kind: fn(String) -> EngineOutput, sender: SyncSender<EngineOutput>) {
    std::thread::spawn(move || {
        let mut reader = BufReader::new(pipe);
        let mut line = Vec::new();
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
            && sender.send(kind(String::from_utf8_lossy(&line).trim().to_owned())).is_ok()
        {
            line.clear();
        }
    });
}

fn is_complaint(line: &str) -> bool {
    !line.starts_with("info depth")
        && !line.starts_with("option")
        && ["error", "fatal", "fail", "cannot", "invalid"].iter().any(|word| line.to_ascii_lowercase().contains(word))
}

impl Process {
    pub fn start(path: &Path, patience: Duration) -> Result<Process, String> {
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        tether(&mut command);
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let (Some(input), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err("it has no pipes".into());
        };
        let (sender, output) = mpsc::sync_channel(LINES_IN_FLIGHT);
        forward(stdout, EngineOutput::Output, sender.clone());
        forward(stderr, EngineOutput::Error, sender);
        Ok(Process { child, input, output, patience, complaints: VecDeque::new() })
    }

    /// Sends commands and listens until a line starts with `answer`, which it gives. `hear` gets the lines before it.
    pub fn ask(
        &mut self,
        commands: &str,
        answer: &str,
        stop: Stop,
        mut hear: impl FnMut(&str),
    ) -> Result<String, String> {
        // An engine that has died shows it below, after its last words.
        _ = self.input.write_all(format!("{commands}\n").as_bytes());
        let asked = Instant::now();
        while asked.elapsed() < self.patience && !stop() {
            match self.output.recv_timeout(POLL) {
                Ok(EngineOutput::Output(line)) if line.starts_with(answer) => return Ok(line),
                Ok(EngineOutput::Output(line)) if is_complaint(&line) => self.keep_complaint(&line),
                Ok(EngineOutput::Output(line)) => hear(&line),
                Ok(EngineOutput::Error(line)) => self.keep_complaint(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.blame("the engine died")),
            }
        }
        Err(self.blame(&format!("the engine gave no `{answer}` within {:.0?}", self.patience)))
    }

    fn keep_complaint(&mut self, line: &str) {
        let words = line.strip_prefix("info string ").unwrap_or(line);
        self.complaints.extend((!words.is_empty()).then(|| words.chars().take(LONGEST_COMPLAINT).collect()));
        if self.complaints.len() > COMPLAINTS_KEPT {
            self.complaints.pop_front();
        }
    }

    /// What went wrong, with what the engine itself had to say.
    pub fn blame(&mut self, fault: &str) -> String {
        match self.complaints.make_contiguous() {
            [] => fault.into(),
            lines => format!("{fault}; it said: {}", lines.join(" ")),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.input.write_all(b"stop\nquit\n");
        let asked = Instant::now();
        while asked.elapsed() < GRACE && self.output.recv_timeout(GRACE).is_ok() {}
        // The engine may be a script with children. It is not reaped yet, so its group id is still ours.
        #[cfg(unix)]
        // SAFETY: kill takes no pointers.
        unsafe {
            libc::kill(-(self.child.id() as libc::pid_t), libc::SIGKILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
