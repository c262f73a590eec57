//! What ChatGPT or Claude answers when asked for everything that it remembers, and any plain list.

use crate::markdown::{self, Layout, Page};
use crate::pattern::pattern;
use crate::{Fact, Kind};

const ASIDE: &str = "Sounds like the assistant's own words, not a memory";

pattern!(
    /// How the assistant leads into its list.
    OPENING = r"(?ix)\A\W*(?:
        (?:sure|certainly|of\ course|absolutely|okay)[,.!](?:\s*\z|\s*here\b|\s*below\b)
      | (?:here(?:['’]s|\ is|\ are)|below\ (?:is|are)|these\ are)\b.{0,80}\b(?:memory|memories|stored|saved|remember|everything|know\ about)\b
      | here\ (?:they\ are|it\ is|you\ go)\b
    )"
);
pattern!(
    CLOSING = r"(?ix)\A\W*(?:
        let\ me\ know\ if\b | would\ you\ like\ me\b | if\ you(?:['’]d|\ would)?\ (?:like|want),?\ (?:me\ to|i\ can)\b | (?:is\ there\ )?anything\ else\?
      | (?:that|this)(?:['’]s|\ is)\ (?:all\W*\z|all\ i\b|everything|the\ (?:complete|full)\ (?:set|list)\b) | (?:these|those)\ are\ all\b.*\b(?:memories|stored|saved|entries)\b
    )"
);
pattern!(
    /// What stands in place of an empty list.
    NOTHING = r"(?ix)\A[(\[]?(?:
        i\ (?:(?:don['’]t|do\ not)\ (?:currently\ )?have|have\ no)\b.*\b(?:stored|saved)\ (?:memory|memories|information)\b.*
      | (?:none|nothing|no\ (?:(?:stored|saved)\ )?(?:entries|memories|information|instructions|preferences|details))
        (?:\ (?:is\ |are\ )?(?:stored|saved|recorded|found|available))?(?:\ (?:yet|in\ memory|(?:for|in)\ this\ \w+))?
      | unknown | n/a | not\ (?:specified|stored|known|provided)
    )[.)\]]*\z"
);
pattern!(FENCE = r"(?ms)^[ \t]*```+[ \t]*([\w-]*)[^\n]*\n(.*?)(?:^[ \t]*```+[ \t]*$|\z)");
pattern!(HEADING = r"(?m)^#{1,6} ");

/// `None` for an ordinary note. `name` is that of its file.
pub(crate) fn facts(page: &Page, name: &str, is_named_markdown: bool) -> Option<Vec<Fact>> {
    let text = page.body.trim();
    let is_reply = OPENING.is_match(text);
    let read = |text: &str, layout| {
        let part = Page {
            fields: page.fields.clone(),
            body: text.into(),
            common: page.common.clone(),
        };
        let mut items = part.items(layout);
        if !is_reply && !is_mostly_dated(text) {
            items.iter_mut().for_each(|item| item.name_after(name));
        }
        let facts = items.into_iter().map(|item| {
            let is_order = item
                .trail
                .all()
                .any(|heading| heading.eq_ignore_ascii_case("instructions"));
            let fact = item.into_fact(&page.common);
            Fact {
                kind: if is_order {
                    Kind::Preference
                } else {
                    fact.kind
                },
                ..fact
            }
        });
        facts.collect::<Vec<_>>()
    };
    // Indented, a line would be code.
    let list = |text: &str| {
        read(
            &text.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
            Layout::Lines,
        )
    };

    let (mut facts, mut read_to) = (Vec::new(), 0);
    for fence in FENCE.captures_iter(text) {
        let is_prose = matches!(
            &fence[1],
            "" | "text" | "txt" | "plaintext" | "md" | "markdown"
        );
        if is_prose && (is_reply || is_mostly_dated(&fence[2])) {
            let whole = fence.get(0)?;
            facts.extend(read(&text[read_to..whole.start()], Layout::Document));
            facts.extend(list(&fence[2]));
            read_to = whole.end();
        }
    }
    if read_to > 0 {
        facts.extend(read(&text[read_to..], Layout::Document));
    } else if FENCE.is_match(text) {
        return None;
    } else if is_mostly_dated(text) {
        facts = list(text);
    } else if is_reply || !is_named_markdown && !HEADING.is_match(text) {
        facts = read(text, Layout::Lines);
    } else {
        return None;
    }
    mark_asides(&mut facts);
    Some(facts)
}

/// They are offered unticked, since a real memory may sound the same.
fn mark_asides(facts: &mut [Fact]) {
    let count = facts.len();
    for (at, fact) in facts.iter_mut().enumerate() {
        fact.headings.retain(|heading| !OPENING.is_match(heading));
        let is_aside = at == 0 && OPENING.is_match(&fact.body)
            || at + 2 >= count && CLOSING.is_match(&fact.body)
            || NOTHING.is_match(&fact.body);
        fact.doubt = fact.doubt.or(is_aside.then_some(ASIDE));
    }
}

/// Short lines are left out of the count, as headings. A log's lines have a time of day.
fn is_mostly_dated(text: &str) -> bool {
    pattern!(TIMED = r"\A[^\]]{0,30}\d\d:\d\d");
    let is_dated = |line: &&str| markdown::is_dated(line) && !TIMED.is_match(line);
    let dated = text.lines().filter(is_dated).count();
    let others = text
        .lines()
        .filter(|line| !is_dated(line) && line.split_whitespace().count() > 3);
    dated > 0 && dated >= others.count()
}
