#![no_main]

use memhtml_edit::block::Markers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    memhtml_fuzz::check_block(bytes, Markers::Markdown);
    memhtml_fuzz::check_block(bytes, Markers::Shell);
});
