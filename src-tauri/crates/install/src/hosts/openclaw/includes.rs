//! Any object in OpenClaw's config may be `{ $include: FILE or [FILES] }`, merged under its siblings.

use std::path::{Path, PathBuf};

use memhtml_base::paths;
use memhtml_edit::Syntax;
use serde_json::Value;

use crate::computer::problem::{Problem, ProblemKind};
use crate::host::Site;
use crate::host::switches::Config;

const INCLUDE: &str = "$include";
/// OpenClaw's own limit on nesting, which also ends a loop.
const MAX_NESTING: usize = 10;

/// The file in which the value at `keys` belongs, and its keys there. A first sibling would make an
/// include read-only for OpenClaw's own writer, so an include that stands alone is followed.
pub fn locate<'k>(
    site: &Site,
    config: &Path,
    mut keys: &'k [&'k str],
) -> Result<(PathBuf, &'k [&'k str]), Problem> {
    let mut file = config.to_owned();
    for _ in 0..MAX_NESTING {
        let source = Config::read(site, file.clone(), Syntax::Json5);
        let lone_include = (0..keys.len()).find_map(|depth| {
            let object = source.get(&keys[..depth]);
            let members = object.as_object().filter(|members| members.len() == 1)?;
            Some((depth, members.get(INCLUDE)?.clone()))
        });
        let Some((depth, include)) = lone_include else {
            return Ok((file, keys));
        };
        file = match included_files(&file, &include).as_slice() {
            [only] if site.disk.has_file(only) => only.clone(),
            [_] => return Err(refusal(&file, "names a file that is missing")),
            _ => return Err(refusal(&file, "does not name exactly one file")),
        };
        keys = &keys[depth..];
    }
    Err(refusal(config, "leads round in a loop"))
}

fn refusal(file: &Path, why: &str) -> Problem {
    let what = format!("has a “{INCLUDE}” where memhtml belongs, and it {why}.");
    let hint = "Make it name one file that exists, or put that file's settings in its place.";
    Problem::with_file(ProblemKind::Broken, file, &what, hint)
}

fn included_files(from: &Path, include: &Value) -> Vec<PathBuf> {
    let names = match include {
        Value::Array(names) => names.as_slice(),
        name => std::slice::from_ref(name),
    };
    let beside = |name: &str| paths::normalize(&from.with_file_name(name));
    names.iter().filter_map(Value::as_str).map(beside).collect()
}

/// The whole config as OpenClaw sees it, and the files that it came from.
pub fn merged(site: &Site, config: &Path) -> (Value, Vec<Config>) {
    let mut sources = Vec::new();
    (load(site, config, &mut Vec::new(), &mut sources), sources)
}

fn load(site: &Site, file: &Path, chain: &mut Vec<PathBuf>, sources: &mut Vec<Config>) -> Value {
    if chain.len() > MAX_NESTING || chain.iter().any(|open| open == file) {
        return Value::Null;
    }
    let source = Config::read(site, file.into(), Syntax::Json5);
    let mut value = source.get(&[]);
    sources.push(source);
    chain.push(file.into());
    expand(&mut value, file, &mut |next| {
        load(site, next, chain, sources)
    });
    chain.pop();
    value
}

fn expand(value: &mut Value, file: &Path, load: &mut dyn FnMut(&Path) -> Value) {
    let Value::Object(members) = value else {
        return;
    };
    let include = members.shift_remove(INCLUDE);
    for member in members.values_mut() {
        expand(member, file, load);
    }
    if let Some(include) = include {
        let has_siblings = !members.is_empty();
        let siblings = value.take();
        for next in included_files(file, &include) {
            merge(value, load(&next));
        }
        if has_siblings {
            merge(value, siblings);
        }
    }
}

fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            for (key, value) in over {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(base), Value::Array(over)) => base.extend(over),
        (base, over) => *base = over,
    }
}
