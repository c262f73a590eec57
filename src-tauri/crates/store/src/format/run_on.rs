//! A model may close an argument with the wrong tag, and the later arguments then land in its text.

use crate::error::{Error, Result};

const MARKUP: [&str; 5] = [
    "<parameter name=",
    "</parameter>",
    "</invoke>",
    "<arg_key>",
    "<parameter=",
];
const ARGUMENTS: [&str; 9] = [
    "title",
    "memory_type",
    "workspace",
    "tags",
    "entities",
    "importance",
    "confidence",
    "cues",
    "valid_until",
];

/// Markup between backticks is the writer's own.
pub fn refuse_run_on(text: &str) -> Result<()> {
    let outside_code = text.split("```").step_by(2);
    let mut prose = outside_code.flat_map(|part| part.split('`').step_by(2));
    let has_arguments = |part: &str| {
        let after_body = part
            .split_once("</body>")
            .map_or("", |(_, rest)| rest.trim_start());
        let is_json_tail = |name: &&str| {
            let tail = part.split_once(&format!("\", \"{name}\":"));
            tail.is_some_and(|(before, _)| !before.contains('{'))
        };
        MARKUP.iter().any(|markup| part.contains(markup))
            || ARGUMENTS
                .iter()
                .any(|name| after_body.starts_with(&format!("<{name}>")))
            || ARGUMENTS.iter().any(is_json_tail)
    };
    match prose.any(has_arguments) {
        false => Ok(()),
        true => Err(Error::invalid("The call's other arguments have run into its text, so nothing was saved.")
            .hint("Call again, with each argument on its own. If the markup is meant, put it between backticks.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swallowed_arguments_are_refused_and_quoted_markup_is_not() {
        for text in [
            "At 04:00.</body>\n<parameter name=\"workspace\">shop</parameter>",
            "At 04:00.</body>\n<tags>[\"cron\"]</tags>",
            "At 04:00.\", \"tags\": [\"cron\"]",
        ] {
            assert!(refuse_run_on(text).is_err(), "{text}");
        }
        for text in [
            "Log4j takes `<parameter name=\"size\">`.",
            "Put the script before </body> on each page.",
            "It answers {\"id\": \"a\", \"title\": \"b\"}.",
        ] {
            assert!(refuse_run_on(text).is_ok(), "{text}");
        }
    }
}
