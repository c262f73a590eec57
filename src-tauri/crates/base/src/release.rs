//! Which release this program is, and where it finds the next one.
//!
//! Packaging writes that into the built program (`scripts/lib/release.mjs`), before it is signed.
//! So it takes no compiler, and no variable or file on the user's computer can change it.

use std::hint::black_box;
use std::sync::LazyLock;

const SIZE: usize = 1024;

/// A marker, then the version, the address and the public key, a line each, then zeros.
static STAMP: [u8; SIZE] = {
    let text = concat!("memhtml release stamp\n", env!("CARGO_PKG_VERSION"), "\n");
    let mut stamp = [0; SIZE];
    let (start, _) = stamp.split_at_mut(text.len());
    start.copy_from_slice(text.as_bytes());
    stamp
};

/// `black_box` keeps the compiler from assuming that the stamp is still as it wrote it.
static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let text = black_box(&STAMP).utf8_chunks().next();
    let text = text.map_or("", |chunk| chunk.valid());
    text.trim_end_matches('\0').lines().skip(1).collect()
});

/// Where updates come from.
#[derive(Debug, Clone, Copy)]
pub struct UpdateSource {
    /// The address of `latest.json`.
    pub address: &'static str,
    pub public_key: &'static str,
}

pub fn version() -> &'static str {
    LINES.first().unwrap_or(&env!("CARGO_PKG_VERSION"))
}

/// `None` in a build that was packaged without one, or not packaged at all.
pub fn update_source() -> Option<UpdateSource> {
    match LINES[..] {
        [_, address, public_key] => Some(UpdateSource {
            address,
            public_key,
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plain_build_has_its_crates_version_and_no_updates() {
        assert_eq!(*super::LINES, [env!("CARGO_PKG_VERSION")]);
        assert!(super::update_source().is_none());
    }
}
