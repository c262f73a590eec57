//! Every hook pays for the libraries that the program links, and a server has no GUI ones.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use std::process::Command;

const ALLOWED: [&str; 5] = ["ld-linux-x86-64", "libc", "libgcc_s", "libm", "linux-vdso"];

#[test]
fn the_program_links_no_gui_library() {
    let program = env!("CARGO_BIN_EXE_memhtml");
    let output = Command::new("ldd").arg(program).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let linked: Vec<&str> = listing
        .lines()
        .filter_map(|line| line.trim().split(".so").next()?.rsplit('/').next())
        .collect();
    assert!(linked.contains(&"libc"), "{listing}");
    assert!(
        linked.iter().all(|name| ALLOWED.contains(name)),
        "{listing}"
    );
}
