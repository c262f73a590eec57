//! The native window around the page.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use memhtml_base::{Environment, Os, OwnFile};
use tauri::window::Color;
use tauri::{App, RunEvent, Theme, Url, WebviewUrl, WebviewWindowBuilder};

use super::commands;
use super::instance::Instance;
use super::launch::Launch;
use super::menu;
use super::state::WindowState;

/// The page's own dark background, which spares a dark desktop a white flash while it loads.
const DARK_PAGE: Color = Color(0x1b, 0x1b, 0x21, 0xff);

pub fn run(state: Arc<WindowState>, launch: Arc<Launch>, instance: Instance) -> Result<(), String> {
    let mut context = tauri::generate_context!();
    let builder = super::updates::add_to(tauri::Builder::default(), &mut context);
    #[cfg(debug_assertions)]
    let context = from_disk::serve(context, &state.env);

    let builder = builder
        .plugin(tauri_plugin_shell::init())
        .manage(Arc::clone(&state))
        .manage(Arc::clone(&launch))
        .invoke_handler(commands::handler());
    // Tauri panics when the display that the environment names cannot be reached.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(context)));
    panic::set_hook(report_panic);

    let cannot_open = |error: tauri::Error| format!("memhtml cannot open its window: {error}");
    let app = built.map_err(|_| super::NO_DISPLAY)?.map_err(cannot_open)?;
    open_window(&app, &state.env, launch, instance).map_err(cannot_open)?;
    app.run(move |_, event| {
        if matches!(event, RunEvent::Exit) {
            state.reviews().close(&state.env);
        }
    });
    Ok(())
}

fn open_window(
    app: &App,
    env: &Environment,
    launch: Arc<Launch>,
    instance: Instance,
) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, "main", WebviewUrl::App(launch.page.into()))
        .title("memhtml")
        .inner_size(960.0, 680.0)
        .min_inner_size(720.0, 520.0)
        .prevent_overflow()
        .center()
        .data_directory(OwnFile::WebView.path(env))
        .on_web_resource_request(move |request, response| {
            if matches!(request.uri().path(), "/" | "/index.html")
                && let Some(element) = first_look(&launch)
            {
                response.body_mut().to_mut().extend(element.bytes());
            }
        })
        .on_navigation(is_our_page)
        .build()?;
    // Elsewhere the sidebar and the page's own shortcuts do all that a menu bar would.
    if Os::CURRENT == Os::MacOs {
        menu::install(app, window.clone())?;
    }
    if window.theme()? == Theme::Dark {
        window.set_background_color(Some(DARK_PAGE))?;
    }
    instance.watch(move || {
        // These fail only while the window is closing.
        _ = window.unminimize();
        _ = window.show();
        _ = window.set_focus();
    });
    Ok(())
}

/// Sent with the page, so that its first frame is the checklist and not a wait for it.
fn first_look(launch: &Launch) -> Option<String> {
    let json = serde_json::to_string(&launch.early_overview()?).ok()?;
    // A folder's name must not be able to end the element.
    let json = json.replace('<', "\\u003c");
    Some(format!(
        r#"<script type="application/json" id="first-look">{json}</script>"#
    ))
}

fn is_our_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

/// Lets a debug build take the page from `MEMHTML_UI_DIR`, so that working on it needs no Rust build.
#[cfg(debug_assertions)]
mod from_disk {
    use std::borrow::Cow;
    use std::path::PathBuf;

    use memhtml_base::Environment;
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
