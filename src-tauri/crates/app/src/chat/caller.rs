//! Who is really calling. Some hosts also run the hooks installed for another.

use memhtml_base::Environment;
use memhtml_install::hosts::{GUESTS, HOSTS, Host};
use serde_json::Value;

/// The host that is running a hook installed for `named`.
pub fn identify(env: &Environment, named: &'static Host, payload: &Value) -> &'static Host {
    let borrows = |host: &&Host| {
        let borrower = host.dialect.borrower.as_ref();
        borrower.is_some_and(|borrower| {
            borrower.from == named.id && (borrower.is_calling)(env, payload)
        })
    };
    HOSTS.iter().chain(GUESTS).find(borrows).unwrap_or(named)
}

/// Another agent runs this one on someone's behalf.
pub fn is_driven(env: &Environment, named: &Host) -> bool {
    HOSTS.iter().any(|host| {
        let marker = host.dialect.drives_with;
        host.id != named.id && marker.is_some_and(|name| env.var(name).is_some())
    })
}
