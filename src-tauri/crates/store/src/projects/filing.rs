//! Which workspace a new memory goes to, and what it records of its saving.

use std::collections::HashMap;

use super::caller::{Caller, Reach};
use super::catalog::Catalog;
use super::checkout::Checkout;
use super::names;
use super::standing::Standing;
use crate::error::{Error, Result};
use crate::folder::Folder;
use crate::format::{
    Draft, HeadEdit, Memory, MemoryType, OVERRIDES, SAVED_IN, SAVED_IN_WORKSPACE, SET_APART,
    Spread, escape_text, saved_in_workspace,
};
use crate::paths;
use crate::text::given;

pub struct Filing<'a> {
    caller: &'a Caller,
    pub catalog: Catalog,
    checkout: Option<Checkout>,
    /// Of the caller's folder.
    standing: Standing,
    /// The caller's project, once a memory has needed it.
    home: Option<String>,
    /// Each name that was asked for, with its workspace and whether that is the caller's own.
    decided: HashMap<String, (String, bool)>,
}

/// Where a correction goes.
pub struct Succession {
    /// `None` where its type decides that.
    pub folder: Option<String>,
    /// The old memory is for more chats than the new one may be, so those keep it.
    pub keeps_old: bool,
}

impl<'a> Filing<'a> {
    /// The caller holds the write lock.
    pub fn new(store: &Folder, caller: &'a Caller) -> Result<Self> {
        let catalog = Catalog::load(store)?;
        let checkout = caller.checkout().filter(|checkout| {
            let is_the_store =
                dunce::canonicalize(&store.root).is_ok_and(|root| root == checkout.root);
            checkout.root.is_dir() && !is_the_store && !caller.is_folder_unknown
        });
        let standing = checkout.as_ref().map(|checkout| catalog.standing(checkout));
        Ok(Self {
            standing: standing.unwrap_or_default(),
            caller,
            catalog,
            checkout,
            home: None,
            decided: HashMap::new(),
        })
    }

    /// A server that we did not install may have been started anywhere, so a plain folder is its
    /// project only if it is one already.
    fn is_in_a_project(&self) -> bool {
        self.checkout.as_ref().is_some_and(|checkout| {
            self.caller.reach.is_confined() || checkout.is_declared || self.standing.home.is_some()
        })
    }

    /// The caller's project, begun if need be.
    fn home(&mut self) -> Result<String> {
        if let (None, Some(checkout)) = (&self.home, &self.checkout) {
            self.home = Some(self.catalog.found(checkout)?);
        }
        self.home.clone().ok_or_else(unknown_folder)
    }

    /// The draft with the path that it may have, and the folder for it if its project decides that.
    pub fn file(&mut self, draft: &Draft) -> Result<(Draft, Option<String>)> {
        let mut draft = draft.clone();
        let typed = given(&draft.path).map(|path| path.trim_start_matches('/').to_owned());
        let typed = typed.filter(|path| paths::is_usable(path));
        let is_bound = self.standing.is_private || self.caller.reach.is_confined();
        let in_path = typed.as_deref().and_then(paths::workspace);
        if !is_bound && typed.is_some() {
            if let Some(workspace) = in_path.filter(|workspace| self.is_closed(workspace)) {
                self.another_project(workspace, &[workspace.into()])?;
            }
            return Ok((draft, None));
        }
        let is_tool_at_home = !self.caller.reach.is_person() && self.is_in_a_project();
        let stays = self.standing.is_private
            || (is_tool_at_home && (!draft.everywhere || opens_chats(draft.memory_type)));
        let (workspace, is_own) = match given(&draft.workspace).or(in_path) {
            Some(name) => self.decide(name)?,
            None if stays => (self.home()?, true),
            None if self.caller.is_folder_unknown && !draft.everywhere => {
                return Err(unknown_folder());
            }
            None => {
                if is_tool_at_home {
                    self.home()?;
                }
                return Ok((draft, None));
            }
        };
        if !is_own
            && self.caller.reach.is_confined()
            && draft.memory_type == MemoryType::UserPreference
        {
            let message =
                "A preference opens only the chats where it was saved, so nothing was saved.";
            return Err(Error::invalid(message)
                .hint("Leave workspace out, or save it for that project as a semantic memory."));
        }
        let in_project = format!("projects/{workspace}");
        if let Some(path) = typed.filter(|path| !self.is_beside(path, Some(&workspace))) {
            if draft.strict_path {
                return Err(
                    Error::invalid(format!("{path} is outside this project.")).hint(format!(
                        "Start the path with {in_project}/, or leave it out."
                    )),
                );
            }
            draft.path = Some(format!("{in_project}/{}.html", paths::split(&path).1));
        }
        // By the Node tool's rule, arcs and people are filed apart from any workspace.
        let is_filed_apart = !paths::folder_for(&draft).starts_with("projects/");
        let folder = match draft.memory_type {
            MemoryType::Task => Some(format!("{in_project}/tasks")),
            _ if is_filed_apart && !is_own && self.caller.reach.is_person() => None,
            _ => Some(in_project),
        };
        Ok((draft, folder))
    }

    /// A correction stays in its project. One that may not reach all the old memory's chats goes to
    /// the caller's own.
    pub fn succeed(
        &mut self,
        path: &str,
        old: &Memory,
        memory_type: MemoryType,
    ) -> Result<Succession> {
        let workspace = paths::workspace(path);
        if workspace.is_none() && self.caller.is_folder_unknown {
            return Err(unknown_folder());
        }
        let is_order = !self.caller.reach.is_person() && opens_chats(memory_type);
        let is_narrowed = workspace.is_none() && (self.standing.is_private || is_order);
        let moves_in = (is_narrowed && self.is_in_a_project())
            .then(|| self.home())
            .transpose()?;
        let is_as_narrow = moves_in.is_none() && Spread::of(old).is_some_and(Spread::is_held);
        let tasks = if memory_type == MemoryType::Task {
            "/tasks"
        } else {
            ""
        };
        let folder = match moves_in.is_none() && memory_type == old.metas.memory_type {
            true => Some(paths::split(path).0.into()),
            false => workspace
                .or(moves_in.as_deref())
                .map(|workspace| format!("projects/{workspace}{tasks}")),
        };
        Ok(Succession {
            folder,
            keeps_old: is_narrowed
                && !is_as_narrow
                && !old.is_task()
                && memory_type != MemoryType::Task,
        })
    }

    fn decide(&mut self, name: &str) -> Result<(String, bool)> {
        if let Some(known) = self.decided.get(name) {
            return Ok(known.clone());
        }
        let is_bound = self.standing.is_private || self.caller.reach.is_confined();
        let known = Vec::from_iter(self.catalog.known_as(name));
        let decided = match known.as_slice() {
            _ if self.is_own_name(name) => (self.home()?, true),
            known if is_bound && known.iter().any(|one| self.standing.given.contains(one)) => {
                let outer = known.iter().find(|one| self.standing.given.contains(one));
                match outer.filter(|_| !self.standing.is_private) {
                    Some(outer) => (outer.clone(), true),
                    None => (self.home()?, true),
                }
            }
            [] if is_bound && (self.checkout.is_some() || self.caller.is_folder_unknown) => {
                (self.home()?, true)
            }
            [] if is_bound => (self.by_name(name)?, false),
            known if is_bound || known.iter().any(|one| self.is_closed(one)) => {
                (self.another_project(name, known)?, false)
            }
            [only] if name.contains('/') => (only.clone(), false),
            _ => (self.by_name(name)?, false),
        };
        self.decided.insert(name.into(), decided.clone());
        Ok(decided)
    }

    /// For a caller who is not in a private project.
    fn is_closed(&self, workspace: &str) -> bool {
        !self.caller.reach.is_person() && self.catalog.is_private(workspace)
    }

    fn is_own_name(&self, name: &str) -> bool {
        let of_home = self
            .standing
            .home
            .iter()
            .flat_map(|main| [main, self.catalog.name(main)]);
        let mut own = of_home.chain(self.checkout.iter().map(|checkout| checkout.name.as_str()));
        own.any(|own| names::plain(own) == names::plain(name))
    }

    /// The one project that `name` surely means, if a chat here may save to it.
    fn another_project(&self, name: &str, known: &[String]) -> Result<String> {
        let why = match known {
            _ if self.standing.is_private => {
                "is another project, and this one keeps all that is saved in it"
            }
            [_] if self.checkout.is_some() && names::is_generic(name) => {
                "may mean another project, or a part of this one"
            }
            [only] if !self.catalog.is_private(only) => return Ok(only.clone()),
            _ if self.caller.is_folder_unknown => return Err(unknown_folder()),
            [_] => "takes memories only from its own chats",
            _ => "is the name of several projects",
        };
        Err(
            Error::invalid(format!("Nothing was saved: “{name}” {why}.")).hint(
                "Leave workspace out to save it here, or save it from a chat in that project.",
            ),
        )
    }

    /// The workspace that goes by this name, made if there is none.
    pub fn by_name(&mut self, name: &str) -> Result<String> {
        let usual = names::workspace_for(name);
        let called = self.catalog.called(name);
        let is_shown_so =
            |one: &&String| names::plain(self.catalog.name(one)) == names::plain(name);
        let known = [&usual]
            .into_iter()
            .chain(called.iter().filter(is_shown_so))
            .find(|one| self.catalog.exists(one));
        if let Some(workspace) = known {
            return Ok(workspace.clone());
        }
        let joins = self
            .checkout
            .clone()
            .filter(|checkout| checkout.is_declared && self.caller.reach == Reach::Agent);
        let part_of = joins
            .map(|checkout| self.catalog.found(&checkout))
            .transpose()?;
        let record = self.catalog.create(&usual, name)?;
        (record.also_by_name, record.part_of) = (part_of.is_some(), part_of);
        Ok(usual)
    }

    /// Adds which tool saved the memory, in which project, and how far it was meant to spread.
    pub fn stamp(&self, head: &mut HeadEdit, draft: &Draft, workspace: Option<&str>) {
        if let Some(tool) = &self.caller.tool {
            head.set("author", tool);
        }
        let home = self.home.as_deref().or(self.standing.home.as_deref());
        let declared = self
            .checkout
            .as_ref()
            .filter(|checkout| checkout.is_declared);
        let name = home.map(|main| self.catalog.name(main));
        let name = name.or(declared.map(|checkout| &*checkout.name));
        if let Some(name) = name {
            head.note(SAVED_IN, name);
        }
        if let Some(home) = home {
            // As a path, which a sync follows when it renames the workspace.
            head.note(SAVED_IN_WORKSPACE, &format!("/projects/{home}/"));
        }
        let is_for_here =
            self.standing.is_private || (given(&draft.workspace).is_some() && !draft.everywhere);
        let spread = match (draft.memory_type, workspace) {
            (_, None) if self.caller.reach.is_person() => name.map(|_| Spread::Chosen),
            // An import's source says that it is about the user, and was noted in one project.
            (MemoryType::UserPreference, Some(_)) if draft.everywhere && !is_for_here => {
                Some(Spread::Proposed)
            }
            _ if self.caller.reach.is_person() => None,
            (MemoryType::UserPreference, Some(_)) if is_for_here => None,
            (MemoryType::UserPreference, _) => Some(Spread::Proposed),
            (MemoryType::Task, None) => Some(Spread::Here),
            (_, None) => name.map(|_| Spread::Everywhere),
            (_, Some(_)) => None,
        };
        if let Some(spread) = spread {
            spread.note(head);
        }
    }

    /// A correction is for the same chats as what it corrects, and is asked about only if that was.
    pub fn inherit(&self, head: &mut HeadEdit, old: &Memory) {
        if let Some(held) = Spread::of(old).filter(|spread| spread.is_held()) {
            held.note(head);
        }
        if let Some(value) = old.note(OVERRIDES) {
            head.set_note(OVERRIDES, value);
        }
    }

    /// The projects in whose chat the memory may have been saved. `None` if it was saved in none.
    pub fn saved_in(&self, memory: &Memory) -> Option<Vec<String>> {
        let exact = memory.note(SAVED_IN_WORKSPACE).and_then(saved_in_workspace);
        Some(self.catalog.saved_in(exact, memory.note(SAVED_IN)?))
    }

    /// What to note when the person says where the memory applies.
    pub fn chosen(&self, memory: &Memory) -> Spread {
        let mut projects = self.saved_in(memory).into_iter().flatten();
        match projects.any(|main| self.catalog.is_private(&main)) {
            true => Spread::DespitePrivate,
            false => Spread::Chosen,
        }
    }

    /// Whether whoever is given the memories of `workspace` is given the one at `path`.
    pub fn reaches(&self, path: &str, workspace: Option<&str>) -> bool {
        paths::workspace(path).is_none() || self.is_beside(path, workspace)
    }

    /// Whether `path` is in the same project as `workspace`, or both are in none.
    pub fn is_beside(&self, path: &str, workspace: Option<&str>) -> bool {
        let main = |workspace| self.catalog.main(workspace);
        paths::workspace(path).map(main) == workspace.map(main)
    }
}

/// A memory of such a type and of no project is given at the start of every chat.
pub fn opens_chats(memory_type: MemoryType) -> bool {
    matches!(memory_type, MemoryType::UserPreference | MemoryType::Task)
}

fn unknown_folder() -> Error {
    Error::invalid(
        "Nothing was saved: this tool does not say which project the chat is in. Call again with cwd \
         set to the full path of the folder that you are working in, or to ~ if there is none.",
    )
}

/// The memory with a closing line that names its workspace. The Node tool cannot index two active
/// memories with equal text, and two projects may each need the same sentence. So may two titles.
pub fn set_apart(
    source: &str,
    workspace: Option<&str>,
    title: Option<&str>,
) -> Result<(String, Memory)> {
    let invalid = |why: String| Error::invalid(format!("The memory is not valid: {why}."));
    let whose = workspace.map_or("every project".into(), |name| {
        format!("the project {}", escape_text(name))
    });
    let called = title.map_or_else(String::new, |title| format!(", as {}", escape_text(title)));
    let end = source.to_ascii_lowercase().rfind("</article");
    let mut source = source.to_owned();
    source.insert_str(
        end.ok_or_else(|| invalid("its article has no end".into()))?,
        &format!("{SET_APART}{whose}{called}.</aside>\n"),
    );
    let memory = Memory::parse(&source).map_err(invalid)?;
    let source = HeadEdit::new(&source)
        .set("content-hash", &memory.article.hash())
        .finish("The memory")?;
    Ok((source, memory))
}
