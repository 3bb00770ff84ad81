//! The steps of `cargo xtask web` that need other crates.

mod bundle;
mod check;
mod server;

use std::path::Path;

use anyhow::{Context, Result, bail};

use self::server::Server;

/// The game's crate.
fn game_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tidewright"))
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["make", site, wasm] => bundle::make(site.as_ref(), wasm.as_ref()),
        ["weigh", site] => bundle::weigh(site.as_ref()),
        ["serve", site, port] => {
            let port = port.parse().with_context(|| format!("`{port}` is not a port"))?;
            let server = Server::start(site.as_ref(), port)?;
            eprintln!("The game is at {}  (Ctrl+C stops serving it.)", server.url);
            loop {
                std::thread::park();
            }
        }
        ["check", site, native, linked] => {
            check::all(site.as_ref(), native.as_ref(), linked.as_ref())
        }
        _ => bail!("this is run by `cargo xtask web`"),
    }
}
