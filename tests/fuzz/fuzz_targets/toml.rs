#![no_main]

use memhtml_edit::Syntax;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| memhtml_fuzz::check_document(bytes, Syntax::Toml));
