//! Plays the game on its page as a person does: by reading the screen, pointing and pressing.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::browser::{Browser, PIXEL_RATIO};
use crate::bundle::files;
use crate::server::Server;

/// Compiling every shader for a software adapter on a busy machine takes the longest.
const PATIENCE: Duration = Duration::from_secs(240);
const GAME: &str = "(await import('./tidewright.js'))";

/// A place on the page, in the display's pixels.
pub type Pixel = [f64; 2];

pub struct Player {
    pub browser: Browser,
    pub server: Server,
    downloads: TempDir,
    pictures: PathBuf,
}

fn css([x, y]: Pixel) -> Pixel {
    [x, y].map(|pixels| pixels / f64::from(PIXEL_RATIO))
}

impl Player {
    /// Keeps screenshots in `pictures`.
    pub fn new(site: &Path, pictures: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(&pictures)?;
        let (browser, downloads) = (Browser::start()?, tempfile::tempdir()?);
        let source = format!("if (isSecureContext) {{ {} }}", include_str!("watch.js"));
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }))?;
        let behaviour = json!({ "behavior": "allow", "downloadPath": downloads.path() });
        browser.call("Browser.setDownloadBehavior", behaviour)?;
        Ok(Self { browser, server: Server::start(site, 0)?, downloads, pictures })
    }

    pub fn read(&self, expression: &str) -> Result<Value> {
        self.browser.evaluate(expression, Value::Null)
    }

    /// Calls one of the game's functions that answer in JSON.
    pub fn ask(&self, function: &str, argument: Value) -> Result<Value> {
        let call = format!("JSON.parse(await {GAME}.{function}(argument) ?? 'null')");
        self.browser.evaluate(&call, argument)
    }

    pub fn status(&self) -> Result<Value> {
        self.ask("status", Value::Null)
    }

    /// The words of the page that covers the game, if it has failed.
    pub fn failure(&self) -> Result<Option<String>> {
        let text = self.read("document.querySelector('[data-state=failed]')?.innerText")?;
        Ok(text.as_str().map(Into::into))
    }

    /// Fails on any error so far.
    pub fn check(&self) -> Result<()> {
        if let Some(error) = self.read("watched.errors[0]")?.as_str() {
            bail!("the page reported: {error}");
        }
        self.failure()?.map_or(Ok(()), |failure| bail!("the page says: {failure}"))
    }

    /// Waits until `look` finds something.
    pub fn until<T>(&self, what: &str, look: impl Fn() -> Result<Option<T>>) -> Result<T> {
        let began = Instant::now();
        loop {
            let health = self.check();
            if let Some(found) = look()? {
                return Ok(found);
            }
            health.with_context(|| format!("while waiting for {what}"))?;
            ensure!(began.elapsed() < PATIENCE, "gave up waiting for {what}: {}", self.status()?);
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn until_true(&self, expression: &str) -> Result<()> {
        self.until(expression, || Ok((self.read(expression)? == true).then_some(())))
    }

    /// Waits for a field of the game's status to be as `is_wanted`.
    pub fn until_status(&self, field: &str, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        let look = || Ok(Some(self.status()?[field].take()).filter(&is_wanted));
        self.until(&format!("the {field}"), look)
    }

    /// Opens the page, and waits until the game is uncovered.
    pub fn open(&self, query: &str) -> Result<()> {
        self.browser.go(&format!("{}?{query}", self.server.url))?;
        self.until_true("getComputedStyle(document.querySelector('main')).visibility == 'hidden'")
    }

    /// Waits for so many more frames, or until the game rests.
    pub fn frames(&self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.read("new Promise(requestAnimationFrame)").map(drop))
    }

    pub fn screenshot(&self, name: &str) -> Result<RgbImage> {
        self.browser.screenshot(&self.pictures.join(name).with_extension("png"))
    }

    /// The same, of a running game, which is painted only for this.
    pub fn look(&self, name: &str, frames: u32) -> Result<RgbImage> {
        self.browser.evaluate("watched.paint(argument)", frames.into())?;
        let picture = self.screenshot(name)?;
        self.read("watched.release()").map(|_| picture)
    }

    /// Waits for a text on screen that has these words.
    pub fn find(&self, words: &str) -> Result<Pixel> {
        self.until(&format!("the words `{words}`"), || {
            let status = self.status()?;
            let has =
                |shown: &&Value| shown["text"].as_str().is_some_and(|text| text.contains(words));
            let found = status["words"].as_array().and_then(|all| all.iter().rfind(has));
            Ok(found.map(|shown| serde_json::from_value(shown["pixel"].clone())).transpose()?)
        })
    }

    /// `kind` is `mouseMoved`, `mousePressed` or `mouseReleased`.
    pub fn mouse(&self, kind: &str, pixel: Pixel) -> Result<()> {
        let ([x, y], button) = (css(pixel), if kind == "mouseMoved" { "none" } else { "left" });
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
        self.browser.call("Input.dispatchMouseEvent", event).map(drop)
    }

    /// Puts a finger down, or with no pixel lifts it.
    pub fn touch(&self, pixel: Option<Pixel>) -> Result<()> {
        let points: Vec<_> =
            pixel.map(css).iter().map(|[x, y]| json!({ "x": x, "y": y })).collect();
        let kind = if points.is_empty() { "touchEnd" } else { "touchStart" };
        let event = json!({ "type": kind, "touchPoints": points });
        self.browser.call("Input.dispatchTouchEvent", event).map(drop)
    }

    pub fn click(&self, words: &str) -> Result<()> {
        // A screen slides in.
        let pixel = self.until("the screen to settle", || {
            let before = self.find(words)?;
            self.frames(1)?;
            Ok(Some(self.find(words)?).filter(|&now| now == before))
        })?;
        self.mouse("mouseMoved", pixel)?;
        self.frames(1)?;
        ["mousePressed", "mouseReleased"].into_iter().try_for_each(|kind| self.mouse(kind, pixel))
    }

    /// Presses and releases a key, named by its place on the keyboard.
    pub fn tap(&self, code: &str) -> Result<()> {
        ["keyDown", "keyUp"].into_iter().try_for_each(|kind| {
            let event = json!({ "type": kind, "code": code, "key": code });
            self.browser.call("Input.dispatchKeyEvent", event).map(drop)
        })
    }

    pub fn drop_file(&self, file: &Path) -> Result<()> {
        let data = json!({ "items": [], "files": [file], "dragOperationsMask": 1 });
        ["dragEnter", "dragOver", "drop"].into_iter().try_for_each(|kind| {
            let event = json!({ "type": kind, "x": 20, "y": 20, "data": data });
            self.browser.call("Input.dispatchDragEvent", event).map(drop)
        })
    }

    /// Waits for a downloaded file whose name begins and ends so.
    pub fn download(&self, start: &str, end: &str) -> Result<PathBuf> {
        let is_named = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(start) && name.ends_with(end)
        };
        self.until("a download", || Ok(files(self.downloads.path())?.into_iter().find(is_named)))
    }
}
