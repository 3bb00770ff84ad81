//! Headless Chromium, through ChromeDriver.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde_json::{Value, json};

/// The display's pixels to a CSS pixel.
pub const PIXEL_RATIO: u32 = 2;
/// WebGPU on the software adapter, and no connection but to the page.
const FLAGS: &str = "--headless --enable-unsafe-webgpu --enable-features=Vulkan \
    --use-vulkan=swiftshader --use-angle=swiftshader --use-webgpu-adapter=swiftshader \
    --disable-gpu-watchdog --disable-dev-shm-usage --disable-background-networking \
    --disable-component-update --disable-sync --disable-quic --no-first-run";

/// ChromeDriver, which ends with this.
struct Driver(Child);

impl Drop for Driver {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Browser {
    agent: ureq::Agent,
    session: String,
    _driver: Driver,
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

impl Browser {
    /// Starts with a new profile.
    pub fn start() -> Result<Self> {
        let spawned = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Driver(spawned.context("cannot start `chromedriver`")?);
        let said = BufReader::new(driver.0.stdout.as_mut().context("it has no output")?);
        let port = said.lines().map_while(Result::ok).find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse::<u16>().ok()
        });
        let session =
            format!("http://127.0.0.1:{}/session", port.context("ChromeDriver named no port")?);
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build();
        let mut browser = Self { agent: agent.into(), session, _driver: driver };

        let ratio = format!("--force-device-scale-factor={PIXEL_RATIO}");
        // As root, Chromium does not start with its sandbox.
        let args = FLAGS.split(' ').chain([&*ratio]).chain(is_root().then_some("--no-sandbox"));
        let wanted = json!({
            "timeouts": { "script": 600_000 },
            "goog:chromeOptions": { "args": args.collect::<Vec<_>>() },
        });
        let opened = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }))?;
        browser.session += &format!("/{}", opened["sessionId"].as_str().context("no session")?);
        Ok(browser)
    }

    fn post(&self, path: &str, body: Value) -> Result<Value> {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send(body.to_string())?;
        let value =
            serde_json::from_reader::<_, Value>(response.body_mut().as_reader())?["value"].take();
        if !response.status().is_success() {
            bail!("{}", value["message"].as_str().unwrap_or("ChromeDriver refused"));
        }
        Ok(value)
    }

    pub fn go(&self, url: &str) -> Result<()> {
        self.post("/url", json!({ "url": url })).map(drop)
    }

    /// Calls a method of the DevTools protocol.
    pub fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.post("/goog/cdp/execute", json!({ "cmd": method, "params": params }))
    }

    /// The value of an expression in the page, which may await, and may use `argument`.
    pub fn evaluate(&self, expression: &str, argument: Value) -> Result<Value> {
        let script = format!("return (async (argument) => ({expression}))(arguments[0])");
        self.post("/execute/sync", json!({ "script": script, "args": [argument] }))
    }

    /// Sets the page's size in CSS pixels.
    pub fn resize(&self, [width, height]: [u32; 2]) -> Result<()> {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 0, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    /// What the page shows, which is also kept in `file`.
    pub fn screenshot(&self, file: &Path) -> Result<RgbImage> {
        let shot = self.call("Page.captureScreenshot", json!({}))?;
        let png = BASE64_STANDARD.decode(shot["data"].as_str().context("no screenshot")?)?;
        std::fs::write(file, &png)?;
        Ok(image::load_from_memory(&png)?.into_rgb8())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.session).call();
    }
}
