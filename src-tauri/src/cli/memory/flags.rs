//! Groups of flags that several memory commands share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use memhtml_app::memories::{MemoryType, Provenance, Scope, Store, Text};

/// Parses one of a closed set of words, and lists them in help and errors.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = memhtml_base::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|word| word.parse())
}

#[derive(Args)]
pub struct ProvenanceFlags {
    /// The chat that this comes from
    #[arg(long, value_name = "ID")]
    session_id: Option<String>,
    /// The prompt within that chat
    #[arg(long, value_name = "ID")]
    prompt_id: Option<String>,
    /// The turn within that chat
    #[arg(long, value_name = "ID")]
    turn_uuid: Option<String>,
}

impl From<ProvenanceFlags> for Provenance {
    fn from(flags: ProvenanceFlags) -> Self {
        Self {
            session_id: flags.session_id,
            prompt_id: flags.prompt_id,
            turn_uuid: flags.turn_uuid,
        }
    }
}

#[derive(Args)]
pub struct TextFlags {
    /// The fact, in one sentence that stands alone
    #[arg(
        long,
        allow_hyphen_values = true,
        required_unless_present = "article_html"
    )]
    claim: Option<String>,
    /// A paragraph of evidence or detail; repeatable
    #[arg(long, allow_hyphen_values = true)]
    body: Vec<String>,
    /// The whole article as HTML, with the claim in a <mark>
    #[arg(long, value_name = "HTML", conflicts_with_all = ["claim", "body"])]
    article_html: Option<String>,
}

impl From<TextFlags> for Text {
    fn from(flags: TextFlags) -> Self {
        match flags.article_html {
            Some(markup) => Self::Html(markup),
            None => Self::Claim {
                claim: flags.claim.unwrap_or_default(),
                body: flags.body,
            },
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct SecretFlag {
    /// Keep passwords, keys and tokens instead of replacing them
    #[arg(long)]
    allow_secret: bool,
}

impl SecretFlag {
    pub fn on(self, store: &Store) -> Store {
        store.clone().allowing_secrets(self.allow_secret)
    }
}

#[derive(Args)]
pub struct LabelFlags {
    /// The project that it belongs to
    #[arg(long)]
    pub workspace: Option<String>,
    /// A topic; repeatable
    #[arg(long)]
    pub tag: Vec<String>,
    /// What it is about, as type:name; repeatable
    #[arg(long)]
    pub entity: Vec<String>,
}

#[derive(Args)]
pub struct ScopeFlags {
    /// Only this type; repeatable
    #[arg(long = "type", value_name = "TYPE", value_parser = one_of::<MemoryType>(MemoryType::NAMES))]
    types: Vec<MemoryType>,
    /// Only this project
    #[arg(long)]
    workspace: Option<String>,
    /// Only with this tag; repeat it for any of several
    #[arg(long)]
    tag: Vec<String>,
    /// Only about this entity
    #[arg(long)]
    entity: Option<String>,
    /// Only with this facet; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    facet: Vec<String>,
    /// Archived memories too
    #[arg(long)]
    include_archived: bool,
    /// What held at this time, archived or not
    #[arg(long, value_name = "TIME")]
    as_of: Option<String>,
}

impl From<ScopeFlags> for Scope {
    fn from(flags: ScopeFlags) -> Self {
        Self {
            types: flags.types,
            workspace: flags.workspace,
            tags: flags.tag,
            entity: flags.entity,
            facets: flags.facet,
            include_archived: flags.include_archived,
            as_of: flags.as_of,
        }
    }
}

#[derive(Args)]
pub struct PageFlags {
    /// How many to list, up to 500
    #[arg(long, default_value = "50")]
    pub limit: Option<usize>,
    /// The last page's nextCursor
    #[arg(long)]
    pub cursor: Option<String>,
}
