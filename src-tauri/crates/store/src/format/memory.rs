//! Reading a memory file.

use std::collections::HashMap;

use memhtml_base::text::without_mark;
use scraper::ElementRef;
use serde::Serialize;

use super::article::{Article, only, parse_page};
use super::head::{META_ORDER, REPEATABLE};
use super::kinds::OTHER_RELS;
use crate::text::one_line;
use crate::{Error, MEMORY_RELS, MemoryType, Result, TASK_RELS, TaskStatus, time};

pub const MAX_BYTES: usize = 8 << 20;
/// Our own metas have no `memhtml-` prefix, since the Node tool rejects a file with one it does not know.
pub const CORRECTION_REASON: &str = "correction-reason";
pub const ARCHIVED_FROM: &str = "archived-from";
pub const IMPORTED_FROM: &str = "imported-from";
pub const LOADED_BY: &str = "loaded-by";
/// Begins the name of each newer meta of ours. `Memory::note` reads them, and a sync merges them.
const NOTE: &str = "memory-";
pub const ID: &str = "memory-id";
/// A path that the memory has had. It may be given several times.
pub const FORMER_PATH: &str = "memory-former-path";
/// Begins the closing line of a memory that repeats another project's.
pub const SET_APART: &str = "<aside>Saved for ";

#[derive(Debug, Clone)]
pub struct Memory {
    pub title: String,
    pub metas: Metas,
    pub entities: Vec<String>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    pub links: Vec<Link>,
    /// Set only when the name in the archive had to differ from the old one.
    pub archived_from: Option<String>,
    /// The tools that give themselves this text.
    pub loaded_by: Vec<String>,
    pub is_imported: bool,
    /// The name and value of each `memory-` meta.
    pub notes: Vec<(String, String)>,
    pub article: Article,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Link {
    pub rel: String,
    pub href: String,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Metas {
    pub memory_type: MemoryType,
    pub status: String,
    pub created_at: String,
    pub updated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub importance: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_until: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reprieves: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub superseded_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_revision: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task_status: Option<TaskStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction_reason: Option<String>,
}

impl Memory {
    /// The error is a clause that says which rule the file breaks.
    pub fn parse(source: &str) -> Result<Self, String> {
        if source.len() > MAX_BYTES {
            return Err(format!("it is larger than {} MB", MAX_BYTES >> 20));
        }
        // Text that says this is written with `&lt;`.
        if without_mark(source)
            .lines()
            .any(|line| line.starts_with("<<<<<<<"))
        {
            return Err("it holds two versions at once, between conflict markers".into());
        }
        let page = parse_page(without_mark(source))?;
        let head = only(page.root_element(), "head")?;
        let title = one_line(&only(head, "title")?.text().collect::<String>());
        if title.is_empty() {
            return Err("its title is empty".into());
        }
        let values = Values::read(head)?;
        Ok(Self {
            title,
            metas: values.metas()?,
            entities: values.all("entity"),
            tags: values.all("tag"),
            aliases: values.all("alias"),
            links: links(head)?,
            archived_from: values.text(ARCHIVED_FROM),
            is_imported: values.text(IMPORTED_FROM).is_some(),
            loaded_by: values.all(LOADED_BY),
            notes: notes(head),
            article: Article::read(only(page.root_element(), "article")?)?,
        })
    }

    pub fn parse_file(path: &str, source: &str) -> Result<Self> {
        Self::parse(source).map_err(|why| {
            Error::invalid(format!("{path} is not a valid memory: {why}."))
                .hint("Mend the file in an editor, or restore it with git.")
        })
    }

    pub fn notes<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.notes.iter().filter(move |note| note.0 == name);
        named.map(|note| note.1.as_str())
    }

    pub fn note<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.notes(name).next()
    }

    /// The named entities and the derived ones, each as `type:name`.
    pub fn typed_entities(&self) -> Vec<String> {
        let typed = |entity: &String| match entity.contains(':') {
            true => entity.clone(),
            false => format!("unknown:{entity}"),
        };
        let mut all: Vec<_> = self
            .entities
            .iter()
            .chain(&self.article.entities)
            .map(typed)
            .collect();
        all.sort();
        all.dedup();
        all
    }

    /// When the fact began to hold.
    pub fn valid_from(&self) -> &str {
        let stated = self
            .metas
            .valid_from
            .as_ref()
            .or(self.article.event_time.as_ref());
        stated.unwrap_or(&self.metas.created_at)
    }

    pub fn is_task(&self) -> bool {
        self.metas.memory_type == MemoryType::Task
    }
}

struct Values<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Values<'a> {
    fn read(head: ElementRef<'a>) -> Result<Self, String> {
        let mut values: HashMap<_, Vec<_>> = HashMap::new();
        for meta in head
            .child_elements()
            .filter(|element| element.value().name() == "meta")
        {
            let full = meta.attr("name").unwrap_or_default();
            let name = match full.strip_prefix("memhtml-") {
                Some(name) if !META_ORDER.contains(&name) => {
                    return Err(format!("{full} is not a known meta"));
                }
                Some(name) if values.contains_key(name) && !REPEATABLE.contains(&name) => {
                    return Err(format!("{full} is given twice"));
                }
                Some(name) => name,
                None if [CORRECTION_REASON, ARCHIVED_FROM, IMPORTED_FROM, LOADED_BY]
                    .contains(&full) =>
                {
                    full
                }
                None => continue,
            };
            values
                .entry(name)
                .or_default()
                .push(meta.attr("content").unwrap_or_default().trim());
        }
        Ok(Self(values))
    }

    fn all(&self, name: &str) -> Vec<String> {
        let values = self.0.get(name).into_iter().flatten();
        values
            .filter(|value| !value.is_empty())
            .map(ToString::to_string)
            .collect()
    }

    fn text(&self, name: &str) -> Option<String> {
        self.all(name).into_iter().next()
    }

    fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    fn time(&self, name: &str) -> Result<Option<String>, String> {
        match self.text(name) {
            Some(at) if time::parse(&at).is_none() => Err(format!("memhtml-{name} is not a time")),
            at => Ok(at),
        }
    }

    fn metas(&self) -> Result<Metas, String> {
        let lacks = |name: &str| format!("it lacks a valid memhtml-{name} meta");
        let memory_type = self.parsed("type").ok_or_else(|| lacks("type"))?;
        let status = self
            .text("status")
            .filter(|status| status == "active" || status == "archived");
        let task_status = self.parsed("task-status");
        match (memory_type == MemoryType::Task, task_status.is_some()) {
            (true, false) => return Err(lacks("task-status")),
            (false, true) => return Err("only a task may have a task status".into()),
            _ => {}
        }
        Ok(Metas {
            memory_type,
            status: status.ok_or_else(|| lacks("status"))?,
            created_at: self.time("created")?.ok_or_else(|| lacks("created"))?,
            updated_at: self.time("updated")?.ok_or_else(|| lacks("updated"))?,
            confidence: self
                .parsed("confidence")
                .filter(|value| (0.0..=1.0).contains(value)),
            importance: self
                .parsed("importance")
                .filter(|value| (1..=10).contains(value)),
            content_hash: self.text("content-hash"),
            author: self.text("author"),
            session_id: self.text("session"),
            prompt_id: self.text("prompt"),
            turn_uuid: self.text("turn"),
            valid_from: self.time("valid-from")?,
            valid_until: self.time("valid-until")?,
            reprieves: self.parsed("reprieves"),
            archived_at: self.time("archived")?,
            superseded_by: self.text("superseded-by"),
            needs_revision: self.parsed("needs-revision"),
            task_status,
            due_at: self.time("due")?,
            correction_reason: self.text(CORRECTION_REASON),
        })
    }
}

fn notes(head: ElementRef) -> Vec<(String, String)> {
    let note = |meta: ElementRef| {
        let name = meta
            .attr("name")
            .filter(|name| name.starts_with(NOTE) || *name == super::SAVED_IN)?;
        let value = meta.attr("content")?.trim();
        (!value.is_empty()).then(|| (name.into(), value.into()))
    };
    head.child_elements().filter_map(note).collect()
}

fn links(head: ElementRef) -> Result<Vec<Link>, String> {
    let mut links = Vec::new();
    for link in head
        .child_elements()
        .filter(|element| element.value().name() == "link")
    {
        let Some(token) = link
            .attr("rel")
            .and_then(|rel| rel.strip_prefix("memhtml-"))
        else {
            continue;
        };
        let rel = token.replace('-', "_");
        if ![MEMORY_RELS, TASK_RELS, OTHER_RELS]
            .iter()
            .any(|known| known.contains(&rel.as_str()))
        {
            return Err(format!("memhtml-{token} is not a known link"));
        }
        let href = link.attr("href").unwrap_or_default();
        let is_plain = |path: &str| !path.split('/').any(|part| matches!(part, "" | "." | ".."));
        if !href.strip_prefix('/').is_some_and(is_plain) {
            return Err(format!(
                "a {rel} link does not hold a path from the top of the store"
            ));
        }
        links.push(Link {
            rel,
            href: href.into(),
        });
    }
    Ok(links)
}
