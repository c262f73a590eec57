//! What a variable, key, flag or word says about the value after it.

use std::ops::Range;

use crate::finding::Kind;
use crate::values::{self, is_among};

const LONGEST: usize = 100;
const PASSWORD_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "passwort",
    "psk",
    "rocommunity",
    "rwcommunity",
];
/// Before "pass", "key" or "code", these say that it lets someone in.
const GUARDED: &[&str] = &[
    "wifi", "fi", "wlan", "wpa", "db", "database", "admin", "root", "user", "login", "ssh", "ftp",
    "vpn", "smtp", "mail", "email", "mysql", "postgres", "redis", "router", "server", "staging",
    "prod", "sudo", "account", "my", "and",
];
const LOCKS: &[&str] = &[
    "door",
    "gate",
    "alarm",
    "garage",
    "safe",
    "lock",
    "lockbox",
    "keypad",
    "padlock",
    "building",
    "entrance",
    "voicemail",
    "locker",
    "copier",
];
/// Right before "code", these say that it lets someone in.
const CODE_USES: &[&str] = &[
    "unlock",
    "disarm",
    "entry",
    "access",
    "pin",
    "security",
    "recovery",
    "backup",
    "activation",
];
const CODE_WORDS: &[&str] = &[
    "pin",
    "passkey",
    "combination",
    "combo",
    "keypad",
    "lockbox",
    "padlock",
    "unlock",
];
/// Names of two words for what a person chooses or writes down, such as "seed phrase".
const PASSWORD_PAIRS: &[(&[&str], &[&str])] = &[
    (
        &["wifi", "fi", "wlan", "wpa", "shared", "preshared"],
        &["key"],
    ),
    (
        &[
            "seed", "recovery", "backup", "secret", "wallet", "pass", "mnemonic",
        ],
        &["phrase", "words"],
    ),
    (&["security", "secret"], &["answer"]),
    (&["community"], &["string"]),
];
/// "fa" is what is left of "2FA".
const SECOND_FACTORS: &[&str] = &["totp", "otp", "mfa", "fa", "authenticator"];
/// Before "token" or "secret", these rule out a lexer's, a theme's or a cluster's.
const ISSUED_FOR: &[&str] = &[
    "bot", "refresh", "session", "jwt", "bearer", "deploy", "webhook", "oauth", "shared",
];
const SECRET_ENDINGS: &[&str] = &[
    "secret",
    "token",
    "credential",
    "credentials",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "accountkey",
    "authkey",
];
const SECRET_KEYS: &[&str] = &[
    "api",
    "access",
    "secret",
    "private",
    "account",
    "auth",
    "signing",
    "encryption",
    "master",
    "license",
    "licence",
    "admin",
    "service",
    "app",
    "client",
    "role",
    "subscription",
    "recovery",
    "product",
    "activation",
];
const OTHER_KEYS: &[&str] = &[
    "public",
    "pub",
    "publishable",
    "primary",
    "foreign",
    "sort",
    "partition",
    "cache",
    "idempotency",
    "object",
    "host",
    "gpg",
    "pgp",
    "ssh",
    "issue",
    "project",
    "row",
    "s",
];
const OTHER_TOKENS: &[&str] = &[
    "page",
    "next",
    "continuation",
    "cursor",
    "design",
    "eos",
    "bos",
    "pad",
    "stop",
    "cancellation",
    "existing",
];
/// After a secret word, these make the name that of something about the secret.
const ASPECTS: &[&str] = &[
    "file",
    "path",
    "dir",
    "url",
    "uri",
    "endpoint",
    "host",
    "id",
    "name",
    "arn",
    "ref",
    "env",
    "var",
    "type",
    "kind",
    "format",
    "prefix",
    "header",
    "field",
    "length",
    "len",
    "size",
    "min",
    "max",
    "limit",
    "count",
    "budget",
    "usage",
    "ttl",
    "expiry",
    "expires",
    "expiration",
    "lifetime",
    "timeout",
    "age",
    "days",
    "seconds",
    "hash",
    "hasher",
    "digest",
    "fingerprint",
    "algorithm",
    "policy",
    "reset",
    "rotation",
    "version",
    "store",
    "storage",
    "manager",
    "provider",
    "helper",
    "backend",
    "command",
    "cmd",
    "enabled",
    "required",
    "authentication",
    "encryption",
    "method",
    "mode",
    "stdin",
    "scope",
    "issuer",
    "audience",
    "user",
    "username",
    "regex",
    "pattern",
    "label",
    "prompt",
    "scanning",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Password,
    /// `pass` or `pwd` alone, which have other meanings.
    MaybePassword,
    /// A PIN or a door's code, which is all digits. A chip's pin is not.
    Digits,
    Secret,
    /// A key that may as well be a cache's.
    MaybeSecret,
    /// `Authorization` or `Cookie`, whose value has spaces.
    Header,
}

pub struct Name<'a> {
    pub word: &'a str,
    pub span: Range<usize>,
    pub class: Class,
    /// The secret word is the last, and is not a bare `key`, `pass` or the like.
    pub is_telling: bool,
    /// It can only be a credential's, as "API token" and "door code" can, and "color token" cannot.
    pub is_qualified: bool,
}

impl Name<'_> {
    pub fn kind(&self) -> Kind {
        match self.class {
            Class::Password | Class::MaybePassword | Class::Digits => Kind::Password,
            _ => Kind::Secret,
        }
    }

    /// Whether `value` could be the key that this names. The vaguer the name, the less like words.
    pub fn fits_key(&self, value: &str, least: usize) -> bool {
        match self.is_qualified {
            true => values::is_like_key(value, least),
            false => values::is_made_by_machine(value, least),
        }
    }
}

fn is_part(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

pub fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text.as_bytes()[from..].iter().position(is_part)?;
    Some(
        start
            ..start
                + text.as_bytes()[start..]
                    .iter()
                    .take_while(|byte| is_part(byte))
                    .count(),
    )
}

/// The words of a name in any case style.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
        let mut pairs = rest.as_bytes().windows(2);
        let end = pairs.position(|pair| {
            !pair[1].is_ascii_alphabetic()
                || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
        });
        let (part, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
        rest = after;
        (!part.is_empty()).then_some(part)
    })
}

fn ends_with_any(part: &str, endings: &[&str]) -> bool {
    endings
        .iter()
        .any(|ending| part[part.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending))
}

/// As in "the code for the garage". `rest` follows the word "code".
fn is_for_a_lock(rest: &str) -> bool {
    let mut words = rest[..rest.floor_char_boundary(LONGEST)]
        .split([' ', ',', '.'])
        .skip(1);
    words
        .next()
        .is_some_and(|word| is_among(word, &["for", "to"]))
        && words.take(4).any(|word| is_among(word, LOCKS))
}

pub fn is_aspect(word: &str) -> bool {
    is_among(word, ASPECTS)
}

/// `None` for a word that says nothing of a secret.
pub fn read<'a>(text: &'a str, span: &Range<usize>) -> Option<Name<'a>> {
    let word = &text[span.start.max(span.end.saturating_sub(LONGEST))..span.end];
    let before = &text[..span.start];
    let is_joined = before.ends_with('.');
    // The word before counts too, as in "API key".
    let lead = before.strip_suffix([' ', '.']).unwrap_or_default();
    let letters = lead
        .bytes()
        .rev()
        .take(16)
        .take_while(u8::is_ascii_alphabetic)
        .count();
    let mut previous = &lead[lead.len() - letters..];
    let (mut class, mut is_telling, mut is_qualified) = (None, false, false);
    for (index, part) in parts(word).enumerate() {
        let is_bare = index == 0 && !is_joined;
        is_telling = false;
        let is_pair =
            |(first, last): &(&[&str], &[&str])| is_among(part, last) && is_among(previous, first);
        if ends_with_any(part, PASSWORD_ENDINGS) || PASSWORD_PAIRS.iter().any(is_pair) {
            (class, is_telling) = (Some(Class::Password), true);
        } else if is_among(part, &["code", "codes"])
            && (is_among(previous, LOCKS)
                || is_among(previous, CODE_USES)
                || is_for_a_lock(&text[span.end..]))
        {
            (class, is_qualified) = (Some(Class::Digits), true);
        } else if is_among(part, CODE_WORDS) {
            (class, is_qualified) = (
                Some(Class::Digits),
                part == "PIN" || is_among(part, &["passkey"]),
            );
        } else if is_among(part, &["seed", "key", "secret"]) && is_among(previous, SECOND_FACTORS) {
            (class, is_telling, is_qualified) = (Some(Class::Secret), true, true);
        } else if is_bare && is_among(part, &["pass"]) && !previous.is_empty() {
            // A compiler's pass and a ski pass are none.
            let is_guarded = is_among(previous, GUARDED) || is_among(previous, &["the", "with"]);
            class = is_guarded.then_some(Class::MaybePassword);
        } else if is_among(part, &["pass", "pwd", "pw"]) || ends_with_any(part, &["pwd"]) {
            let is_sure = !is_bare
                && !is_among(
                    previous,
                    &["proxy", "first", "second", "single", "render", "must"],
                );
            class = Some(if is_sure {
                Class::Password
            } else {
                Class::MaybePassword
            });
            is_telling = ends_with_any(part, &["pwd"]) || !is_bare && is_among(part, &["pass"]);
        } else if ends_with_any(part, SECRET_ENDINGS) {
            is_telling = true;
            is_qualified = !is_among(part, &["token", "secret", "credential", "credentials"])
                || is_among(previous, SECRET_KEYS)
                || is_among(previous, ISSUED_FOR);
            class = Some(Class::Secret).filter(|_| !is_among(previous, OTHER_TOKENS));
        } else if is_among(part, &["key"]) {
            is_telling = index > 0 || is_among(previous, SECRET_KEYS);
            if is_among(previous, SECRET_KEYS) {
                (class, is_qualified) = (Some(Class::Secret), true);
            } else if !is_among(previous, OTHER_KEYS) {
                class = class.or(Some(Class::MaybeSecret));
            }
        } else if is_among(part, &["authorization", "cookie"]) {
            (class, is_telling) = (Some(Class::Header), true);
        } else if is_among(part, &["auth", "pat", "sig", "jwt", "creds"]) {
            is_telling = is_among(part, &["sig"]);
            class = class.or(Some(Class::MaybeSecret));
        } else if class.is_some() && is_among(part, ASPECTS) {
            class = None;
        }
        previous = part;
    }
    let class = class.or(is_telling.then_some(Class::MaybeSecret))?;
    Some(Name {
        word,
        span: span.clone(),
        class,
        is_telling,
        is_qualified,
    })
}

/// Whether the name is that of a key or token that opens nothing, as in `cache_key`.
pub fn is_harmless(name: &Name) -> bool {
    let is_other = |part| is_among(part, OTHER_KEYS) || is_among(part, OTHER_TOKENS);
    name.class == Class::MaybeSecret
        && (parts(name.word).any(is_other) || ends_with_any(name.word, &["token"]))
}
