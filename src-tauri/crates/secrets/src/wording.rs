//! Whether a value is made of words, as the names in programs are and machine-made secrets are not.

use crate::values::is_among;

const SHORT_WORDS: &[&str] = &[
    "a", "v", "x", "id", "db", "to", "of", "on", "in", "is", "by", "at", "my", "no", "up", "ui",
    "ci", "eu", "us", "io", "js", "ms", "qa", "tls", "ssl", "sql", "cdn", "dns", "jwt", "http",
    "html", "css", "pwd", "cfg", "btn", "msg", "src",
];
const MAX_NUMBERS: usize = 2;

/// As in `enableNewFlowV2`, `postgres-creds-v2` or `15Jan2027`, but not `S3cret` or `x7Kp2mQ9`.
pub fn is_worded(value: &str) -> bool {
    let (mut rest, mut numbers) = (value.as_bytes(), 0);
    while let Some(first) = rest.first() {
        let run = |from: usize, is_in: fn(&u8) -> bool| {
            from + rest[from..].iter().take_while(|byte| is_in(byte)).count()
        };
        let length = match first {
            b'-' | b'_' | b'.' | b':' => 1,
            b'0'..=b'9' => run(0, u8::is_ascii_digit),
            b'a'..=b'z' => run(0, u8::is_ascii_lowercase),
            b'A'..=b'Z' => match run(0, u8::is_ascii_uppercase) {
                1 => run(1, u8::is_ascii_lowercase),
                // The last capital starts the next word, as in `HTTPServer`.
                capitals if rest.get(capitals).is_some_and(u8::is_ascii_lowercase) => capitals - 1,
                capitals => capitals,
            },
            _ => return false,
        };
        let (piece, after) = rest.split_at(length);
        numbers += usize::from(first.is_ascii_digit());
        let is_inside_a_word =
            first.is_ascii_digit() && after.first().is_some_and(u8::is_ascii_lowercase);
        if is_inside_a_word
            || numbers > MAX_NUMBERS
            || first.is_ascii_alphabetic() && !is_word(piece)
        {
            return false;
        }
        rest = after;
    }
    true
}

fn is_word(letters: &[u8]) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy".contains(&letter.to_ascii_lowercase());
    let is_sayable =
        letters.iter().any(is_vowel) && letters.split(is_vowel).all(|run| run.len() <= 4);
    (3..=20).contains(&letters.len()) && is_sayable
        || str::from_utf8(letters).is_ok_and(|word| is_among(word, SHORT_WORDS))
}
