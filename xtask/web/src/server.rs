//! Serves a flat folder to this machine alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox};

const TYPES: [(&str, &str); 3] =
    [("html", "text/html; charset=utf-8"), ("js", "text/javascript"), ("wasm", "application/wasm")];

pub struct Server {
    pub url: String,
    requests: Arc<AtomicUsize>,
}

impl Server {
    /// Serves until the process ends. Port 0 is any that is free.
    pub fn start(site: &Path, port: u16) -> Result<Self> {
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}; try --port N"))?;
        let (url, site) = (format!("http://{}/", server.server_addr()), site.to_owned());
        let requests = Arc::new(AtomicUsize::new(0));
        let count = requests.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                count.fetch_add(1, Relaxed);
                let response = answer(&site, request.url());
                _ = request.respond(response.unwrap_or_else(|| Response::empty(404).boxed()));
            }
        });
        Ok(Self { url, requests })
    }

    /// How many there have been.
    pub fn requests(&self) -> usize {
        self.requests.load(Relaxed)
    }
}

fn answer(site: &Path, url: &str) -> Option<ResponseBox> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { "index.html" } else { name };
    // The name is looked for and never joined, so none leads out of the folder.
    let file = site.read_dir().ok()?.flatten().find(|entry| entry.file_name() == name)?.path();
    let (_, kind) =
        TYPES.iter().find(|(extension, _)| name.rsplit('.').next() == Some(extension))?;
    let response = Response::from_file(File::open(file).ok()?)
        .with_header(Header::from_bytes("Content-Type", *kind).ok()?)
        .with_header(Header::from_bytes("Cache-Control", "no-cache").ok()?);
    Some(response.boxed())
}
