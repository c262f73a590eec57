//! One program: with no arguments the window, otherwise the hook, a server or the command line.

mod cli;
mod mcp;
mod process;
mod store_setup;

use std::ffi::OsString;
use std::process::ExitCode;

use store_setup::create_store;

fn main() -> ExitCode {
    let mut arguments = std::env::args_os();
    let env = process::environment(arguments.next());
    let arguments: Vec<OsString> = arguments.collect();
    cli::run(env, arguments)
}
