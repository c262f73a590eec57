//! A Markdown note as single facts. Models and people write these files, so they are read loosely.

mod blocks;
mod headings;
mod inline;
pub(crate) mod machinery;
mod page;
mod split;

pub(crate) use page::Page;
pub(crate) use split::{Item, Layout};

use crate::Fact;
use crate::reader::{Note, Reader};

/// The facts of a note whose source has no rules of its own.
pub(crate) fn facts(note: &Note) -> Vec<Fact> {
    let page = Page::of(note);
    let items = page.items_under(note.name()).into_iter();
    items.map(|item| item.into_fact(&page.common)).collect()
}

pub(crate) fn read(reader: &mut Reader, note: Option<Note>) {
    reader.add(note.iter().flat_map(facts));
}

/// Markdown that is one fact, as prose.
pub(crate) fn whole(text: &str) -> String {
    blocks::prose(&blocks::parse(text))
}

/// Whether it is only a list of bullets, each of which stands alone.
pub(crate) fn is_list(text: &str) -> bool {
    let blocks = blocks::parse(text);
    let is_bullet =
        |block: &&blocks::Block| block.depth == 1 && block.marker == Some(blocks::Marker::Bullet);
    let is_prose = |block: &&blocks::Block| {
        block.depth == 0
            && !matches!(
                block.shape,
                blocks::Shape::Heading(_) | blocks::Shape::Comment
            )
    };
    let is_reason = |block: &blocks::Block| split::SEQUEL.is_match(&block.text);
    blocks.iter().filter(is_bullet).count() > 1
        && blocks.iter().filter(is_prose).count() == 0
        && !blocks.iter().any(is_reason)
}

pub(crate) fn is_dated(line: &str) -> bool {
    split::DATED
        .is_match(line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t-*.)".contains(c)))
}
