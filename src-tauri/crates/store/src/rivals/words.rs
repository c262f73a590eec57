//! What part a word plays in a statement. The lists are English, but for a few signs of change.

use std::sync::LazyLock;

use crate::terms::lexicon;
use crate::terms::tables::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It says nothing: "the", "note that".
    Filler,
    /// What follows says where or for whom a fact holds: "in staging".
    Qualifier,
    Negation,
    /// It says that something is different now: "moved", "instead".
    Change,
    /// It may only mean that something is new: "now".
    Lately,
    /// "Is", "lives": its subject has one such value at a time.
    Verb,
    /// "Likes", "supports": one value does not rule out another.
    OpenVerb,
    /// "Also", "visited": it adds a fact, or tells of one event.
    Addition,
    /// A number, a unit, a weekday or a month.
    Amount,
    /// A capitalised word, or one from code.
    Name,
    Other,
}

const LISTS: [(Role, &str); 9] = [
    (
        Role::Filler,
        "a an the our my your his her their its this that these those it we i you they he she \
        user note remember please fyi just really very and or as to with by from be been do does did s \
        there so then which who all every each per about up out over these must should can will may",
    ),
    (Role::Qualifier, "in on for of at when if during under"),
    (
        Role::Negation,
        "not no never cannot don doesn isn aren won nicht kein keine nunca pas jamais",
    ),
    (
        Role::Change,
        "moved switched changed replaced migrated upgraded downgraded renamed raised \
        increased lowered reduced extended postponed rescheduled dropped stopped quit sold converted \
        promoted instead longer anymore cut bumped relocated reverted umgezogen gewechselt",
    ),
    (
        Role::Lately,
        "now currently nowadays henceforth jetzt inzwischen ahora maintenant agora",
    ),
    (
        Role::Verb,
        "is are am was were has have live run use listen go work cost charge pay take keep \
        store require need expire start end open close begin drive prefer want deploy host include \
        hold last retry reach leave stay point default belong drink eat earn läuft ist sind wohne \
        es son vivo vive est sont habite",
    ),
    (
        Role::OpenVerb,
        "like love enjoy dislike hate speak play own know support depend allergic \
        avoid learn subscribe call offer contain accept handle always",
    ),
    (
        Role::Addition,
        "also too another additionally visited finished fixed added released decided \
        chose asked agreed bought met wrote tried",
    ),
    (
        Role::Amount,
        "one two three four five six seven eight nine ten eleven twelve half once twice \
        first second third fourth fifth minute hour day week month year hourly daily nightly weekly \
        monthly yearly morning afternoon evening pm ms kb mb gb tb monday tuesday wednesday \
        thursday friday saturday sunday january february march april june july august september \
        october november december",
    ),
];

static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let words =
        |(role, list): (Role, &'static str)| list.split_whitespace().map(move |word| (word, role));
    LISTS.into_iter().flat_map(words).collect()
});

#[derive(Debug, Clone)]
pub struct Word {
    pub stem: String,
    pub role: Role,
}

impl Word {
    /// `is_first` in its sentence, where a capital tells nothing.
    fn new(typed: &str, is_first: bool) -> Self {
        let lower = typed.to_lowercase();
        let singular = [lower.strip_suffix('s'), lower.strip_suffix("es")]
            .into_iter()
            .flatten();
        let mut listed = singular.filter_map(|word| ROLES.get(word)).copied();
        let inflected =
            listed.find(|role| matches!(role, Role::Verb | Role::OpenVerb | Role::Amount));
        let is_code = typed.contains(|c: char| !c.is_alphabetic() && c != '-');
        let role = match ROLES.get(&*lower).copied().or(inflected) {
            _ if typed.starts_with(|c: char| c.is_ascii_digit()) => Role::Amount,
            Some(Role::Filler) if typed == "May" && !is_first => Role::Amount,
            Some(Role::Filler) if typed == "A" && !is_first => Role::Name,
            Some(role) => role,
            None if is_code || !is_first && typed.contains(char::is_uppercase) => Role::Name,
            None => Role::Other,
        };
        let stem = match &*lower {
            "is" | "are" | "am" | "was" | "were" => "be".into(),
            "has" => "have".into(),
            _ if is_code => lower.clone(),
            _ => lexicon::stem(&lower),
        };
        Self { stem, role }
    }
}

pub fn words_of(text: &str) -> Vec<Word> {
    let is_inside = |c: char| c.is_alphanumeric() || "._-/:@+#=".contains(c);
    let (mut words, mut is_first) = (Vec::new(), true);
    for run in text.split(|c: char| !is_inside(c)) {
        let typed = run.trim_matches(|c: char| !c.is_alphanumeric() && !"+#".contains(c));
        if !typed.is_empty() {
            // "Port: 80" says what "the port is 80" does.
            let colon = run.ends_with(':').then(|| Word::new("is", false));
            words.extend([Word::new(typed, is_first)].into_iter().chain(colon));
            is_first = run.ends_with('.');
        }
    }
    words
}
