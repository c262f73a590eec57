//! Both error rates, on the sets in `sets/`. Run with `--nocapture` for the figures in the manual.

use memhtml_secrets::{Doubt, find, redact};

fn notes(set: &str) -> Vec<String> {
    let lines = set.lines().skip(1);
    lines
        .map(|line| line.replace("\\n", "\n").replace("\\t", "\t"))
        .collect()
}

/// The notes whose credential is still there, whole or in part.
fn missed(set: &str) -> Vec<String> {
    let is_missed = |note: &String| {
        let text = note.replace(['⟦', '⟧'], "");
        let start = note.find('⟦').unwrap_or(usize::MAX);
        let end = note.find('⟧').map_or(0, |end| end - '⟦'.len_utf8());
        [Doubt::Keep, Doubt::Hide].into_iter().any(|doubt| {
            let mut found = find(&text, doubt).into_iter();
            !found.any(|one| one.span.start <= start && end <= one.span.end)
        })
    };
    notes(set).into_iter().filter(is_missed).collect()
}

fn damaged(set: &str) -> Vec<String> {
    let changed =
        |note: String| Some(redact(&note, Doubt::Keep).into_owned()).filter(|clean| *clean != note);
    notes(set).into_iter().filter_map(changed).collect()
}

#[test]
fn the_tuning_sets_have_no_error() {
    let secrets = include_str!("sets/tuning-secrets.txt");
    let ordinary = include_str!("sets/tuning-ordinary.txt");
    assert_eq!((missed(secrets), damaged(ordinary)), (vec![], vec![]));
    for note in notes(secrets) {
        let clean = redact(&note.replace(['⟦', '⟧'], ""), Doubt::Keep).into_owned();
        assert_eq!(redact(&clean, Doubt::Keep), clean);
    }
}

/// It prints only counts, so that nobody tunes on these notes.
#[test]
fn the_held_out_sets_are_no_worse_than_the_manual_says() {
    let secrets = include_str!("sets/held-out-secrets.txt");
    let ordinary = include_str!("sets/held-out-ordinary.txt");
    let (missed, damaged) = (missed(secrets).len(), damaged(ordinary).len());
    println!("missed {missed} of {}", notes(secrets).len());
    println!("damaged {damaged} of {}", notes(ordinary).len());
    assert!(missed <= 20 && damaged == 0);
}
