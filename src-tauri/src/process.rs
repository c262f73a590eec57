//! The one place that reads this process's environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use memhtml_base::{Environment, Os, log, paths};

/// `None` when there is no home folder to be found.
pub fn environment(invoked_as: Option<OsString>) -> Option<Environment> {
    let vars: BTreeMap<String, String> = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .map(|(name, value)| {
            (
                if cfg!(windows) {
                    name.to_uppercase()
                } else {
                    name
                },
                value,
            )
        })
        .collect();
    // The hosts go by USERPROFILE on Windows, which `dirs` ignores.
    let profile = vars
        .get("USERPROFILE")
        .filter(|path| cfg!(windows) && !path.is_empty());
    let home = profile.map(PathBuf::from).or_else(dirs::home_dir)?;
    let cwd = std::env::current_dir().unwrap_or_else(|_| home.clone());
    let invoked_as = PathBuf::from(invoked_as.unwrap_or_default());
    Some(Environment {
        os: Os::CURRENT,
        home: paths::real(&cwd.join(home)),
        cwd,
        executable: std::env::current_exe().unwrap_or_else(|_| invoked_as.clone()),
        invoked_as,
        vars,
        clock: jiff::Timestamp::now,
    })
}

/// Has the place of each panic logged before it is reported.
pub fn log_panics(env: &Environment) {
    let (env, report) = (env.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        log::panicked(&env, panic.location());
        report(panic);
    }));
}
