//! A memory as terms.

use std::collections::HashSet;

use super::languages::{self, Guess};
use super::scan::terms_of;
use crate::format::Memory;
use crate::{paths, time};

/// Parts a memory's stored terms into title, text and labels, then in another language the text's
/// stems and the title's, and then its cues. Empty fields at the end are left out.
pub const FIELD_END: &str = "|";
pub const CUES_FIELD: usize = 5;
/// Past this many terms, a memory's text keeps only those that are new.
const FULL_TEXT_TERMS: usize = 1000;

/// A memory's terms as the index stores them.
pub fn document_terms(path: &str, memory: &Memory) -> String {
    let mut seen = HashSet::new();
    let text = terms_of(&memory.article.text).into_iter().enumerate();
    let text = text.filter(|(at, term)| seen.insert(term.clone()) || *at < FULL_TEXT_TERMS);
    let text: Vec<_> = text.map(|(_, term)| term).collect();
    let names = memory
        .entities
        .iter()
        .map(|entity| entity.split_once(':').map_or(&**entity, |(_, name)| name));
    let others = memory
        .tags
        .iter()
        .chain(&memory.aliases)
        .map(String::as_str);
    let month = memory.article.event_time.as_deref().and_then(time::parse);
    let month = month.map(|at| at.strftime("%B %Y").to_string());
    let labels = names
        .chain(others)
        .chain(paths::workspace(path))
        .chain(month.as_deref());
    let labels: Vec<_> = labels.flat_map(terms_of).collect();
    let mut fields = vec![terms_of(&memory.title), text, labels];
    fields.extend(
        stems(&memory.title, &memory.article.text)
            .into_iter()
            .flatten(),
    );
    let cues = memory.cues().join("\n");
    if !cues.is_empty() {
        let stems = stems("", &cues).into_iter().flatten().flatten();
        fields.resize(CUES_FIELD, Vec::new());
        fields.push(terms_of(&cues).into_iter().chain(stems).collect());
    }
    let fields: Vec<_> = fields.iter().map(|terms| terms.join(" ")).collect();
    fields.join(&format!(" {FIELD_END} "))
}

fn stems(title: &str, text: &str) -> Option<[Vec<String>; 2]> {
    let likely = Guess::of(&[title, &text[..text.floor_char_boundary(4000)]].join(" ")).likely;
    let stems_of = |text| {
        let mut seen = HashSet::new();
        let words = languages::words(text).filter(|word| seen.insert(word.clone()));
        let stems = words.filter_map(|word| likely.iter().find_map(|it| it.stem(&word)));
        stems.collect::<Vec<_>>()
    };
    (!likely.is_empty()).then(|| {
        let mut in_text = stems_of(text);
        in_text.extend(likely.iter().map(|language| language.mark()));
        [in_text, stems_of(title)]
    })
}
