//! The AI tools that we can connect. Each is one declaration.

mod another;
mod antigravity;
mod anythingllm;
mod claude;
mod claude_desktop;
mod cline;
mod codex;
mod copilot;
mod cursor;
mod droid;
mod gemini;
mod goose;
mod hermes;
mod jan;
mod junie;
mod kilo;
mod kimi;
mod kiro;
mod lmstudio;
mod openclaw;
mod opencode;
mod pi;
mod qwen;
#[cfg(test)]
mod tests;
mod trae;
mod warp;
mod windsurf;
mod zed;

pub use another::{ServerText, server_texts};

pub use crate::host::chats::{Form, Layout, Transcript};
pub use crate::host::text::guidance;
pub use crate::host::{
    ANY_HOST, Dialect, FOLDER_VARIABLE, HOST_VARIABLE, HookEvent, Host, Keeps, Message, Payload,
    ServerFolder, Site,
};

/// In the order in which they are listed and processed.
pub static HOSTS: &[Host] = &[
    claude::HOST,
    codex::HOST,
    cursor::HOST,
    opencode::HOST,
    hermes::HOST,
    openclaw::HOST,
    claude_desktop::HOST,
    gemini::HOST,
    copilot::HOST,
    antigravity::HOST,
    windsurf::HOST,
    cline::HOST,
    lmstudio::HOST,
    junie::HOST,
    kiro::HOST,
    kilo::HOST,
    zed::HOST,
    anythingllm::HOST,
    jan::HOST,
    warp::HOST,
    pi::HOST,
    goose::HOST,
    qwen::HOST,
    kimi::HOST,
    droid::HOST,
];

/// Tools that we do not connect, but that run the hooks installed for one that we do.
pub static GUESTS: &[Host] = &[trae::HOST];

pub fn find(id: &str) -> Option<&'static Host> {
    HOSTS.iter().find(|host| host.id == id)
}
