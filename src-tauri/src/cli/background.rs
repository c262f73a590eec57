//! `memhtml background`: how the program starts its own detached work. Not for users.

use clap::Args;
use memhtml_app::jobs::Job;

use super::{Context, Failure, Reply};

#[derive(Args)]
pub struct BackgroundCommand {
    #[arg(value_parser = job_named)]
    job: Job,
}

fn job_named(name: &str) -> Result<Job, &'static str> {
    let known = Job::ALL.into_iter().find(|job| job.name() == name);
    known.ok_or("there is no such job")
}

impl BackgroundCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        self.job.run(&context.env, &context.store)?;
        Ok(Reply::silent())
    }
}
