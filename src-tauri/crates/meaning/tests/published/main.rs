//! Tests that need the published models. `scripts/test-encoder` fetches those and runs these.

mod format_1;
mod reference;

use std::path::{Path, PathBuf};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn published(tool: &str) -> Outcome<PathBuf> {
    Ok(Path::new(&std::env::var("MEMHTML_TEST_TOOLS")?).join(tool))
}
