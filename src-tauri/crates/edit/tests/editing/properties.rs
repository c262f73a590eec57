//! What holds for every generated document. The expected values come from the generator.

use memhtml_edit::block::{self, Markers};
use memhtml_edit::same_meaning;
use serde_json::json;

use crate::generate::Generator;
use crate::*;

const SEEDS: u32 = 500;

fn is_subsequence(old: &str, new: &str) -> bool {
    let mut new = new.chars();
    old.chars().all(|wanted| new.any(|next| next == wanted))
}

#[track_caller]
fn assert_means(document: &Document, expected: &Value) {
    let read = document.get(&[]).ok().flatten().unwrap_or_default();
    assert!(
        same_meaning(&read, expected),
        "{read}\n{expected}\n{}",
        document.text()
    );
}

fn check(syntax: Syntax, loose: bool) {
    for seed in 0..SEEDS {
        let mut generator = Generator::new(seed, syntax, loose);
        let (text, old) = generator.document();
        let original = parse(syntax, &text);
        assert_means(&original, &old);

        let entry = json!({"command": generator.value(0), "args": [generator.value(2)], "env": {"R": generator.value(0)}});
        let (mut document, mut expected) = (original.clone(), old.clone());
        let element = old["l"].as_array().map_or(0, Vec::len);
        assert_eq!(document.set_fenced(&path("s.m"), &entry), Ok(()), "{text}");
        assert_eq!(document.set(&path("s.n"), &json!("on")), Ok(()), "{text}");
        expected["s"]["m"] = entry.clone();
        expected["s"]["n"] = json!("on");
        let mut created = if old["s"].is_null() {
            vec![path("s")]
        } else {
            vec![path("s.m"), path("s.n")]
        };
        assert_eq!(document.push(&path("l"), &json!("m")), Ok(()), "{text}");
        expected["l"] = old["l"]
            .as_array()
            .into_iter()
            .flatten()
            .cloned()
            .chain([json!("m")])
            .collect();
        created.push(if old["l"].is_null() {
            path("l")
        } else {
            path(&format!("l.{element}"))
        });
        assert_means(&document, &expected);

        let installed = document.text().to_owned();
        assert!(is_subsequence(&text, &installed), "{text}\n{installed}");
        assert!(
            !text.contains("\r\n") || !installed.replace("\r\n", "").contains('\n'),
            "{installed:?}"
        );
        if !loose {
            assert_eq!(
                serde_json::from_str(installed.trim_start_matches('\u{feff}')).ok(),
                Some(expected.clone())
            );
        }
        assert_eq!(document.set_fenced(&path("s.m"), &entry), Ok(()));
        assert_eq!(document.text(), installed);

        let (mut lived_in, mut theirs) = (document.clone(), old.clone());
        let update = json!({"command": "new", "args": generator.value(2), "x": generator.value(1)});
        assert_eq!(lived_in.set(&path("s.m"), &update), Ok(()), "{installed}");
        assert_eq!(
            lived_in.set(&path("theirs"), &update),
            Ok(()),
            "{installed}"
        );
        theirs["theirs"] = update;
        while !created.is_empty() {
            let ours = created.swap_remove(generator.below(created.len()));
            for document in [&mut document, &mut lived_in] {
                let is_fenced = path("s.m").starts_with(&ours);
                let removal = if is_fenced {
                    document.remove_fenced(&ours)
                } else {
                    document.remove(&ours)
                };
                assert_eq!(removal, Ok(()), "{installed}");
            }
        }
        assert_eq!(document.text(), text, "{installed}");
        assert_means(&lived_in, &theirs);
        assert_eq!(after_remove(syntax, lived_in.text(), "theirs"), text);
    }
}

#[test]
fn json() {
    check(Syntax::Json, false);
}

#[test]
fn json_with_comments() {
    check(Syntax::Json, true);
}

#[test]
fn json5() {
    check(Syntax::Json5, true);
}

#[test]
fn toml() {
    check(Syntax::Toml, true);
}

#[test]
fn yaml() {
    check(Syntax::Yaml, true);
}

#[test]
fn marker_blocks() -> Result<(), EditError> {
    let pieces = [
        "\n",
        "# é\n",
        "text  \n",
        "- item\n",
        "> ```\n",
        "\n~~~~\n<!-- MEMHTML:START -->\n~~~~\n",
        "    code\n",
    ];
    for seed in 0..SEEDS {
        let mut generator = Generator::new(seed, Syntax::Json, false);
        let text = (0..generator.below(8))
            .map(|_| generator.pick(&pieces))
            .collect();
        let text = generator.saved(text);
        let markers = generator.pick(&[Markers::Markdown, Markers::Shell]);
        let body = generator.pick(&["", "one", "a\n\n```\nb\n```"]);
        let installed = block::upsert(&text, markers, body)?;
        assert!(installed.starts_with(&text));
        assert_eq!(block::read(&installed, markers)?.as_deref(), Some(body));
        assert_eq!(block::upsert(&installed, markers, body)?, installed);
        assert_eq!(
            block::remove(&block::upsert(&installed, markers, "new")?, markers)?,
            text
        );
        if text.ends_with('\n') {
            assert_eq!(
                block::remove(&format!("{installed}theirs\n"), markers)?,
                format!("{text}theirs\n")
            );
        }
    }
    Ok(())
}
