//! What the page, or its console, may ask of the game.

use std::io::Cursor;
use std::path::Path;

use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use wasm_bindgen_futures::spawn_local;

use super::{with_app, with_game};
use crate::World;
use crate::gpu::Gpu;
use crate::headless::Runner;
use crate::play::Words;
use crate::script::Script;

/// Shows the player a warning.
#[wasm_bindgen]
pub fn warn(message: String) {
    with_app(|app| {
        app.warn(message);
        Ok(())
    });
}

/// Opens a save or a heightmap that was dropped on the page.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: Vec<u8>) {
    with_app(|app| app.open_file(Path::new(name), Ok(Cursor::new(bytes))));
}

/// Takes note that the browser has left the full screen.
#[wasm_bindgen(js_name = leaveFullScreen)]
pub fn leave_full_screen() {
    with_app(|app| {
        app.leave_full_screen();
        Ok(())
    });
}

/// Saves whatever has been built since the last save. The answer is whether any is still unsaved.
#[wasm_bindgen(js_name = saveWork)]
pub fn save_work() -> bool {
    let Some((is_unsaved, gpu)) = with_game(|shown| Ok((shown.app.save_work()?, shown.gpu())))
    else {
        return false;
    };
    // A hidden page has no frames to finish the save in.
    spawn_local(async move {
        while gpu.finished().await.is_ok() && with_app(|app| app.tend_saves()) == Some(true) {}
    });
    is_unsaved
}

/// What is on screen, as JSON.
#[wasm_bindgen]
pub fn status() -> Option<String> {
    with_game(|shown| {
        let (app, play) = (&shown.app, shown.app.play());
        let word = |Words { text, corners: [first, last] }| json!({ "text": text, "pixel": first.midpoint(last).to_array() });
        let life = play.map(|play| play.world().life()).filter(|life| life.has_glims());
        let status = json!({
            "screen": format!("{:?}", app.screen()),
            "words": app.words().into_iter().map(word).collect::<Vec<_>>(),
            "look": app.settings().look.id(),
            "ticks": play.map(|play| play.world().ticks()),
            "life_ticks": life.map(|life| life.shore().ticks()),
            "pail_m3": play.map(|play| play.readings().stores.pail.volume_m3),
        });
        Ok(status.to_string())
    })
}

/// Plays a scene script on a device of its own. The answer is what `tidewright run --json` prints.
#[wasm_bindgen]
pub async fn run(text: String) -> Result<String, JsError> {
    let script = Script::parse(Path::new("The script"), text.as_bytes())?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let gpu = Gpu::open(&instance, None).await?;
    let world = World::new(&gpu, script.setup, script.grid.unwrap_or(gpu.quality().grid))?;
    let report = Runner::open(&gpu, world, None).await?.perform(&script, &mut drop).await;
    gpu.device.destroy();
    Ok(serde_json::to_string(&report?)?)
}
