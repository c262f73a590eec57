//! A child process with a deadline, which is ended on every path together with what it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// More than any probe prints; the rest of a runaway child's output is not read.
const MAX_OUTPUT: u64 = 4 << 20;

pub(crate) struct Running {
    child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
    deadline: Instant,
}

pub(crate) struct Finished {
    /// `None` when it was still running at the deadline.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
}

impl Running {
    pub fn start(mut command: Command, input: &str, limit: Duration) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        if let Some(stdin) = &mut child.stdin {
            // A child that has already gone shows that in its status.
            _ = stdin.write_all(input.as_bytes());
        }
        let (stdout, stderr) = (lines(child.stdout.take()), lines(child.stderr.take()));
        Ok(Self {
            child,
            stdout,
            stderr,
            deadline: Instant::now() + limit,
        })
    }

    /// `None` at the end of the output, or at the deadline.
    pub fn next_line(&self) -> Option<String> {
        self.receive(&self.stdout)
    }

    /// Closes its input and waits for it.
    pub fn finish(mut self) -> Finished {
        drop(self.child.stdin.take());
        let rest = |stream| {
            std::iter::from_fn(|| self.receive(stream))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let (stdout, stderr) = (rest(&self.stdout), rest(&self.stderr));
        let status = loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < self.deadline => {
                    std::thread::sleep(Duration::from_millis(2))
                }
                waited => break waited.ok().flatten(),
            }
        };
        Finished {
            status,
            stdout,
            stderr,
        }
    }

    fn receive(&self, stream: &Receiver<String>) -> Option<String> {
        stream
            .recv_timeout(self.deadline.saturating_duration_since(Instant::now()))
            .ok()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn lines(stream: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    if let Some(stream) = stream {
        std::thread::spawn(move || {
            let mut lines = BufReader::new(stream.take(MAX_OUTPUT))
                .split(b'\n')
                .map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
    }
    receiver
}
