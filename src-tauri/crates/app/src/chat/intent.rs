//! What a prompt asks of the memory itself, told by its wording. This runs on every prompt, so it
//! is tables and plain code, and looks only at a prompt's two ends.

const END_BYTES: usize = 600;

/// Words that may stand before a request.
const OPENERS: &[&str] = &[
    "please",
    "pls",
    "and",
    "also",
    "ok",
    "okay",
    "oh",
    "btw",
    "by the way",
    "just",
    "hey",
    "now",
    "so",
    "but",
    "no",
    "yes",
    "thanks",
    "one more thing",
    "i want you to",
    "i need you to",
    "you should",
    "you must",
    "let's",
    "lets",
    "bitte",
    "por favor",
];
const POLITE: &[&str] = &["can you", "could you", "would you", "will you", "can we"];

const REMEMBER: &[&str] = &[
    "remember",
    "memorize",
    "memorise",
    "don't forget",
    "dont forget",
    "do not forget",
    "never forget",
    "keep in mind",
    "bear in mind",
];
/// After "remember", these look back.
const RECOLLECTIONS: &[&str] = &[
    "when",
    "how",
    "what",
    "where",
    "why",
    "who",
    "if",
    "whether",
    "the time",
    "that time",
    "me",
];
/// A sentence that starts so is meant to last.
const LASTING_STARTS: &[&str] = &[
    "make a note that",
    "make a note of",
    "note for later",
    "call me",
    "my name is",
    "in future",
    "in the future always",
    "in the future please",
    "in the future don't",
    "in the future use",
    "as a rule",
    "don't ever",
    "do not ever",
    "my preference is",
    "merk dir",
    "merke dir",
    "souviens toi que",
    "retiens que",
    "rappelle toi que",
    "n'oublie pas que",
    "recuerda que",
    "lembre se",
    "lembra que",
    "ricorda che",
    "ricordati che",
    "onthoud",
    "kom ihåg att",
    "zapamiętaj",
    "запомни",
    "запомните",
];
const LASTING: &[&str] = &[
    "from now on",
    "going forward",
    "from here on",
    "for future reference",
    "for the future",
    "in all future",
    "for all future",
    "for next time",
    "to your memory",
    "in your memory",
    "this to memory",
    "that to memory",
    "ab jetzt",
    "ab sofort",
    "désormais",
    "à partir de maintenant",
    "a partir de ahora",
    "de ahora en adelante",
    "a partir de agora",
    "d'ora in poi",
    "отныне",
];
/// In scripts that have no spaces.
const LASTING_UNSPACED: &[&str] = &[
    "请记住",
    "請記住",
    "记住：",
    "记住，",
    "记住我",
    "从现在起",
    "以后都",
    "覚えておいて",
    "今後は",
    "기억해 줘",
    "기억해줘",
    "기억해 둬",
    "앞으로는",
];
/// After "always" or "never", these make a rule. "Always fails" and "never mind" are none.
const RULE_VERBS: &[&str] = &[
    "use", "run", "write", "add", "commit", "push", "force", "merge", "rebase", "squash", "deploy",
    "ask", "answer", "reply", "respond", "call", "put", "keep", "include", "prefer", "want",
    "check", "test", "format", "edit", "touch", "change", "modify", "delete", "remove", "create",
    "make", "start", "end", "explain", "show", "give", "mention", "suggest", "send", "sign",
    "name", "update", "install", "do", "say", "tell", "speak", "follow", "store", "log", "import",
    "open", "avoid", "assume", "cite", "work", "be", "release", "pin", "wrap", "skip",
];
/// After "I prefer", these pick one of the answers at hand.
const CHOICES: &[&str] = &[
    "the", "this", "that", "it", "option", "your", "a", "b", "number", "version", "these", "those",
];

const CARRY_ON: &[&str] = &[
    "i left off",
    "we left off",
    "it left off",
    "you left off",
    "i stopped",
    "we stopped",
    "where were we",
    "where was i",
    "pick up where",
    "what was i working on",
    "what were we working on",
    "what was i doing",
    "what were we doing",
    "wo ich aufgehört",
    "wo wir aufgehört",
    "où j'en étais",
    "où on en était",
    "donde lo dejé",
    "donde lo dejamos",
    "de onde parei",
    "de onde paramos",
];
const GO_ON: &[&str] = &[
    "continue",
    "carry on",
    "keep going",
    "go on",
    "resume",
    "pick up",
    "take over",
    "finish",
    "weiter",
    "mach weiter",
    "continúa",
    "continua",
    "продолжай",
    "продолжи",
    "继续",
    "続けて",
];
/// With one of `GO_ON`, these point at another chat.
const ELSEWHERE: &[&str] = &[
    "last chat",
    "previous chat",
    "other chat",
    "last session",
    "previous session",
    "other session",
    "last conversation",
    "previous conversation",
    "other tool",
    "from yesterday",
    "from earlier",
    "from before",
    "from last time",
    "claude",
    "codex",
    "gemini",
    "opencode",
    "copilot",
    "cursor",
    "qwen",
];
const OF_A_TOOL: &[&str] = &[
    "started", "began", "was", "left", "stopped", "from", "limit", "chat", "session", "work",
];
const IDLE: &[&str] = &[
    "please", "work", "working", "the", "my", "our", "task", "with", "it", "on", "from", "there",
    "here", "up", "job", "now",
];

const ABOUT_THE_PAST: &[&str] = &[
    "how did we",
    "how did i",
    "how did you",
    "what did we",
    "what did i",
    "why did we",
    "why did i",
    "when did we",
    "when did i",
    "where did we",
    "where did i",
    "did we ever",
    "did we already",
    "have we ever",
    "didn't we",
    "do you remember",
    "remember when",
    "remember how",
    "last time",
    "we discussed",
    "we talked about",
    "we decided",
    "you told me",
    "earlier chat",
    "previous chat",
    "the other day",
    "wie haben wir",
    "comment avons nous",
    "comment on a",
    "cómo arreglamos",
    "cómo solucionamos",
    "как мы",
];
/// These say that it is past, and nothing of the topic.
const NO_TOPIC: &[&str] = &[
    "fix",
    "fixed",
    "solve",
    "solved",
    "resolve",
    "handle",
    "handled",
    "decide",
    "decided",
    "discuss",
    "say",
    "said",
    "do",
    "end",
    "up",
    "again",
    "last",
    "week",
    "month",
    "yesterday",
    "earlier",
    "before",
    "ago",
    "problem",
    "issue",
    "thing",
    "get",
    "around",
    "deal",
    "about",
    "that",
    "please",
];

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
                .is_some_and(|rest| rest != " ")
        };
        let remembers = |rest: &str| after(rest, RECOLLECTIONS).is_none();
        is_request
            && (after(core, REMEMBER).is_some_and(remembers)
                || has(
                    core,
                    &[
                        "please remember",
                        "and remember that",
                        "but remember that",
                        "remember this for",
                    ],
                )
                || after(core, LASTING_STARTS)
                    .is_some_and(|rest| after(rest, &["when", "back", "if", "crazy"]).is_none())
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
}
