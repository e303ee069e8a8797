//! One engine process. It is never trusted to answer, to make sense or to exit.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, uci::UciMove};

use super::{
    Job, LINES, Measured, Settings,
    uci::{Lines, parse_info},
};
use crate::game::{Measurement, Ply, Search};

const LONGEST_LINE: u64 = 64 << 10;
const POLL: Duration = Duration::from_millis(100);
/// How long an engine gets to obey `quit`.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Engine {
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
    name: String,
    settings: Settings,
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

impl Engine {
    pub fn start(settings: &Settings) -> Result<Engine, String> {
        let mut command = Command::new(&settings.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        tether(&mut command);
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let (input, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or("it has no pipes")?;
        let (sender, output) = mpsc::sync_channel(256);
        std::thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
            while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        let mut engine = Engine { child, input, output, name: String::new(), settings: settings.clone() };
        let mut name = settings.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        engine.ask("uci", "uciok", &crate::interrupt::requested, |line| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = given.chars().take(100).collect();
            }
        })?;
        engine.name = name;
        Ok(engine)
    }

    /// Sends commands and listens until a line starts with `answer`, which it gives.
    fn ask(
        &mut self,
        commands: &str,
        answer: &str,
        stop: &dyn Fn() -> bool,
        mut hear: impl FnMut(&str),
    ) -> Result<String, String> {
        self.input.write_all(format!("{commands}\n").as_bytes()).map_err(|_| "the engine died")?;
        let asked = Instant::now();
        while asked.elapsed() < self.settings.patience && !stop() {
            match self.output.recv_timeout(POLL) {
                Ok(line) if line.starts_with(answer) => return Ok(line),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("the engine died".into()),
            }
        }
        Err(format!("the engine gave no `{answer}` within {:.0?}", self.settings.patience))
    }

    /// Each game starts from a cleared engine, so its values do not depend on the games before it.
    pub fn measure(&mut self, job: &Job, stop: &dyn Fn() -> bool) -> Measured {
        let lines = if self.settings.whole_game { LINES } else { 1 };
        let options = [
            ("Threads", "1".into()),
            ("Hash", "16".into()),
            ("MultiPV", lines.to_string()),
            ("UCI_Chess960", job.mode.is_chess960().to_string()),
        ];
        let options = options.map(|(name, value): (_, String)| format!("setoption name {name} value {value}\n"));
        self.ask(&(options.concat() + "ucinewgame\nisready"), "readyok", stop, |_| {})?;
        let searches = job
            .positions
            .iter()
            .map(|(ply, position)| self.search(*ply, position, lines, stop))
            .collect::<Result<_, _>>()?;
        Ok(Measurement {
            engine: self.name.clone(),
            limit: self.settings.limit,
            whole_game: self.settings.whole_game,
            searches,
        })
    }

    fn search(&mut self, ply: Ply, position: &Chess, lines: usize, stop: &dyn Fn() -> bool) -> Result<Search, String> {
        let legal = position.legal_moves().len();
        if legal == 0 {
            return Ok(Search { ply, scores: Vec::new(), best_target: None });
        }
        // The FEN is written from the position, so no text of a user's reaches the engine.
        let commands =
            format!("position fen {}\ngo {}", Fen::from_position(position, EnPassantMode::Legal), self.settings.limit);
        let mut heard = Lines::new(lines.min(legal));
        let answer = self.ask(&commands, "bestmove", stop, |line| {
            parse_info(line, position.turn()).into_iter().for_each(|info| heard.hear(info))
        })?;
        let best =
            answer.split_whitespace().nth(1).and_then(|word| word.parse::<UciMove>().ok()?.to_move(position).ok());
        let best = best.ok_or_else(|| format!("the engine's best move after ply {ply} is not legal"))?;
        if heard.complete.is_empty() && legal > 1 {
            return Err(format!("the engine gave no exact scores for {} lines after ply {ply}", lines.min(legal)));
        }
        let scored_best = heard.complete.first().and_then(|info| info.first_move?.to_move(position).ok());
        let scores = heard.complete.iter().filter_map(|info| info.score).collect();
        Ok(Search { ply, scores, best_target: Some(scored_best.unwrap_or(best).to().into()) })
    }
}

impl Drop for Engine {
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
