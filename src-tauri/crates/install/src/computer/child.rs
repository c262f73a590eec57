//! A child process with a deadline, which is ended on every path together with what it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// More than any probe prints; the rest of a runaway child's output is not read.
const MAX_OUTPUT: u64 = 4 << 20;

pub(crate) struct Running {
    child: Box<dyn ChildWrapper>,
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
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            use process_wrap::std::{CreationFlags, JobObject};
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command
                .wrap(CreationFlags(CREATE_NO_WINDOW))
                .wrap(JobObject);
        }
        let mut child = command.spawn()?;
        if let Some(stdin) = child.stdin() {
            // A child that has already gone shows that in its status.
            _ = stdin.write_all(input.as_bytes());
        }
        let (stdout, stderr) = (lines(child.stdout().take()), lines(child.stderr().take()));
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
        drop(self.child.stdin().take());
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
        // Ending the group fails once it is empty, and the child may have left it.
        _ = self.child.start_kill();
        _ = self.child.inner_mut().kill();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_child_started_is_ended_with_it() {
        let [shell, flag, script] = match cfg!(windows) {
            true => ["cmd", "/C", "set /p go= & cmd /K echo started"],
            false => ["sh", "-c", "read go; (echo started; cat); exit"],
        };
        let mut command = Command::new(shell);
        command.args([flag, script]);
        let mut running = Running::start(command, "go\n", Duration::from_secs(60)).unwrap();
        assert_eq!(running.next_line().unwrap().trim(), "started");

        // The grandchild waits for this input, and keeps the output open for as long as it lives.
        let _input = running.child.stdin().take();
        let output = std::mem::replace(&mut running.stdout, mpsc::channel().1);
        drop(running);
        let ended = std::iter::repeat_with(|| output.recv_timeout(Duration::from_secs(30)))
            .find_map(Result::err);
        assert_eq!(ended, Some(mpsc::RecvTimeoutError::Disconnected));
    }
}
