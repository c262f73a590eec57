//! Reading the sources that were imported once again, with nobody watching.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::Settings;
use memhtml_store::{Destination, Store};

use super::{Plan, Source, Wanted};
use crate::jobs::fence;

pub(crate) fn is_due(env: &Environment, root: &Path) -> bool {
    Store::follows_any(root)
        && Settings::load(env).is_ok_and(|settings| is_on(&settings) && !settings.paused)
}

pub fn is_on(settings: &Settings) -> bool {
    !settings.privacy.following_off
}

pub fn switch(env: &Environment, is_on: bool) -> Result<()> {
    Settings::update(env, |settings| settings.privacy.following_off = !is_on)?;
    Ok(())
}

/// An earlier release kept no record of its sources. A file that it imported counts if the source
/// has it in its usual place.
pub(super) fn begin(env: &Environment, store: &Store) -> Result<()> {
    store.follow_earlier_imports(|ids| {
        let sources = ids.iter().filter_map(|id| Source::named(id));
        let wanted = Wanted::Followed(sources.filter(|one| one.is_found()).collect(), fence(env));
        let plan = Plan::new(env, store.root(), &wanted, &|_| true)?;
        let known = plan.known.into_iter().map(|(_, fact)| fact);
        Ok(known.chain(plan.incoming).map(|fact| fact.origin).collect())
    })
}

pub(crate) fn run(env: &Environment, store: &Store) -> Result<()> {
    begin(env, store)?;
    let followed = store.followed()?;
    let sources: Vec<_> = followed.keys().filter_map(|id| Source::named(id)).collect();
    if sources.is_empty() || !is_due(env, store.root()) {
        return Ok(());
    }
    let mut plan = Plan::new(
        env,
        store.root(),
        &Wanted::Followed(sources, fence(env)),
        &|_| true,
    )?;
    for (shown, fact) in plan.shown.facts.iter_mut().zip(&mut plan.incoming) {
        // Of a source that is offered unticked, only the files that the user chose are followed.
        let is_chosen = followed
            .get(shown.source)
            .is_some_and(|origins| origins.contains(&fact.origin));
        shown.ticked &=
            is_chosen || Source::named(shown.source).is_some_and(|source| source.doubt.is_none());
        // Only the person puts something into every chat, so a preference is proposed for that.
        fact.draft.everywhere |= fact.destination == Destination::Everywhere;
    }
    plan.apply(env, &plan.usual_choice(), &|_| true).map(drop)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use memhtml_base::Os;

    use super::*;
    use crate::jobs::STARTED_IN;
    use crate::testing::Home;

    const PROJECTS: [&str; 3] = ["src/shop", "Documents/blog", "Desktop/game"];

    /// A note in the project itself, and one in Claude Code's own folder.
    fn note(home: &Home, project: &str, name: &str, text: &str) {
        let folder = home.at(project).display().to_string();
        let key = folder.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let own = format!(".claude/projects/{key}/memory/{name}.md");
        home.write(own, &format!("- Claude learned that {project} {text}.\n"));
        let inside = format!("{project}/.serena/memories/{name}.md");
        home.write(
            inside,
            &format!("- Serena learned that {project} {text}.\n"),
        );
    }

    /// The projects of which a note is not yet a memory.
    fn unimported(home: &Home, store: &Store) -> Vec<&'static str> {
        let plan = Plan::new(&home.env, store.root(), &Wanted::Found, &|_| true).unwrap();
        let count = |project| {
            plan.shown
                .facts
                .iter()
                .filter(|fact| fact.text.contains(project))
                .count()
        };
        assert!(
            PROJECTS
                .iter()
                .all(|project| [0, 2].contains(&count(*project)))
        );
        PROJECTS
            .into_iter()
            .filter(|project| count(*project) > 0)
            .collect()
    }

    #[test]
    fn on_macos_it_enters_a_guarded_folder_only_for_a_tool_that_works_there() {
        let mut home = Home::new();
        home.env.os = Os::MacOs;
        let store = home.remember();
        for project in PROJECTS {
            let folder = home.project(project);
            home.set(|settings| _ = settings.remember_project(&folder));
            note(&home, project, "first", "is built with make");
        }
        let sources = ["claude", "serena"].map(|id| Source::named(id).unwrap());
        let asked = Wanted::Sources(sources.into());
        let plan = Plan::new(&home.env, store.root(), &asked, &|_| true).unwrap();
        let applied = plan.apply(&home.env, &plan.usual_choice(), &|_| true);
        assert_eq!(applied.unwrap().added(), 6);

        for project in PROJECTS {
            note(&home, project, "second", "ships on Tuesdays");
        }
        run(&home.env, &store).unwrap();
        assert_eq!(
            unimported(&home, &store),
            ["Documents/blog", "Desktop/game"]
        );
        let tool_is_in = home.at("Documents/blog/docs").display().to_string();
        home.env.vars.insert(STARTED_IN.into(), tool_is_in);
        run(&home.env, &store).unwrap();
        assert_eq!(unimported(&home, &store), ["Desktop/game"]);

        let record = store.root().join(".memhtml/native/followed.json");
        assert!(
            !std::fs::read_to_string(record)
                .unwrap()
                .contains("withdrawn")
        );
    }
}
