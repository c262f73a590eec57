//! The words that we put before a model, and the plugins' sources.

use std::collections::BTreeMap;

use crate::host::Site;
use crate::request::Mode;

pub(crate) const HEADING: &str = "## Long-term memory (memhtml)";
const INTRODUCTION: &str = include_str!("introduction.md");
const HABITS: &str = include_str!("habits.md");
const SKILL_FRONT_MATTER: &str = "name: memhtml\n\
    description: How to list, link, forget or batch-save long-term memories, and write a good one.";
const REFERENCE: &str = include_str!("reference.md");

/// The body of the instruction block. Hosts share files, so it never depends on which is asking.
pub(crate) fn block(site: &Site) -> String {
    paragraphs(&[HEADING, INTRODUCTION, &whereabouts(site), HABITS])
}

/// The block as a whole file.
pub(crate) fn rule(site: &Site, front_matter: &str) -> String {
    format!("---\n{front_matter}\n---\n\n{}\n", block(site))
}

pub(crate) fn skill(site: &Site) -> String {
    let prefix = site.host.dialect.tool_prefix;
    let body = paragraphs(&[
        "# Long-term memory",
        INTRODUCTION,
        &whereabouts(site),
        &spell_out_tools(HABITS, prefix),
        &spell_out_tools(REFERENCE, prefix),
    ]);
    format!("---\n{SKILL_FRONT_MATTER}\n---\n\n{body}\n")
}

/// What the hook says at the start of a chat in a host that has no instruction file for us.
pub fn guidance(tool_prefix: &str) -> String {
    paragraphs(&[HEADING, INTRODUCTION, &spell_out_tools(HABITS, tool_prefix)])
}

fn spell_out_tools(text: &str, prefix: &str) -> String {
    text.replace("`memory_", &format!("`{prefix}memory_"))
        .replace("`trace_", &format!("`{prefix}trace_"))
}

/// A project's files travel to other computers, so they name no path.
fn whereabouts(site: &Site) -> String {
    if site.project.is_some() {
        return "If those tools are missing, this person does not use memhtml: carry on without it."
            .into();
    }
    let store = site.env.text(&site.choices.store);
    let search = [
        site.program_word(),
        "search".into(),
        "WORDS".into(),
        "--for-chat".into(),
        "--repo".into(),
        store,
    ];
    format!(
        "If the tools are missing, run {} in a shell. `read PATH` and `write --title T --type semantic --claim TEXT` take the same two flags.",
        code(&site.shell_line(&search)),
    )
}

/// Markdown's inline code, for text that may hold backticks itself.
pub(crate) fn code(text: &str) -> String {
    let runs = text.split(|letter| letter != '`');
    match runs.map(str::len).max().unwrap_or_default() {
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

fn paragraphs(parts: &[&str]) -> String {
    let trimmed: Vec<&str> = parts.iter().map(|part| part.trim()).collect();
    lf(&trimmed.join("\n\n"))
}

/// A checkout on Windows may have converted the line ends of an included file.
pub(crate) fn lf(source: &str) -> String {
    source.replace("\r\n", "\n")
}

/// A plugin's source with its first `= {}` filled in. This JSON is valid JavaScript and Python.
pub(crate) fn plugin(source: &str, commands: &BTreeMap<&str, Vec<String>>) -> String {
    let entries: String = commands
        .iter()
        .map(|(event, words)| format!("  \"{event}\": {},\n", serde_json::json!(words)))
        .collect();
    lf(source).replacen("= {}", &format!("= {{\n{entries}}}"), 1)
}

/// For an agent that also answers other people.
pub(crate) fn shared_agent_notes(site: &Site) -> Vec<String> {
    let name = site.host.name;
    let mut notes = vec![format!(
        "The memory tools reach whoever {name} talks to: other people in its chat channels can ask it to read or change your memories."
    )];
    if site.choices.mode != Mode::None || site.choices.capture {
        notes.push(format!(
            "{name} recalls and saves by itself only in your own chats on this computer."
        ));
    }
    notes
}
