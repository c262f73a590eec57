//! Credentials in other languages than English. Their grammars differ, so the rule is a loose one:
//! a value soon after the word for it, in the same sentence.

use crate::finding::{Finding, Kind};
use crate::values::{self, Value, is_among};

/// Stems, in lower case.
const PASSWORDS: &[&str] = &[
    "passwort",
    "passwört",
    "kennwort",
    "kennwört",
    "mot de passe",
    "mots de passe",
    "mdp",
    "contraseña",
    "contrasena",
    "contrasenya",
    "clave",
    "senha",
    "palavra-passe",
    "parola",
    "wachtwoord",
    "lösenord",
    "passord",
    "adgangskode",
    "kodeord",
    "salasana",
    "hasło",
    "hasła",
    "haslo",
    "heslo",
    "jelszó",
    "lozinka",
    "şifre",
    "kata sandi",
    "mật khẩu",
    "пароль",
    "пароли",
    "паролі",
    "парола",
    "κωδικός",
    "密码",
    "密碼",
    "口令",
    "パスワード",
    "暗証番号",
    "비밀번호",
    "비번",
    "암호는",
    "كلمة المرور",
    "كلمة السر",
    "رمز عبور",
    "סיסמה",
    "סיסמא",
    "पासवर्ड",
    "পাসওয়ার্ড",
    "รหัสผ่าน",
    "geheimzahl",
    "türcode",
    "zugangscode",
    "digicode",
    "code d'entrée",
    "code de l'immeuble",
    "code de la porte",
    "code du portail",
    "código de acceso",
    "código de la puerta",
    "codice di accesso",
    "portkod",
    "dörrkod",
    "deurcode",
    "pincode",
    "pinkod",
    "пин-код",
];
const KEYS: &[&str] = &[
    "schlüssel",
    "clé",
    "jeton",
    "chave",
    "chiave",
    "sleutel",
    "nyckel",
    "klucz",
    "anahtar",
    "ключ",
    "токен",
    "密钥",
    "金鑰",
    "令牌",
    "apiキー",
    "トークン",
    "토큰",
];
/// What stands between the word and its value.
const LINKS: &[&str] = &[
    "ist",
    "lautet",
    "est",
    "es",
    "é",
    "è",
    "is",
    "är",
    "er",
    "on",
    "to",
    "je",
    "jest",
    "este",
    "adalah",
    "là",
    "это",
    "είναι",
    "هي",
    "هو",
    "היא",
];
const ATTACHED_LINKS: &[char] = &[
    ':', '：', '=', '—', '–', '是', '为', '為', '成', 'は', '는', '은', 'อ',
];
const REACH: usize = 160;
const MAX_WORDS: usize = 10;

/// In lower case, with every character where it was.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let fold = |letter: char| {
        let lower = letter.to_lowercase().next();
        lower
            .filter(|lower| lower.len_utf8() == letter.len_utf8())
            .unwrap_or(letter)
    };
    text.chars().map(fold).collect()
}

fn stems(text: &str) -> impl Iterator<Item = (&'static str, Kind)> {
    let passwords = PASSWORDS.iter().map(|stem| (*stem, Kind::Password));
    let all = passwords.chain(KEYS.iter().map(|stem| (*stem, Kind::Secret)));
    let is_ascii = text.is_ascii();
    all.filter(move |(stem, _)| (!is_ascii || stem.is_ascii()) && text.contains(stem))
}

/// What a heading that ends in such a word stands over.
pub fn label(text: &str) -> Option<Kind> {
    let lower = folded(text);
    let ends_it = |stem: &str| {
        lower
            .rsplit(stem)
            .next()
            .is_some_and(|ending| ending.chars().count() <= 2)
    };
    stems(&lower)
        .find(|(stem, _)| ends_it(stem))
        .map(|(_, kind)| kind)
}

pub fn find(text: &str, found: &mut Vec<Finding>) {
    let lower = folded(text);
    for (stem, kind) in stems(&lower) {
        for (at, _) in lower.match_indices(stem) {
            // A short one is also a part of other words, as in "enclave".
            let end = at + stem.len();
            let is_inside = stem.len() <= 6
                && stem.starts_with(|first: char| first.is_ascii())
                && (lower[..at].ends_with(|last: char| last.is_ascii_alphanumeric())
                    || lower[end..]
                        .trim_start_matches('s')
                        .starts_with(|next: char| next.is_ascii_alphanumeric()));
            // With a digit right after it, the word is itself a value or a name.
            let is_value = stem.ends_with(char::is_lowercase)
                && lower[end..].starts_with(|next: char| next.is_ascii_digit());
            found.extend(
                (!is_inside && !is_value)
                    .then(|| after(text, end, kind))
                    .flatten(),
            );
        }
    }
    // Many languages borrow the English word, and keep their own verb.
    let borrowed = lower.match_indices("password").filter(|_| !text.is_ascii());
    for (at, stem) in borrowed.chain(
        text.match_indices("PIN")
            .filter(|(at, _)| is_alone(text, *at..at + 3)),
    ) {
        let end = at + stem.len();
        let sentence = text[end..text.floor_char_boundary(end + REACH)]
            .split(['.', '\n'])
            .next();
        let has_verb = |rest: &str| {
            rest.contains(['è', 'é', '是', 'は', '는'])
                || rest
                    .split(' ')
                    .any(|word| ["ist", "lautet", "est", "es", "är", "er"].contains(&word))
        };
        if sentence.is_some_and(has_verb) {
            // A chip's pin is no number.
            let fits = |one: &Finding| stem != "PIN" || values::is_pin(&text[one.span.clone()]);
            found.extend(after(text, end, Kind::Password).filter(fits));
        }
    }
}

fn is_alone(text: &str, word: std::ops::Range<usize>) -> bool {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    !text[..word.start].ends_with(is_part) && !text[word.end..].starts_with(is_part)
}

/// A lock's few digits, as in "7059", "3718*" or "47B19". A year or an amount is none.
fn is_code(value: &Value) -> bool {
    let code = value.sample.trim_matches(['#', '*']);
    let digits = code.bytes().filter(u8::is_ascii_digit).count();
    (4..=6).contains(&code.len())
        && digits + 1 >= code.len()
        && code
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
        && !values::is_year(code)
        && !value
            .after()
            .trim_start_matches(' ')
            .starts_with(|next: char| next.is_ascii_alphabetic())
}

/// Chinese, Japanese, Korean and Thai put no space after a value.
fn ends_value(next: char) -> bool {
    values::ends_word(next) || next >= '\u{e00}'
}

fn after(text: &str, from: usize, kind: Kind) -> Option<Finding> {
    let limit = text.floor_char_boundary(from + REACH);
    let mut at = from
        + text[from..limit]
            .chars()
            .take_while(|next| next.is_lowercase())
            .map(char::len_utf8)
            .sum::<usize>();
    let (mut is_linked, mut words) = (false, 0);
    while at < limit && words < MAX_WORDS {
        let next = text[at..].chars().next()?;
        if "\n。！？".contains(next) || text[at..].starts_with(". ") {
            return None;
        }
        let value = Value::at(text, at, ends_value);
        // In "l'ordinateur" it opens no quotation.
        let is_apostrophe =
            next == '\'' && text[..at].ends_with(|last: char| last.is_ascii_alphabetic());
        if ATTACHED_LINKS.contains(&next) || value.sample.is_empty() || is_apostrophe {
            if ATTACHED_LINKS.contains(&next) || next.is_alphabetic() {
                is_linked = ATTACHED_LINKS.contains(&next);
            }
            at += next.len_utf8();
            continue;
        }
        if !value.is_present() {
            return None;
        }
        let sample = value.sample;
        let is_number = sample.len() >= 6 && sample.bytes().all(|byte| byte.is_ascii_digit())
            || is_code(&value);
        let is_assigned = words == 0
            && text[from..at].contains([':', '：', '='])
            && sample.len() >= 6
            && sample.is_ascii()
            && !sample.contains(['_', '.'])
            && !values::is_stand_in(sample)
            && (value.after().is_empty() || value.after().starts_with(['\r', '\n']));
        let is_credential = match kind {
            Kind::Password if is_linked => {
                values::is_like_password(sample) || is_number || is_assigned
            }
            Kind::Password if words == 0 => values::is_like_password(sample),
            Kind::Password => values::is_unmistakable(sample),
            _ => {
                let is_said_of_an_api =
                    || text[text.floor_char_boundary(from.saturating_sub(20))..at].contains("API");
                is_linked
                    && values::is_made_by_machine(sample, 16)
                    && (!values::is_hex(sample) || is_said_of_an_api())
            }
        };
        if is_credential {
            return Some(value.found(kind));
        }
        is_linked = is_among(sample, LINKS) || sample == "-";
        words += 1;
        at = value.start() + sample.len();
    }
    None
}
