//! The markers around the text that a model is given, and how to find it again in a prompt.

use std::borrow::Cow;

pub const OPEN: &str = "[memhtml] Saved memories";
pub const CLOSE: &str = "[/memhtml]";

const MARK: &str = "[memhtml] ";

/// `text` between our markers, which nothing in it can end early.
pub fn marked(text: &str) -> String {
    let gap = if text.ends_with('\n') { "" } else { " " };
    format!("{MARK}{}{gap}{CLOSE}", text.replace("memhtml]", "memhtml)"))
}

/// Some hosts hand an earlier injection back as part of the next prompt. This removes it, along
/// with a pair of tags that held nothing else.
pub fn strip_injected(prompt: &str) -> Cow<'_, str> {
    let mut kept = String::new();
    let mut rest = prompt;
    while let Some((before, from)) = rest.split_once(MARK)
        && let Some((_, after)) = from.split_once(CLOSE)
    {
        kept.push_str(before);
        rest = after;
        if let Some((start, tail)) = enclosing_tags(&kept, after) {
            kept.truncate(start);
            rest = tail;
        }
    }
    if rest.len() == prompt.len() {
        return prompt.into();
    }
    (kept + rest).trim().to_string().into()
}

/// Where the opening tag at the end of `before` starts, and what follows its closing tag in `after`.
fn enclosing_tags<'a>(before: &str, after: &'a str) -> Option<(usize, &'a str)> {
    let (name, tail) = after.trim_start().strip_prefix("</")?.split_once('>')?;
    let start = before
        .trim_end()
        .strip_suffix('>')?
        .strip_suffix(name)?
        .strip_suffix('<')?;
    Some((start.len(), tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_text_leaves_a_prompt() {
        let block = format!("{OPEN} for this chat.\n- A — B [areas/a.html]\n{CLOSE}");
        assert_eq!(
            strip_injected(&format!("<hook_context>{block}</hook_context>\n\nhello")),
            "hello"
        );
        assert_eq!(strip_injected(&format!("a {block}{block} b")), "a  b");
        let unclosed = format!("{OPEN} and my own question");
        assert_eq!(strip_injected(&unclosed), unclosed);
    }
}
