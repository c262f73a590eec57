//! Trae. We do not connect it, but it can import Claude Code's hooks.

use crate::host::dialect::{self, PASCAL_CASE_EVENTS};
use crate::host::spec::{Folder, Host};
use crate::host::{Borrower, Dialect, Keeps, Payload};

pub(super) const HOST: Host = Host {
    id: "trae",
    name: "Trae",
    folder: Folder::Home(".trae"),
    project: Ok(".trae"),
    dialect: Dialect {
        events: PASCAL_CASE_EVENTS,
        read: |value| Payload {
            other_folders: dialect::other_roots(&value["workspace_roots"]),
            ..dialect::common(value)
        },
        render: dialect::pascal_case_json,
        keeps: Keeps::ForAWhile,
        borrower: Some(Borrower {
            from: "claude",
            // Claude Code always names a transcript, also where it has inherited the variable.
            is_calling: |env, payload| {
                env.var(PROJECT_VARIABLE).is_some() && payload["transcript_path"].is_null()
            },
            own_hooks: "hooks.json",
        }),
        folder_variable: Some(PROJECT_VARIABLE),
        ..Dialect::COMMON
    },
    ..Host::USUAL
};

const PROJECT_VARIABLE: &str = "TRAE_PROJECT_DIR";
