//! Projects' names, in any script, and the folder names that stand for them.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::checkout::Checkout;
use crate::paths;
use crate::terms::lexicon;
use crate::text::sha256;

/// Folders that many projects have, and that are no project themselves.
const INNER_FOLDERS: &str = "assets bin build config dist doc docs drafts images include lib notes \
    public scripts source src static test tests tmp";
/// What people call one part of any project.
const PARTS: &str = "admin android api app apps backend cli client code core data demo dev frontend \
    infra ios main mobile project projects repo server service services site tools ui web website \
    work www";
const PROJECT_WORDS: [&str; 3] = ["project", "repo", "repository"];

/// One spelling for `My App`, `my-app` and `my_app`, and another for each of `C`, `C++` and `C#`.
pub fn plain(name: &str) -> String {
    // Only a Latin letter loses its accent: elsewhere the mark makes another letter.
    let mut last = ' ';
    let keeps = |letter: &char| {
        let is_accent = is_combining_mark(*letter) && last.is_ascii();
        if !is_accent {
            last = *letter;
        }
        !is_accent
    };
    let letters: String = name
        .nfkd()
        .filter(keeps)
        .flat_map(char::to_lowercase)
        .collect();
    let parts_words =
        |c: char| c.is_whitespace() || (c.is_ascii_punctuation() && !"+#".contains(c));
    let words = letters.split(parts_words).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Whether one holds the other, as `api` and `api-2` do.
pub fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| plain(name).replace(' ', ""));
    one.contains(&other) || other.contains(&one)
}

pub fn is_inner_folder(name: &str) -> bool {
    INNER_FOLDERS
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(name))
}

/// Such a name could mean a part of any project.
pub fn is_generic(name: &str) -> bool {
    is_inner_folder(name)
        || PARTS
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(name))
}

/// The Node tool's slug where that loses nothing, and otherwise one made distinct.
pub fn workspace_for(name: &str) -> String {
    let (slug, plain) = (paths::folder_name(name), plain(name));
    match paths::slug(name) == plain.replace(' ', "-") {
        true => slug,
        false => distinct(name, &plain),
    }
}

/// A folder name for `name` that also depends on `seed`.
pub fn distinct(name: &str, seed: &str) -> String {
    let slug = paths::slug(name);
    let stem = if slug == "untitled" { "project" } else { &slug };
    let stem = stem[..stem.len().min(60)].trim_end_matches('-');
    format!("{stem}-{}", &sha256(seed)[..6])
}

/// The names that a chat's folder may go by: its project's, and those of the folders on the way there.
pub fn of_checkout(checkout: &Checkout) -> Vec<String> {
    let below_root = checkout.start.strip_prefix(&checkout.root).map(Path::iter);
    let depth = match checkout.is_declared {
        true => below_root.map_or(0, Iterator::count) + 1,
        false => 3,
    };
    let text = checkout.start.to_string_lossy();
    let folders = text.rsplit(['/', '\\']).filter(|name| !name.is_empty());
    // Every name without Latin letters once had the same slug, so only the project's own may claim it.
    let others = folders
        .take(depth)
        .filter(|name| paths::slug(name) != "untitled" && !is_generic(name));
    [checkout.name.as_str()]
        .into_iter()
        .chain(others)
        .map(String::from)
        .collect()
}

/// Whether the text, made `plain`, speaks of the project with this name. A common word does so only
/// beside a word such as "project".
pub fn is_meant_in(text: &str, name: &str) -> bool {
    let word = plain(name);
    let is_common = is_generic(&word)
        || lexicon::is_stop(&word)
        || lexicon::class(&lexicon::stem(&word)) != lexicon::Class::Rare;
    let is_beside = |kind: &&str| {
        is_named_in(text, &format!("{word} {kind}")) || is_named_in(text, &format!("{kind} {word}"))
    };
    is_named_in(text, name) && (!is_common || PROJECT_WORDS.iter().any(is_beside))
}

/// Whether the text, made `plain`, holds the name as words of their own.
fn is_named_in(text: &str, name: &str) -> bool {
    let name = plain(name);
    // Chinese, Japanese and Thai put no spaces between words.
    let is_unspaced = |c: char| c >= '\u{2e80}' || ('\u{e00}'..='\u{e7f}').contains(&c);
    let ends_word = |c: char| is_unspaced(c) || !(c.is_alphanumeric() || "+#".contains(c));
    !name.is_empty()
        && text.match_indices(&name).any(|(at, _)| {
            let (before, after) = (
                text[..at].chars().last(),
                text[at + name.len()..].chars().next(),
            );
            before.is_none_or(ends_word) && after.is_none_or(ends_word)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_names_get_different_workspaces() {
        let names = [
            "C",
            "C++",
            "C#",
            "銀行",
            "магазин",
            "かき",
            "がき",
            "🙂",
            "untitled",
        ];
        let all: std::collections::HashSet<_> = names.map(workspace_for).into();
        assert_eq!(all.len(), names.len());
        assert!(all.iter().all(|name| paths::folder_name(name) == *name));
        assert_eq!(
            ["My App", "my_app", "Mý.app"].map(workspace_for),
            ["my-app"; 3]
        );
    }

    #[test]
    fn a_name_is_found_only_as_a_whole() {
        for (text, name, is_named) in [
            ("Deploy the Web-Shop's api?", "web shop", true),
            ("I went shopping", "shop", false),
            ("in C++, how?", "C", false),
            ("in C++, how?", "c++", true),
            ("銀行のデプロイは？", "銀行", true),
        ] {
            assert_eq!(is_named_in(&plain(text), name), is_named, "{text}");
        }
    }
}
