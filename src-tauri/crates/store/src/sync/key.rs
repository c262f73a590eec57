//! The shared folder's key, and the code that a person types to get it.
//!
//! Files are encrypted with age to one identity, which lies in the folder under the code as its
//! passphrase. The identity's recipient is written nowhere, so a file that opens was written by
//! someone who has the key.

use std::io::{self, BufRead, Read, Write};

use age::secrecy::ExposeSecret;
use age::stream::{StreamReader, StreamWriter};
use age::{DecryptError, Decryptor, Encryptor, pq, scrypt};
use memhtml_base::digest::sha256;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 100 random bits.
const CODE_LENGTH: usize = 20;
/// scrypt's work, as a power of two. The code's length is what stops guessing.
const WORK_FACTOR: u8 = 15;
const MAX_WORK_FACTOR: u8 = 18;
const LABEL_DIGITS: usize = 16;

/// It has no `Debug`, so that it reaches no log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Key {
    code: String,
    identity: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    /// `None` in a folder that an earlier release set up, until it is encrypted.
    pub current: Option<Key>,
    /// They tell our own older files from a stranger's.
    pub former: Vec<Key>,
}

impl Keys {
    pub fn change_to(&mut self, key: Key) {
        self.former.extend(self.current.take());
        self.former.retain(|old| *old != key);
        self.current = Some(key);
    }

    /// The current one first.
    pub(super) fn all(&self) -> impl Iterator<Item = &Key> {
        self.current.iter().chain(&self.former)
    }

    /// The current key's label. That of plain files is empty.
    pub(super) fn label(&self) -> String {
        self.current.as_ref().map(Key::label).unwrap_or_default()
    }
}

impl Key {
    /// The length of what `wrapped` gives. A file of another length is cut.
    pub(super) const FILE_BYTES: u64 = 260;

    pub fn generate() -> Result<Self> {
        let mut random = [0; CODE_LENGTH];
        getrandom::fill(&mut random).map_err(|cause| {
            let message = format!("The system gave no random number: {cause}.");
            Error::new(ErrorKind::Unknown, message)
        })?;
        let letters = random.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
        Ok(Self {
            code: grouped(&letters),
            identity: pq::Identity::generate().to_string().expose_secret().into(),
        })
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// Names the key in file names, and tells nothing of it.
    pub(super) fn label(&self) -> String {
        sha256(&self.identity)[..LABEL_DIGITS].into()
    }

    /// The content of the key's file.
    pub(super) fn wrapped(&self) -> io::Result<Vec<u8>> {
        let mut recipient = scrypt::Recipient::new(self.code.as_str().into());
        recipient.set_work_factor(WORK_FACTOR);
        let text = format!("{}\n", self.identity);
        age::encrypt(&recipient, text.as_bytes()).map_err(io::Error::other)
    }

    /// `None` unless `code`, as `read_code` gives it, opens the file.
    pub(super) fn unwrapped(file: &[u8], code: &str) -> Option<Self> {
        let mut identity = scrypt::Identity::new(code.into());
        identity.set_max_work_factor(MAX_WORK_FACTOR);
        let text = String::from_utf8(age::decrypt(&identity, file).ok()?).ok()?;
        Some(Self {
            code: code.into(),
            identity: text.trim().into(),
        })
    }

    pub(super) fn sealing<W: Write>(&self, target: W) -> io::Result<StreamWriter<W>> {
        let recipient = self.parsed()?.to_public();
        Encryptor::with_recipients(std::iter::once(&recipient as _))
            .map_err(io::Error::other)?
            .wrap_output(target)
    }

    pub(super) fn seal(&self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        age::encrypt(&self.parsed()?.to_public(), bytes).map_err(io::Error::other)
    }

    /// `None` if it was not written with this key. Reading fails where it was changed or cut.
    pub(super) fn opening<R: BufRead>(&self, source: R) -> io::Result<Option<StreamReader<R>>> {
        let identity = self.parsed()?;
        let opened = Decryptor::new_buffered(source)
            .and_then(|file| file.decrypt(std::iter::once(&identity as _)));
        match opened {
            Err(DecryptError::Io(error)) if error.raw_os_error().is_some() => Err(error),
            other => Ok(other.ok()),
        }
    }

    pub(super) fn open(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut plain = Vec::new();
        self.opening(bytes).ok()??.read_to_end(&mut plain).ok()?;
        Some(plain)
    }

    fn parsed(&self) -> io::Result<pq::Identity> {
        let damaged = |_| io::Error::other("this computer's copy of the key is damaged");
        self.identity.parse().map_err(damaged)
    }
}

/// The code as it was shown, whatever the case, spaces and dashes in which it was typed.
pub(super) fn read_code(typed: &str) -> Result<String> {
    let letters: Vec<char> = typed
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .map(|letter| match letter.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        })
        .collect();
    if letters.len() == CODE_LENGTH {
        return Ok(grouped(&letters));
    }
    let message = format!(
        "A code has {CODE_LENGTH} letters and digits, and this one has {}. Nothing was changed.",
        letters.len()
    );
    Err(where_the_code_is(Error::invalid(message)))
}

pub(super) fn where_the_code_is(error: Error) -> Error {
    error
        .terminal_hint("On a computer that syncs there, Settings shows the code.")
        .terminal_hint(
            "There, `memhtml sync --show-code`. Here, `memhtml sync --folder DIR --code CODE`.",
        )
}

fn grouped(letters: &[char]) -> String {
    let groups: Vec<_> = letters.chunks(4).map(String::from_iter).collect();
    groups.join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        let shown = "01AB-CDEF-GHJK-MNPQ-RSTV";
        for typed in [
            shown,
            " olab cdef ghjk mnpq rstv\n",
            "“OIAB–CDEF–GHJK–MNPQ–RSTV”",
        ] {
            assert_eq!(read_code(typed).unwrap(), shown);
        }
        assert!(read_code("01AB").unwrap_err().message.contains("has 4"));
    }

    #[test]
    fn only_the_code_gives_the_key_and_only_the_key_opens_a_file() {
        let [key, other] = [(); 2].map(|()| Key::generate().unwrap());
        let wrapped = key.wrapped().unwrap();
        assert_eq!(wrapped.len() as u64, Key::FILE_BYTES);
        assert!(Key::unwrapped(&wrapped, key.code()) == Some(key.clone()));
        assert!(Key::unwrapped(&wrapped, other.code()).is_none());
        let sealed = key.seal(b"heron").unwrap();
        assert_eq!(key.open(&sealed).unwrap(), b"heron");
        assert_eq!(other.open(&sealed), None);
        assert_eq!(key.open(&sealed[..sealed.len() - 1]), None);
    }
}
