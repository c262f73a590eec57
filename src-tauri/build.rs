//! Prepares what the window needs. Without the `window` feature there is nothing to do.

#[cfg(feature = "window")]
#[path = "build/late_link.rs"]
mod late_link;
#[cfg(feature = "window")]
#[path = "build/tool.rs"]
mod tool;
#[cfg(feature = "window")]
#[path = "build/ui.rs"]
mod ui;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(late_link)");
    #[cfg(feature = "window")]
    if let Err(error) = prepare_window() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

#[cfg(feature = "window")]
fn prepare_window() -> tool::Result<()> {
    ui::build()?;
    late_link::link_stubs()?;
    let windows = tauri_build::WindowsAttributes::new()
        .app_manifest(include_str!("build/windows-manifest.xml"));
    let attributes = tauri_build::Attributes::new()
        .windows_attributes(windows)
        // The page has no capabilities. Left to its default, Tauri would watch their missing
        // folder, which Cargo counts as changed on every build.
        .capabilities_path_pattern("capabilities/*.json");
    tauri_build::try_build(attributes).map_err(|error| format!("{error:#}").into())
}
