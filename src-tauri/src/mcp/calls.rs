//! Each tool's arguments as a call on the store. The results are trimmed to their shapes afterwards.

use memhtml_store::{
    BatchOptions, Correction, Draft, ListQuery, Provenance, Scope, SessionQuery, Store, Text,
};
use serde_json::{Map, Value, json};

use super::{Refusal, resources, without_embeddings};

type Outcome = Result<Value, Refusal>;

/// Arguments that have been checked against the tool's input shape.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a Value);

impl<'a> Arguments<'a> {
    fn text(self, name: &str) -> &'a str {
        self.0[name].as_str().unwrap_or_default()
    }

    fn optional(self, name: &str) -> Option<String> {
        self.0[name].as_str().map(String::from)
    }

    fn items(self, name: &str) -> impl Iterator<Item = &'a Value> {
        self.0[name].as_array().into_iter().flatten()
    }

    fn texts(self, name: &str) -> Vec<String> {
        self.items(name)
            .filter_map(Value::as_str)
            .map(String::from)
            .collect()
    }

    fn count(self, name: &str) -> Option<usize> {
        self.0[name].as_f64().map(|number| number as usize)
    }

    fn flag(self, name: &str) -> bool {
        self.0[name] == true
    }

    fn provenance(self) -> Provenance {
        Provenance {
            session_id: self.optional("session_id"),
            prompt_id: self.optional("prompt_id"),
            turn_uuid: self.optional("turn_uuid"),
        }
    }

    fn content(self) -> memhtml_store::Result<Text> {
        Text::one_of(self.optional("body"), self.optional("article_html"))
    }

    fn draft(self) -> memhtml_store::Result<Draft> {
        Ok(Draft {
            path: self.optional("path"),
            strict_path: self.flag("strict_path"),
            workspace: self.optional("workspace"),
            tags: self.texts("tags"),
            entities: self.texts("entities"),
            importance: self.0["importance"].as_f64().map(|number| number as i64),
            confidence: self.0["confidence"].as_f64(),
            provenance: self.provenance(),
            ..Draft::new(
                self.text("title"),
                self.text("memory_type").parse()?,
                self.content()?,
            )
        })
    }

    /// The filters that searching and listing spell alike.
    fn scope(self, types: Vec<String>, tags: Vec<String>) -> memhtml_store::Result<Scope> {
        Ok(Scope {
            types: types
                .iter()
                .map(|name| name.parse())
                .collect::<Result<_, _>>()?,
            tags,
            workspace: self.optional("workspace"),
            entity: self.optional("entity"),
            facets: self.texts("facets"),
            include_archived: self.flag("include_archived"),
            as_of: self.optional("as_of"),
        })
    }
}

pub fn write(store: &Store, given: Arguments) -> Outcome {
    Ok(json!(store.write(&given.draft()?)?))
}

pub fn write_batch(store: &Store, given: Arguments) -> Outcome {
    let options = BatchOptions {
        continue_on_error: given.flag("continue_on_error"),
        detect_conflicts: given.flag("detect_conflicts"),
        detect_near_duplicates: given.flag("detect_near_duplicates"),
        last_wins: given.optional("consolidate").is_some(),
        provenance: given.provenance(),
    };
    let batch = store.write_batch(
        given.items("ops").map(|op| Arguments(op).draft()).collect(),
        &options,
    )?;
    let failure = batch
        .results
        .iter()
        .find_map(|op| Some((op.index, op.code?, op.error.as_ref()?)));
    match failure.filter(|_| !options.continue_on_error) {
        Some((index, code, why)) => Err(Refusal::new(
            code,
            &format!("ops[{index}]: {why} Nothing was written."),
        )),
        None => Ok(json!(batch)),
    }
}

pub fn read(store: &Store, given: Arguments) -> Outcome {
    let detail = store.read(given.text("path"), &given.provenance())?;
    let mut result = json!(detail);
    let metas = result["metas"].as_object().into_iter().flatten();
    let as_text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    };
    let mut meta: Map<_, _> = metas
        .map(|(name, value)| (name.clone(), as_text(value).into()))
        .collect();
    for (kind, names) in [("entity", &detail.entities), ("tag", &detail.tags)] {
        meta.extend(
            names
                .iter()
                .map(|name| (format!("{kind}:{name}"), "true".into())),
        );
    }
    result["meta"] = meta.into();
    result["memory_type"] = detail.metas.memory_type.as_str().into();
    Ok(result)
}

pub fn search(store: &Store, given: Arguments) -> Outcome {
    let scope = given.scope(given.texts("memory_types"), given.texts("tags"))?;
    let hits = store.search(
        given.text("query"),
        &scope,
        given.count("limit").unwrap_or(10),
    )?;
    Ok(without_embeddings(
        hits,
        &["degraded", "vectorCoverage", "arms"],
    ))
}

pub fn recall(store: &Store, given: Arguments) -> Outcome {
    let scope = Scope {
        workspace: given.optional("workspace"),
        ..Scope::default()
    };
    let pack = store.recall(
        given.text("query"),
        &scope,
        given.count("budget_chars").unwrap_or(16_000),
    )?;
    let lateral: Vec<_> = pack
        .arcs
        .index_lines
        .iter()
        .chain(&pack.memories.index_lines)
        .collect();
    let mut result = without_embeddings(&pack, &["degraded", "vectorCoverage"]);
    result["sections"] = json!({ "arcs": pack.arcs.disclosed, "memories": pack.memories.disclosed, "lateral": lateral });
    Ok(result)
}

pub fn correct(store: &Store, given: Arguments) -> Outcome {
    let correction = Correction {
        title: given.text("title").into(),
        text: given.content()?,
        memory_type: None,
        reason: given.optional("reason"),
        provenance: given.provenance(),
    };
    let done = store.correct(given.text("target_path"), &correction)?;
    Ok(
        json!({ "path": done.path, "superseded": [done.archived_path], "archived": [done.archived_path] }),
    )
}

pub fn link(store: &Store, given: Arguments) -> Outcome {
    let mut result = json!(store.link(
        given.text("src_path"),
        given.text("rel"),
        given.text("dst_path")
    )?);
    result["ok"] = true.into();
    Ok(result)
}

pub fn neighbors(store: &Store, given: Arguments) -> Outcome {
    let found = store.neighbors(
        given.text("path"),
        given.count("depth"),
        given.count("limit"),
        &given.texts("rels"),
    )?;
    let mut result = json!(found);
    result["node_limit"] = found.limit.into();
    result["dropped_node_count"] = found.nodes_dropped.into();
    Ok(result)
}

pub fn resolve(store: &Store, given: Arguments) -> Outcome {
    let resolved = store.resolve(given.text("path"))?;
    let mut result = json!(resolved);
    let commit = resolved
        .indexed_commit
        .filter(|commit| store.read_at(commit, &resolved.path).is_ok());
    result["pinned_uri"] = commit
        .map(|commit| resources::pinned(&commit, &resolved.path))
        .into();
    Ok(result)
}

pub fn archive(store: &Store, given: Arguments) -> Outcome {
    Ok(json!(
        store.archive(given.text("path"), given.text("reason"))?
    ))
}

pub fn reinforce(store: &Store, given: Arguments) -> Outcome {
    Ok(json!(store.reinforce(
        &given.texts("paths"),
        given.text("signal").parse()?,
        &given.provenance()
    )?))
}

pub fn list(store: &Store, given: Arguments) -> Outcome {
    let one = |name| {
        given
            .optional(name)
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect()
    };
    let query = ListQuery {
        scope: given.scope(one("memory_type"), one("tag"))?,
        para: given.optional("para"),
        limit: given.count("limit"),
        cursor: given.optional("cursor"),
    };
    Ok(json!(store.list(&query)?))
}

pub fn trace_search(store: &Store, given: Arguments) -> Outcome {
    let query = SessionQuery {
        text: given.text("query").into(),
        cwd: given.optional("cwd"),
        since: given.optional("since"),
        limit: given.count("limit"),
    };
    Ok(json!({ "sessions": store.search_sessions(&query)? }))
}

pub fn trace_links(store: &Store, given: Arguments) -> Outcome {
    Ok(
        json!({ "links": store.session_links(&given.optional("session_id"), &given.optional("path"))? }),
    )
}

pub fn status(store: &Store, _: Arguments) -> Outcome {
    Ok(without_embeddings(
        store.status()?,
        &["embedderUp", "vectorCoverage", "vectorCoverageFloor"],
    ))
}
