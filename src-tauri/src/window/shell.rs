//! The native window around the page.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use memhtml_install::Environment;
use tauri::{App, Url, WebviewUrl, WebviewWindowBuilder};

use super::commands;
use super::instance::Instance;
use super::session::Session;

pub fn run(env: Environment, instance: Instance) -> Result<(), String> {
    let session = Session::start(env);
    let context = tauri::generate_context!();
    #[cfg(debug_assertions)]
    let context = from_disk::serve(context, &session.env);

    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_shell::init())
        .manage(Arc::clone(&session))
        .invoke_handler(commands::handler());
    // Tauri panics when the display that the environment names cannot be reached.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(context)));
    panic::set_hook(report_panic);

    let cannot_open = |error: tauri::Error| format!("memhtml cannot open its window: {error}");
    let app = built.map_err(|_| super::NO_DISPLAY)?.map_err(cannot_open)?;
    open_window(&app, &session.env, instance).map_err(cannot_open)?;
    app.run(|_, _| {});
    Ok(())
}

fn open_window(app: &App, env: &Environment, instance: Instance) -> tauri::Result<()> {
    // The launch benchmark compares the app with an empty page in the same program.
    let page = match env.var("MEMHTML_EMPTY_PAGE") {
        Some(_) => "empty.html",
        None => "index.html",
    };
    let window = WebviewWindowBuilder::new(app, "main", WebviewUrl::App(page.into()))
        .title("memhtml")
        .inner_size(960.0, 680.0)
        .min_inner_size(720.0, 520.0)
        .prevent_overflow()
        .center()
        .data_directory(env.state_folder().join("webview"))
        .on_navigation(is_our_page)
        .build()?;
    instance.watch(move || {
        // These fail only while the window is closing.
        _ = window.unminimize();
        _ = window.show();
        _ = window.set_focus();
    });
    Ok(())
}

fn is_our_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

/// Lets a debug build take the page from `MEMHTML_UI_DIR`, so that working on it needs no Rust build.
#[cfg(debug_assertions)]
mod from_disk {
    use std::borrow::Cow;
    use std::path::PathBuf;

    use memhtml_install::Environment;
    use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
    use tauri::{Assets, Context, Wry};

    struct Folder(PathBuf);

    pub fn serve(mut context: Context, env: &Environment) -> Context {
        if let Some(folder) = env.var("MEMHTML_UI_DIR") {
            context.set_assets(Box::new(Folder(folder.into())));
        }
        context
    }

    impl Assets<Wry> for Folder {
        fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
            let path = self.0.join(key.as_ref().trim_start_matches('/'));
            std::fs::read(path).ok().map(Cow::Owned)
        }

        fn iter(&self) -> Box<AssetsIter<'_>> {
            Box::new(std::iter::empty())
        }

        fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
            Box::new(std::iter::empty())
        }
    }
}
