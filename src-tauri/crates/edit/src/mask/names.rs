//! What a key, variable or flag says about its value.

/// Our own variable and markers, which the preview must show.
pub fn is_ours(name: &str) -> bool {
    matches!(
        name,
        "MEMHTML_ROOT" | "MEMHTML_HOST" | "MEMHTML_FOLDER" | "MEMHTML"
    )
}

/// Whether any value inside may be a secret, whatever its own name.
pub fn holds_secrets(name: &str) -> bool {
    any_word(
        name,
        &[
            "env",
            "envs",
            "environment",
            "header",
            "headers",
            "vars",
            "variables",
        ],
        &[],
    )
}

pub fn is_secret(name: &str) -> bool {
    let words = [
        "key", "keys", "auth", "oauth", "pass", "pwd", "pw", "pat", "dsn", "jwt", "sig", "pin",
        "otp", "creds",
    ];
    let endings = [
        "token",
        "secret",
        "secrets",
        "password",
        "passwords",
        "passwd",
        "passphrase",
        "passcode",
        "apikey",
        "accesskey",
        "secretkey",
        "privatekey",
        "authkey",
        "authorization",
        "credential",
        "credentials",
        "cookie",
        "cookies",
        "bearer",
        "signature",
        "webhook",
        "connection",
    ];
    any_word(name, &words, &endings)
}

/// `max_tokens` is a count, but `tokens` may be a list of secrets.
pub fn is_secret_unless_number(name: &str) -> bool {
    any_word(name, &["tokens"], &[])
}

/// Whether the next argument is a secret.
pub fn is_secret_flag(flag: &str) -> bool {
    flag.starts_with('-')
        && !flag.contains(['=', ' '])
        && (matches!(flag, "-H" | "-k") || is_secret(flag) || holds_secrets(flag))
}

/// Whether one of the name's words, in any case style, is among `words` or has one of `endings`.
fn any_word(name: &str, words: &[&str], endings: &[&str]) -> bool {
    let bytes = name.as_bytes();
    let matches = |word: &[u8]| {
        let has_ending = |ending: &&str| {
            word[word.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
        };
        words
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
            || endings.iter().any(has_ending)
    };
    let mut runs = bytes.split(|byte| !byte.is_ascii_alphabetic());
    runs.any(|run| {
        run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()))
            .any(matches)
    })
}
