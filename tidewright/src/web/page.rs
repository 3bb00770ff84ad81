//! The page's own scripts, which are in `web/`.

use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Takes the loading page off the game.
    pub fn reveal();
    /// Covers the game for good, with the reason.
    pub fn stop(cause: &str);
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./shelf.js")]
extern "C" {
    pub fn names() -> Vec<String>;
    pub fn get(name: &str) -> Option<Uint8Array>;
    #[wasm_bindgen(catch)]
    pub fn put(name: &str, bytes: Option<Uint8Array>) -> Result<(), Error>;
    #[wasm_bindgen(catch)]
    pub fn commit() -> Result<(), Error>;
}
