//! The menu bar of macOS. Our own items are the page's commands, in `ui/src/state/commands.ts`.

use tauri::menu::{
    HELP_SUBMENU_ID, MenuBuilder, MenuItemBuilder, SubmenuBuilder, WINDOW_SUBMENU_ID,
};
use tauri::{App, WebviewWindow};

pub fn install(app: &App, window: WebviewWindow) -> tauri::Result<()> {
    let item = |command: &str, text: &str, keys: &str| {
        MenuItemBuilder::with_id(command, text)
            .accelerator(keys)
            .build(app)
    };
    let program = SubmenuBuilder::new(app, "memhtml")
        .about(None)
        .separator()
        .item(&item("settings", "Settings…", "CmdOrCtrl+,")?)
        .separator()
        .services()
        .separator()
        .hide()
        .hide_others()
        .show_all()
        .separator()
        .quit();
    let file = SubmenuBuilder::new(app, "File")
        .item(&item("new", "New Memory", "CmdOrCtrl+N")?)
        .text("import", "Import…")
        .separator()
        .close_window();
    // A web view on macOS has no copy or paste without these.
    let edit = SubmenuBuilder::new(app, "Edit")
        .undo()
        .redo()
        .separator()
        .cut()
        .copy()
        .paste()
        .select_all()
        .separator()
        .item(&item("find", "Find", "CmdOrCtrl+F")?);
    let view = SubmenuBuilder::new(app, "View")
        .item(&item("actual-size", "Actual Size", "CmdOrCtrl+0")?)
        .item(&item("zoom-in", "Zoom In", "CmdOrCtrl+=")?)
        .item(&item("zoom-out", "Zoom Out", "CmdOrCtrl+-")?)
        .separator()
        .fullscreen();
    let windows = SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, "Window")
        .minimize()
        .maximize();
    let help = SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, "Help").text("help", "memhtml Help");

    let mut bar = MenuBuilder::new(app);
    for submenu in [program, file, edit, view, windows, help] {
        bar = bar.item(&submenu.build()?);
    }
    app.set_menu(bar.build()?)?;
    app.on_menu_event(move |_, event| {
        // Tauri's own events would need a capability, and the page has none.
        let command = serde_json::Value::from(event.id().as_ref());
        // This fails only while the window is closing.
        _ = window.eval(format!(
            "dispatchEvent(new CustomEvent('menucommand', {{ detail: {command} }}))"
        ));
    });
    Ok(())
}
