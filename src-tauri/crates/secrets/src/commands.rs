//! Credentials that follow `Bearer`, `IDENTIFIED BY`, `curl -u` or a client's `-p`.

use std::ops::Range;

use crate::finding::{Doubt, Finding, Kind};
use crate::values::{self, Value, ends_word};

/// How far back on its line a flag's program is looked for.
const REACH: usize = 300;

pub fn after(text: &str, word: &Range<usize>, doubt: Doubt) -> Option<Finding> {
    let written = &text[word.clone()];
    let next = || {
        let rest = text[word.end..].strip_prefix([' ', '\t', '='])?;
        Some(text.len() - rest.trim_start_matches([' ', '\t']).len())
    };
    if written.eq_ignore_ascii_case("bearer") {
        let value = Value::at(text, next()?, ends_word);
        let is_long = doubt == Doubt::Hide && value.sample.len() >= 12;
        let is_token = is_long || values::is_like_key(value.sample, 12);
        return (value.is_present() && is_token).then(|| value.found(Kind::Secret));
    }
    if written.eq_ignore_ascii_case("identified") {
        let by = text
            .get(word.end..word.end + 4)
            .filter(|by| by.eq_ignore_ascii_case(" by "))?;
        let value = Value::at(text, word.end + by.len(), ends_word);
        let is_sql = value.is_literal()
            && (written == "IDENTIFIED" || values::is_like_password(value.sample));
        return (is_sql && !values::is_stand_in(value.sample)).then(|| value.found(Kind::Password));
    }
    if !written.starts_with('-') {
        return None;
    }
    let from = text.ceil_char_boundary(word.start.saturating_sub(REACH));
    let runs = |programs: &[&str]| {
        let before = &text[from..word.start];
        let line = before
            .rsplit(['\n', '|', ';', '&'])
            .next()
            .unwrap_or(before);
        programs.iter().any(|program| line.contains(program))
    };
    let at = match written {
        "-u" | "--user" => {
            let login = Value::at(text, next()?, ends_word);
            let user = login.sample.split(':').next()?;
            let at = login.start() + user.len() + 1;
            text[at - 1..].strip_prefix(':')?;
            let password = Value::at(text, at, ends_word).sample;
            // `docker run -u 1000:1000` names a group.
            if doubt == Doubt::Keep && !runs(&["curl"]) && !values::is_like_password(password) {
                return None;
            }
            at
        }
        "-p" if runs(&["sshpass", "docker login", "mongo", "az login"])
            && !runs(&[" run ", "ssh "]) =>
        {
            next()?
        }
        "-a" if runs(&["redis-cli"]) => next()?,
        "-P" if runs(&["unzip ", "sqlcmd", "mosquitto_"]) => next()?,
        "-w" if runs(&["ldapsearch", "ldapadd", "ldapmodify"]) => next()?,
        "-storepass" | "-keypass" => next()?,
        // The file and the user come first.
        "-b" | "-bc" | "-cb" | "-bB" | "-Bb" if runs(&["htpasswd"]) => {
            let rest = &text[next()?..text.floor_char_boundary(word.end + REACH).max(next()?)];
            next()? + rest.lines().next()?.match_indices(' ').nth(1)?.0 + 1
        }
        "-S" if runs(&["sudo"]) => {
            let line = text[from..word.start].rsplit('\n').next()?;
            word.start - line.len() + line.rfind("echo ")? + "echo ".len()
        }
        _ if written.starts_with("-p")
            && runs(&["mysql ", "mysqldump ", "mysqladmin ", "mariadb ", "7z "]) =>
        {
            word.start + 2
        }
        _ => return None,
    };
    let value = Value::at(text, at, ends_word);
    let is_password = doubt == Doubt::Hide || !values::is_stand_in(value.sample);
    (value.is_present() && is_password).then(|| value.found(Kind::Password))
}
