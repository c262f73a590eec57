//! What a prompt asks of the memory itself, told by its wording. This runs on every prompt, so it
//! is tables and plain code, and looks only at a prompt's two ends.

mod phrases;

use phrases::*;

const END_BYTES: usize = 600;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Intent {
    pub is_worth_saving: bool,
    pub looks_back: Option<LooksBack>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum LooksBack {
    CarryOn,
    /// A bare "continue", which means another chat only where this one has no past.
    GoOn,
    /// With the words of its topic.
    Asks(String),
}

/// A sentence in lower case, with one space before and after each word.
struct Sentence {
    words: String,
    is_question: bool,
}

pub fn of(prompt: &str) -> Intent {
    let sentences = sentences(prompt);
    Intent {
        is_worth_saving: sentences.iter().any(Sentence::is_worth_saving),
        looks_back: sentences.iter().find_map(Sentence::looks_back),
    }
}

/// Those that the person wrote, and did not paste or quote.
fn sentences(prompt: &str) -> Vec<Sentence> {
    let head = &prompt[..prompt.floor_char_boundary(END_BYTES)];
    let tail = &prompt[prompt.ceil_char_boundary(prompt.len().saturating_sub(END_BYTES))..];
    let prose = |text: &'_ str, from_end: bool| {
        let parts: Vec<_> = text.split("```").collect();
        let skipped = usize::from(from_end && parts.len().is_multiple_of(2));
        parts
            .into_iter()
            .skip(skipped)
            .step_by(2)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let text = match head.len() == prompt.len() {
        true => prose(prompt, false),
        false => format!("{}\n{}", prose(head, false), prose(tail, true)),
    };
    let own = text
        .lines()
        .filter(|line| !line.starts_with(['>', '\t']) && !line.starts_with("  "));
    let all = own.flat_map(|line| line.split_inclusive(['.', '!', '?', ';', '。', '？']));
    let sentence = |text: &str| {
        let lower = text.to_lowercase().replace('’', "'");
        let unquoted = lower
            .split(['"', '`', '“', '”'])
            .step_by(2)
            .collect::<Vec<_>>()
            .join(" it ");
        let words =
            unquoted.split(|letter: char| !letter.is_alphanumeric() && !"'：，".contains(letter));
        let words: String = words
            .filter(|word| !word.is_empty())
            .flat_map(|word| [" ", word])
            .collect();
        (!words.is_empty()).then(|| Sentence {
            words: words + " ",
            is_question: text.ends_with(['?', '？']),
        })
    };
    all.filter_map(sentence).collect()
}

/// What follows the first of `phrases` that `words` starts with.
fn after<'a>(words: &'a str, phrases: &[&str]) -> Option<&'a str> {
    phrases.iter().find_map(|phrase| {
        words
            .strip_prefix(' ')?
            .strip_prefix(phrase)
            .filter(|rest| rest.starts_with(' '))
    })
}

fn has(words: &str, phrases: &[&str]) -> bool {
    words
        .match_indices(' ')
        .any(|(at, _)| after(&words[at..], phrases).is_some())
}

impl Sentence {
    /// Without its opening courtesies, and whether it is a request rather than a question.
    fn core(&self) -> (&str, bool) {
        let (mut rest, mut is_request) = (self.words.as_str(), !self.is_question);
        loop {
            let polite = after(rest, POLITE);
            is_request |= polite.is_some();
            match polite.or_else(|| after(rest, OPENERS)) {
                Some(shorter) => rest = shorter,
                None => return (rest, is_request),
            }
        }
    }

    fn is_worth_saving(&self) -> bool {
        let (core, is_request) = self.core();
        let is_rule = |words: &str| {
            after(words, &["always", "never"])
                .and_then(|rest| after(rest, RULE_VERBS))
                .is_some_and(|rest| rest != " " && !words.contains(" end up "))
        };
        let remembers = |rest: &str| after(rest, RECOLLECTIONS).is_none();
        is_request
            && (after(core, REMEMBER).is_some_and(remembers)
                || after(core, DO_NOT).is_some_and(|rest| has(rest, ANY_MORE))
                || after(core, LASTING_STARTS)
                    .is_some_and(|rest| after(rest, NOT_LASTING).is_none())
                || has(core, LASTING)
                || !core.is_ascii() && LASTING_UNSPACED.iter().any(|phrase| core.contains(phrase))
                || is_rule(core)
                || core
                    .match_indices(' ')
                    .any(|(at, _)| after(&core[at..], &["we", "i", "please"]).is_some_and(is_rule))
                || after(core, &["i prefer"]).is_some_and(|rest| after(rest, CHOICES).is_none()))
    }

    fn looks_back(&self) -> Option<LooksBack> {
        let core = self.core().0;
        let going_on = after(core, GO_ON);
        let names_another = |rest: &str| has(rest, ELSEWHERE) && has(rest, OF_A_TOOL);
        let stopped =
            has(core, CARRY_ON) && has(core, &["where", "what", "wo", "où", "donde", "onde"]);
        if stopped || going_on.is_some_and(names_another) {
            return Some(LooksBack::CarryOn);
        }
        if going_on.is_some_and(|rest| rest.split_whitespace().all(|word| IDLE.contains(&word))) {
            return Some(LooksBack::GoOn);
        }
        if !has(core, ABOUT_THE_PAST) {
            return None;
        }
        let topic = ABOUT_THE_PAST.iter().fold(core.to_owned(), |words, cue| {
            words.replace(&format!(" {cue} "), " ")
        });
        let topic: Vec<_> = topic
            .split_whitespace()
            .filter(|word| !NO_TOPIC.contains(word))
            .collect();
        Some(LooksBack::Asks(topic.join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_to_remember_and_standing_rules_are_worth_saving() {
        for prompt in [
            "remember that the staging host is called heron",
            "Remember: deploys are on Tuesday.",
            "Fix the test. Also, please remember I use zsh",
            "Can you remember that I’m vegetarian?",
            "don't forget that the client is in Oslo",
            "From now on, answer in Swedish.",
            "Never push to main.",
            "always use pnpm here",
            "In this repo we never use default exports.",
            "I prefer tabs",
            "Call me Ruth",
            "Merk dir, dass ich in Köln wohne.",
            "请记住我用的是Linux",
        ] {
            assert!(of(prompt).is_worth_saving, "{prompt}");
        }
    }

    #[test]
    fn ordinary_prompts_ask_for_nothing() {
        let pasted = format!(
            "Why does this fail?\n```\n{}\n// Never use this.\n```",
            "let a = 1;\n".repeat(200)
        );
        for prompt in [
            "I can't remember the flag for tar",
            "Add a remember me checkbox",
            "remember me is broken on the login page",
            "never mind",
            "Always fails on CI.",
            "The callback is never called",
            "Should we always use pnpm?",
            "I prefer the second one",
            "Translate \"remember that I love you\"",
            "make the loop continue on errors",
            "continue the list with five more birds",
            "resume the download after a timeout",
            "move the cursor to the end",
            "I stopped the server",
            &pasted,
            "",
        ] {
            assert_eq!(of(prompt), Intent::default(), "{prompt}");
        }
    }

    #[test]
    fn a_prompt_may_look_back() {
        for (prompt, wanted) in [
            ("carry on where I left off", LooksBack::CarryOn),
            ("Where were we?", LooksBack::CarryOn),
            ("Please finish what Claude started.", LooksBack::CarryOn),
            ("continue from my last session", LooksBack::CarryOn),
            ("continue", LooksBack::GoOn),
            ("Claude hit its limit. Keep going please.", LooksBack::GoOn),
            (
                "How did we fix the flaky upload last time?",
                LooksBack::Asks("the flaky upload".into()),
            ),
        ] {
            assert_eq!(of(prompt).looks_back, Some(wanted), "{prompt}");
        }
    }

    /// Gives the requests that are missed and the ordinary prompts that are taken for one.
    fn mistakes(half: &str) -> [Vec<&'static str>; 2] {
        let rows = include_str!("prompts.tsv").lines().map(|line| {
            let row: Vec<_> = line.splitn(3, '\t').collect();
            (row[0], row[1] == "save", row[2])
        });
        let rows: Vec<_> = rows.filter(|row| row.0 == half).collect();
        [true, false].map(|is_request| {
            let all = rows.iter().filter(|row| row.1 == is_request);
            let wrong = all
                .clone()
                .filter(|row| of(row.2).is_worth_saving != is_request);
            let wrong: Vec<_> = wrong.map(|row| row.2).collect();
            println!(
                "{half}, requests {is_request}: {} of {} wrong",
                wrong.len(),
                all.count()
            );
            wrong
        })
    }

    /// The set is model-labelled, and many of its ordinary prompts were written to look like requests.
    /// The phrases were chosen without regard to the held-out half's mistakes.
    #[test]
    fn few_requests_are_missed_and_few_ordinary_prompts_get_the_line() {
        for (half, most) in [("tuning", [2, 4]), ("held-out", [7, 2])] {
            let wrong = mistakes(half);
            let is_within = wrong[0].len() <= most[0] && wrong[1].len() <= most[1];
            assert!(is_within, "{half}: {wrong:#?}");
        }
    }
}
