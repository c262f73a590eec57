//! Who is really calling. Some hosts also run the hooks installed for another.

use std::fs;

use memhtml_install::Environment;
use memhtml_install::hosts::{HOSTS, Host};
use serde_json::Value;

use super::Arguments;

pub struct Caller {
    pub host: &'static Host,
    /// Another hook of ours speaks for this chat.
    pub defers: bool,
}

pub fn identify(env: &Environment, arguments: &Arguments, payload: &Value) -> Caller {
    let named = arguments.host;
    // Only the agent in front knows who is talking, so one that it runs says and keeps nothing.
    let is_driven = HOSTS.iter().any(|host| {
        let marker = host.dialect.drives_with;
        host.id != named.id && marker.is_some_and(|name| env.var(name).is_some())
    });
    let borrowing = HOSTS.iter().find_map(|host| {
        let borrower = host.dialect.borrower.as_ref()?;
        let is_calling = borrower.from == named.id && (borrower.is_calling)(env, payload);
        is_calling.then_some((host, borrower))
    });
    let Some((host, borrower)) = borrowing else {
        return Caller {
            host: named,
            defers: is_driven,
        };
    };
    // Its own connection says what the user wants there. A project's may be untrusted and never
    // run, so that case is left to the record of each chat.
    let own_hooks = host.usual_folder(env).join(borrower.own_hooks);
    let is_connected = own_hooks.is_file()
        && fs::read_to_string(own_hooks)
            .is_ok_and(|text| text.contains(&format!(" hook session-start --host {}", host.id)));
    Caller {
        host,
        // Saving chats was chosen for the other host, not for this one.
        defers: is_driven || is_connected || !arguments.event.recalls(),
    }
}
