//! A memory that is yet to be written, and the file that it becomes.

use jiff::Timestamp;

use super::Steering;
use super::article::Article;
use super::head::meta_tag;
use super::run_on::refuse_run_on;
use super::{CUE, ID, Memory, checked_cues, escape_text, prose};
use crate::text::{given, one_line};
use crate::{Error, MemoryType, Result, TaskStatus, time};

#[derive(Debug, Clone)]
pub enum Text {
    /// The first sentence is the claim. Blank lines part paragraphs, and backticks fence code.
    Prose(String),
    Claim {
        claim: String,
        body: Vec<String>,
    },
    /// The content of the `<article>`, with the claim in a `<mark>`.
    Html(String),
}

/// The chat that a call came from.
#[derive(Debug, Clone, Default)]
pub struct Provenance {
    pub session_id: Option<String>,
    pub prompt_id: Option<String>,
    pub turn_uuid: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Draft {
    pub title: String,
    pub memory_type: MemoryType,
    pub text: Text,
    pub path: Option<String>,
    /// Refuse an unusable `path` instead of choosing another.
    pub strict_path: bool,
    pub workspace: Option<String>,
    /// A tool says that it holds in every project. Without that, it stays in the tool's own.
    pub everywhere: bool,
    pub tags: Vec<String>,
    pub entities: Vec<String>,
    /// Short requests in which it will matter.
    pub cues: Vec<String>,
    pub importance: Option<i64>,
    pub confidence: Option<f64>,
    pub provenance: Provenance,
    pub task_status: Option<TaskStatus>,
    pub due: Option<String>,
    /// A date means the end of that day.
    pub valid_until: Option<String>,
    pub steering: Steering,
}

impl Text {
    /// For callers that are offered both forms and must give exactly one.
    pub fn one_of(body: Option<String>, article_html: Option<String>) -> Result<Self> {
        match (given(&body), given(&article_html)) {
            (Some(prose), None) => refuse_run_on(prose).map(|()| Self::Prose(prose.into())),
            (None, Some(markup)) => Ok(Self::Html(markup.into())),
            _ => Err(Error::invalid("Give exactly one of body and article_html.")),
        }
    }
}

impl Draft {
    pub fn new(title: &str, memory_type: MemoryType, text: Text) -> Self {
        Self {
            title: title.into(),
            memory_type,
            text,
            path: None,
            strict_path: false,
            workspace: None,
            everywhere: false,
            tags: Vec::new(),
            entities: Vec::new(),
            cues: Vec::new(),
            importance: None,
            confidence: None,
            provenance: Provenance::default(),
            task_status: None,
            due: None,
            valid_until: None,
            steering: Steering::Usual,
        }
    }

    /// The file's text, and that text as read back.
    pub(crate) fn render(&self, now: Timestamp, id: &str) -> Result<(String, Memory)> {
        let invalid = |why: String| Error::invalid(format!("The memory is not valid: {why}."));
        let markup = match &self.text {
            Text::Prose(text) => prose::from_prose(text, &self.title),
            Text::Claim { claim, body } => prose::from_claim(claim, body),
            Text::Html(markup) => markup.clone(),
        };
        if markup.starts_with("<p><mark></mark>") {
            return Err(invalid("its claim is empty".into()));
        }
        let article = Article::from_markup(&markup).map_err(invalid)?;
        let mut head = format!("<title>{}</title>\n", escape_text(&one_line(&self.title)));
        for (name, value) in self.metas(&time::format(now), article.hash())? {
            head.extend([&meta_tag(&format!("memhtml-{name}"), &value), "\n"]);
        }
        head.extend([&meta_tag(ID, id), "\n"]);
        for cue in checked_cues(&self.cues)? {
            head.extend([&meta_tag(CUE, &cue), "\n"]);
        }
        head.extend(
            self.steering
                .meta()
                .map(|name| meta_tag(name, "yes") + "\n"),
        );
        let source = format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{head}</head>\n\
             <body>\n<article>\n{}\n</article>\n</body>\n</html>\n",
            article.html
        );
        let memory = Memory::parse(&source).map_err(invalid)?;
        if memory.article.text != article.text {
            return Err(invalid(
                "its markup would not read back as it was written".into(),
            ));
        }
        Ok((source, memory))
    }

    fn metas(&self, now: &str, hash: String) -> Result<Vec<(&'static str, String)>> {
        if self
            .importance
            .is_some_and(|value| !(1..=10).contains(&value))
        {
            return Err(Error::invalid("importance must be from 1 to 10."));
        }
        if self
            .confidence
            .is_some_and(|value| !(0.0..=1.0).contains(&value))
        {
            return Err(Error::invalid("confidence must be from 0 to 1."));
        }
        let is_task = self.memory_type == MemoryType::Task;
        let due = match given(&self.due) {
            Some(due) if time::parse(due).is_some() => Some(due.into()),
            Some(due) => Some(time::argument("due", due)?),
            None => None,
        };
        let status = self.task_status.or(is_task.then_some(TaskStatus::Todo));
        let Provenance {
            session_id,
            prompt_id,
            turn_uuid,
        } = &self.provenance;
        let single = [
            ("type", Some(self.memory_type.as_str().into())),
            ("status", Some("active".into())),
            ("created", Some(now.into())),
            ("updated", Some(now.into())),
            (
                "confidence",
                self.confidence.map(|value| format!("{:.2}", value.abs())),
            ),
            ("importance", self.importance.map(|value| value.to_string())),
            ("content-hash", Some(hash)),
            ("session", given(session_id).map(one_line)),
            ("prompt", given(prompt_id).map(one_line)),
            ("turn", given(turn_uuid).map(one_line)),
            (
                "valid-until",
                given(&self.valid_until).map(time::end).transpose()?,
            ),
            ("task-status", status.map(|status| status.as_str().into())),
            ("due", due),
        ];
        let mut metas: Vec<_> = single
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .collect();
        for (name, values) in [("entity", &self.entities), ("tag", &self.tags)] {
            for meta in values.iter().map(|value| (name, one_line(value))) {
                if !meta.1.is_empty() && !metas.contains(&meta) {
                    metas.push(meta);
                }
            }
        }
        Ok(metas)
    }
}
