//! The command line: parse, run one command, print its reply.

mod arguments;
mod background;
mod backup;
mod check;
mod hook_usage;
mod import;
mod integrations;
mod manifest;
mod memory;
mod meter;
mod model;
mod output;
mod projects;
mod purge;
mod recall_control;
mod reply;
mod serve;
mod settings;
mod sync;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use memhtml_app::memories;
use memhtml_base::{Environment, ErrorKind};
use memhtml_install::Settings;
use output::Output;
pub use reply::{Failure, Reply};

/// Long-term memory for AI tools. With no arguments, opens the window.
#[derive(Parser)]
#[command(
    name = "memhtml",
    bin_name = "memhtml",
    version = memhtml_base::release::version(),
    args_override_self = true
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The memory folder [default: MEMHTML_ROOT, else the one chosen in the window, else ~/memhtml]
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        help_heading = "Global options"
    )]
    repo: Option<PathBuf>,
    /// Print the JSON envelope, even at a terminal
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Print the envelope on one line, without null members
    #[arg(long, global = true, help_heading = "Global options")]
    dense: bool,
    /// For a model in a shell: keep to the working folder's project, as the installed server does
    #[arg(long, global = true, help_heading = "Global options")]
    for_chat: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Connect, check and disconnect AI tools
    #[command(subcommand)]
    Integrations(integrations::IntegrationsCommand),
    #[command(flatten)]
    Memory(memory::MemoryCommand),
    /// Add what other tools remember, or what a file holds
    Import(import::ImportCommand),
    /// Delete a memory for good, with its earlier versions and its history
    Purge(purge::PurgeCommand),
    /// Keep the same memories on several computers
    Sync(sync::SyncCommand),
    /// Move, back up, restore or export the memory folder
    #[command(subcommand)]
    Folder(backup::FolderCommand),
    #[command(flatten)]
    RecallControl(recall_control::RecallControlCommand),
    /// Answer an AI tool's hook, reading its JSON from stdin. Always exits 0
    Hook(hook_usage::HookUsage),
    /// Say which memories belong to which project
    #[command(subcommand)]
    Projects(projects::ProjectsCommand),
    /// List and answer what memhtml is unsure of
    #[command(subcommand)]
    Check(check::CheckCommand),
    /// Run a server for AI tools
    #[command(subcommand)]
    Serve(serve::ServeCommand),
    /// Install, check or remove the language model that recall by meaning needs
    #[command(subcommand)]
    Model(model::ModelCommand),
    /// Show or change what the window remembers
    Settings(settings::SettingsCommand),
    #[command(hide = true)]
    Background(background::BackgroundCommand),
    /// Describe every command, flag and error code
    Manifest,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub struct Context {
    pub env: Environment,
    pub store: PathBuf,
    pub repo_was_given: bool,
    /// A person is looking at stdout.
    pub terminal: bool,
}

pub fn run(env: Option<Environment>, arguments: Vec<OsString>) -> ExitCode {
    let arguments = arguments::without_script(env.as_ref(), arguments);
    let arguments = arguments::normalize(Cli::command, arguments);
    let output = Output::for_arguments(&arguments);
    output.print(
        match Cli::try_parse_from(std::iter::once("memhtml".into()).chain(arguments)) {
            Ok(cli) => dispatch(cli, env, &output),
            Err(error) => arguments::explain(&Cli::command(), &error),
        },
    )
}

fn dispatch(cli: Cli, env: Option<Environment>, output: &Output) -> Result<Reply, Failure> {
    let context = || Context::new(with_home(env.clone())?, cli.repo.clone(), output.terminal);
    match cli.command {
        ref command
            if cli.for_chat && !matches!(command, Command::Memory(_) | Command::Manifest) =>
        {
            Err(Failure::new(
                ErrorKind::InvalidFlag,
                "That command is for the user to run, not for a chat.",
            ))
        }
        Command::Check(command) => check::run(command, &context()?),
        Command::Integrations(command) => integrations::run(command, &context()?),
        Command::Memory(command) => memory::run(command, &context()?, cli.for_chat),
        Command::Sync(command) => command.run(&context()?),
        Command::Purge(command) => command.run(&context()?),
        Command::Import(command) => command.run(&context()?),
        Command::Folder(command) => command.run(&context()?),
        Command::RecallControl(command) => recall_control::run(command, &context()?),
        // `main` runs the hook before any of this, so that no mistake can change its status.
        Command::Hook(_) => Ok(Reply::silent()),
        Command::Projects(command) => projects::run(command, &context()?),
        Command::Serve(command) => serve::run(command, &context()?),
        // These two must run while the settings are damaged.
        Command::Model(command) => {
            let env = with_home(env.clone())?;
            let (settings, _) = Settings::load_or_salvage(&env);
            let store = memories::pick_with(&env, &settings, cli.repo.as_deref(), Some(&env.cwd));
            command.run(&Context::new(env, Some(store), output.terminal)?)
        }
        Command::Settings(command) => command.run(&with_home(env.clone())?),
        Command::Background(command) => command.run(&context()?),
        Command::Manifest => Ok(Reply::new(
            manifest::TYPE,
            manifest::describe(&Cli::command()),
        )),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "memhtml", &mut script);
            Ok(Reply::plain(String::from_utf8_lossy(&script).into()))
        }
    }
}

fn with_home(env: Option<Environment>) -> Result<Environment, Failure> {
    env.ok_or_else(|| {
        Failure::new(ErrorKind::Storage, "There is no home folder.").suggest("Set HOME.")
    })
}

impl Context {
    fn new(env: Environment, repo: Option<PathBuf>, terminal: bool) -> Result<Self, Failure> {
        let store = memories::pick(&env, repo.as_deref(), Some(&env.cwd))?;
        Ok(Self {
            env,
            store,
            repo_was_given: repo.is_some(),
            terminal,
        })
    }
}
