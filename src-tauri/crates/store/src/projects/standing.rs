//! Which projects a checkout belongs to. Nothing here changes anything, and each prompt runs it.

use super::catalog::Catalog;
use super::checkout::Checkout;
use super::names;
use super::record::Record;
use super::seen_here::Seen;

/// Where a chat stands among the projects. Each is named by its main workspace.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// The project that takes what is saved there. `None` until the first memory begins one.
    pub home: Option<String>,
    /// The projects whose memories it is given.
    pub given: Vec<String>,
    /// Its project, or one that holds it, keeps all that is saved there.
    pub is_private: bool,
}

impl Catalog {
    pub fn standing(&self, checkout: &Checkout) -> Standing {
        let mut standing = Standing::default();
        if !self.records.values().any(Record::is_tied) {
            return standing;
        }
        // A folder that was a project stays one when a repository is begun above it.
        let mut inner = checkout.inner_folders().map(|folder| self.owners(&folder));
        standing.given = inner.find(|owners| !owners.is_empty()).unwrap_or_default();
        standing.given.extend(self.owners(checkout));
        let private = standing.given.iter().find(|main| self.is_private(main));
        standing.is_private = private.is_some();
        standing.home = private.or(standing.given.first()).cloned();
        if !checkout.is_declared || self.records.values().any(|record| record.private) {
            for outer in checkout.enclosing() {
                self.add_outer(&mut standing, checkout, &outer);
            }
        }
        standing
    }

    /// A repository takes in what lies within it. A plain folder may be where someone keeps all their
    /// clients, so what lies within it is given its memories, and still saves apart.
    fn add_outer(&self, standing: &mut Standing, checkout: &Checkout, outer: &Checkout) {
        let is_subfolder = !checkout.is_declared && !outer.is_repository();
        for main in self.owners(outer) {
            let is_private = self.is_private(&main);
            if !is_private && !is_subfolder {
                continue;
            }
            let below = checkout.root.strip_prefix(&outer.root).ok();
            let next = below.and_then(|below| below.iter().next()?.to_str());
            let is_part = is_subfolder && (is_private || next.is_some_and(names::is_inner_folder));
            let takes_it = match outer.is_repository() {
                true => !standing.is_private || checkout.is_submodule(),
                false => is_part && standing.home.is_none(),
            };
            if takes_it {
                standing.home = Some(main.clone());
            }
            standing.is_private |= is_private;
            standing.given.push(main);
        }
    }

    /// The projects that own this very checkout. There are two when two computers each began one.
    pub fn owners(&self, checkout: &Checkout) -> Vec<String> {
        let mut mains: Vec<String> = Vec::new();
        for part in self.tied_to(checkout) {
            let main = self.main(part);
            if !mains.iter().any(|known| known == main) {
                mains.push(main.into());
            }
        }
        mains
    }

    /// The workspaces whose own ties lead to `checkout`, whatever they were merged into.
    pub(super) fn tied_to(&self, checkout: &Checkout) -> Vec<&str> {
        let marks = checkout.own_marks();
        let origins = checkout.origins();
        let seen = self.seen.iter().filter(|seen| seen.has_any(&marks));
        let seen = seen.filter(|seen| !self.has_branched_off(seen, &origins));
        let mut found: Vec<&str> = seen.filter_map(|seen| seen.workspace.as_deref()).collect();
        found.retain(|workspace| self.is_owned(workspace));
        found.extend(self.matching(|_, record| record.has_any(&marks)));

        let own = || {
            found
                .iter()
                .filter_map(|workspace| self.records.get(*workspace))
        };
        // Whoever has the remote that its project has left is somebody else.
        let is_left_behind = own().any(|record| {
            origins
                .iter()
                .any(|key| record.former_remotes.contains(key))
        });
        let is_settled = own().any(|record| record.has_any(&origins));
        // People name one repository's folder differently on each computer, so a name counts only
        // against a project that is on this one, or once the repository is known as a template.
        let is_template = |record: &Record| record.shares_its_remote && record.has_any(&origins);
        let is_template = self.records.values().any(is_template);
        let names_count = |workspace: &str| is_template || self.is_seen(workspace);
        let mut clones = self.matching(|workspace, record| {
            let is_another = || {
                !is_named_alike(record, checkout)
                    || (is_settled
                        && (record.cloned_as.is_some() || own().any(|own| own.cloned_as.is_some())))
            };
            let is_told_apart = || names_count(workspace) && is_another();
            record.has_any(&origins)
                && !is_left_behind
                && !found.contains(&workspace)
                && !is_told_apart()
                && !found.iter().any(|own| self.are_kept_apart(own, workspace))
                && !self.has_left(workspace, &origins)
        });
        // A clone under the template's own name could be any of its projects.
        let is_contested = clones
            .iter()
            .any(|one| self.main(one) != self.main(clones[0]));
        if is_template && is_contested && checkout.cloned_as().is_none() {
            clones.retain(|workspace| self.records[*workspace].cloned_as.is_none());
        }
        found.extend(clones);
        // Only at a checkout's first chat, since this reads every other one's remote.
        if found.is_empty()
            && !origins.is_empty()
            && !self.seen.iter().any(|seen| seen.has_any(&marks))
        {
            found.extend(self.has_moved_to(&origins));
        }
        if found.is_empty() {
            let is_restored = checkout.is_restored();
            // If the marked folder was only moved, this one has just taken its place.
            found = self.matching(|workspace, record| {
                let mut seen = self
                    .seen
                    .iter()
                    .filter(|seen| seen.workspace.as_deref() == Some(workspace));
                record.folders.iter().any(&is_restored)
                    && !seen.any(|seen| record.has_any(&seen.marks()) && seen.now().is_some())
            });
        }
        found
    }

    fn is_seen(&self, workspace: &str) -> bool {
        self.seen
            .iter()
            .any(|seen| seen.workspace.as_deref() == Some(workspace))
    }

    fn matching(&self, test: impl Fn(&str, &Record) -> bool) -> Vec<&str> {
        let records = self
            .records
            .iter()
            .filter(|(workspace, record)| test(workspace, record));
        records.map(|(workspace, _)| workspace.as_str()).collect()
    }

    pub(super) fn are_kept_apart(&self, one: &str, other: &str) -> bool {
        let names = |one: &str, other: &str| {
            let parts = self.parts(self.main(one));
            let records = parts.iter().filter_map(|part| self.records.get(part));
            let mut apart = records.flat_map(|record| &record.apart_from);
            apart.any(|named| self.main(named) == self.main(other))
        };
        names(one, other) || names(other, one)
    }

    /// The project's checkouts on this computer that came from one of `origins`, the earliest first.
    fn seen_from<'a>(
        &'a self,
        workspace: &'a str,
        origins: &'a [String],
    ) -> impl Iterator<Item = &'a Seen> {
        self.seen.iter().filter(move |seen| {
            seen.workspace.as_deref() == Some(workspace)
                && !seen.is_nested
                && shares(&seen.origins, origins)
        })
    }

    /// Whether each such checkout has another remote by now, which its record is yet to learn.
    fn has_left(&self, workspace: &str, origins: &[String]) -> bool {
        let is_the_source = self
            .seen
            .iter()
            .any(|seen| seen.workspace.as_deref() == Some(workspace) && seen.has_any(origins));
        let now = self.seen_from(workspace, origins).filter_map(Seen::now);
        let now: Vec<_> = now.map(|checkout| checkout.origins()).collect();
        !is_the_source
            && !now.is_empty()
            && now
                .iter()
                .all(|theirs| !theirs.is_empty() && !shares(theirs, origins))
    }

    /// The workspace of a checkout that has one of `origins` by now, which its record is yet to learn.
    fn has_moved_to(&self, origins: &[String]) -> Option<&str> {
        let owned = self
            .seen
            .iter()
            .filter(|seen| !seen.is_nested && self.project_of(seen).is_some());
        let mut moved = owned.filter(|seen| {
            let record = seen
                .workspace
                .as_ref()
                .and_then(|workspace| self.records.get(workspace));
            // An earlier release did not note where a checkout came from.
            let is_left = record.is_some_and(|record| {
                origins
                    .iter()
                    .any(|key| record.former_remotes.contains(key))
            });
            !is_left
                && !shares(&seen.origins, origins)
                && seen.now().is_some_and(|now| {
                    let theirs = now.origins();
                    shares(&theirs, origins) && !self.has_branched_off(seen, &theirs)
                })
        });
        moved.next()?.workspace.as_deref()
    }

    /// A clone under a name of its own that has left its remote, while the project's earlier checkout
    /// has not, is a new project begun from a template.
    fn has_branched_off(&self, seen: &Seen, origins: &[String]) -> bool {
        let Some(workspace) = seen.workspace.as_deref() else {
            return false;
        };
        if !seen.is_renamed || seen.is_nested || shares(&seen.origins, origins) {
            return false;
        }
        let earlier = self.seen.iter().take_while(|other| other.mark != seen.mark);
        let mut earlier = earlier.filter(|other| other.workspace.as_deref() == Some(workspace));
        earlier.any(|other| {
            other
                .now()
                .is_some_and(|now| shares(&now.keys(), &seen.origins))
        })
    }
}

/// Two clones of one repository under two names of their own are two projects from a template.
fn is_named_alike(record: &Record, checkout: &Checkout) -> bool {
    let both = record.cloned_as.as_deref().zip(checkout.cloned_as());
    both.is_none_or(|(first, own)| names::are_alike(first, own))
}

pub(super) fn shares(keys: &[String], others: &[String]) -> bool {
    keys.iter().any(|key| others.contains(key))
}
