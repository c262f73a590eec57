//! Keeps GTK and WebKit out of the program's start-up on x86-64 Linux.
//!
//! Linked as usual they bring some 170 libraries, which every hook would load and a server would
//! lack. So each of their functions gets a stub that jumps through a slot. The linker takes the
//! stubs in place of the real functions, drops those that nothing calls, and finds the libraries
//! unneeded. `src/late_link.rs` fills the slots before the window opens.

use std::collections::BTreeSet;
use std::env;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::tool::{self, Result};

/// Each library's pkg-config package and file.
const LIBRARIES: [(&str, &str); 14] = [
    ("webkit2gtk-4.1", "libwebkit2gtk-4.1.so"),
    ("javascriptcoregtk-4.1", "libjavascriptcoregtk-4.1.so"),
    ("libsoup-3.0", "libsoup-3.0.so"),
    ("gtk+-3.0", "libgtk-3.so"),
    ("gdk-3.0", "libgdk-3.so"),
    ("gdk-pixbuf-2.0", "libgdk_pixbuf-2.0.so"),
    ("atk", "libatk-1.0.so"),
    ("pango", "libpango-1.0.so"),
    ("cairo", "libcairo.so"),
    ("cairo-gobject", "libcairo-gobject.so"),
    ("gio-2.0", "libgio-2.0.so"),
    ("gobject-2.0", "libgobject-2.0.so"),
    ("glib-2.0", "libglib-2.0.so"),
    ("dbus-1", "libdbus-1.so"),
];

pub fn link_stubs() -> Result<()> {
    if env::var("TARGET")? != "x86_64-unknown-linux-gnu" {
        return Ok(());
    }
    let mut functions = BTreeSet::new();
    for (package, file) in LIBRARIES {
        let folder = tool::output(Command::new("pkg-config").args(["--variable=libdir", package]))?;
        functions.extend(exported_functions(&Path::new(&folder).join(file))?);
    }
    assemble(&Vec::from_iter(functions), Path::new(&env::var("OUT_DIR")?))?;
    // GNU ld would otherwise keep every slot. It is lld's default.
    println!("cargo::rustc-link-arg=-Wl,-z,start-stop-gc");
    // At a fixed address the loader has no pointers to patch, most of them the window's, which was
    // half of a hook's start-up. Libraries, heap and stack are still placed at random.
    println!("cargo::rustc-link-arg=-no-pie");
    // The unwinder is linked in, which spares a hook the loading of libgcc_s.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    println!("cargo::rustc-cfg=late_link");
    Ok(())
}

/// Assembling takes seconds, so it happens here and only on a change. `global_asm!` would repeat it
/// on every compilation.
fn assemble(functions: &[String], folder: &Path) -> Result<()> {
    // The assembler's time grows with the square of a file's sections.
    let files: Vec<String> = functions.chunks(500).map(stubs).collect::<Result<_>>()?;
    let (assembly, assembled) = (files.concat(), folder.join("assembled"));
    if !fs::read(&assembled).is_ok_and(|earlier| earlier == assembly.as_bytes()) {
        let mut build = cc::Build::new();
        for (index, text) in files.iter().enumerate() {
            let source = folder.join(format!("late_link_{index}.s"));
            fs::write(&source, text)?;
            build.file(source);
        }
        build
            .debug(false)
            .cargo_metadata(false)
            .try_compile("late_link")?;
        fs::write(assembled, assembly)?;
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static:+whole-archive=late_link");
    Ok(())
}

fn exported_functions(library: &Path) -> Result<Vec<String>> {
    let listing = tool::output(
        Command::new("nm")
            .args(["--dynamic", "--defined-only", "--portability"])
            .arg(library),
    )?;
    Ok(listing
        .lines()
        .filter_map(|line| {
            let mut fields = line.split(' ');
            let name = fields.next()?.split('@').next()?;
            // Leaves out C++ and private names, which could shadow those of another library.
            let public = name.starts_with(|first: char| first.is_ascii_lowercase());
            (public && fields.next()? == "T").then(|| name.to_owned())
        })
        .collect())
}

/// Every piece has a section of its own, so that the linker can drop it. Until it is filled, a slot
/// points at its function's name.
fn stubs(functions: &[String]) -> Result<String> {
    let mut assembly = String::from(".section .note.GNU-stack,\"\",@progbits\n");
    for (index, name) in functions.iter().enumerate() {
        writeln!(
            assembly,
            r#"
.section .text.{name},"ax",@progbits
.globl {name}
.hidden {name}
.type {name},@function
{name}: jmp *.Lslot{index}(%rip)
.section late_imports,"aw",@progbits,unique,{index}
.balign 8
.Lslot{index}: .quad .Lname{index}
.section .rodata.{name},"a",@progbits
.Lname{index}: .asciz "{name}""#
        )?;
    }
    Ok(assembly)
}
