// @ts-check
// Downloads and starts the game, and says what is wrong when it cannot. This is no module, since
// a page opened from a disk may load none, and must still say so.
"use strict";

/** @typedef {keyof typeof FAILURES} Failure */

const NEEDS_WEBGPU = "This game needs WebGPU.";
/** A headline and advice for each way to fail. */
const FAILURES = {
  onDisk: [
    "This page needs a web server.",
    "A browser will not run the game straight from a folder. `cargo xtask web --serve` serves it.",
  ],
  insecure: [NEEDS_WEBGPU, "Browsers offer it only to secure pages. Open this one over https."],
  noWebGpu: [
    NEEDS_WEBGPU,
    "This browser does not have it. Try an up-to-date Chrome, Edge, Firefox or Safari.",
  ],
  noAdapter: [
    NEEDS_WEBGPU,
    "This browser has it, but offers no graphics adapter. Turn on hardware acceleration in its " +
      "settings, update the graphics driver, or try another browser.",
  ],
  download: ["The game could not be downloaded.", "Check the connection, and try again."],
  stopped: ["The game has stopped.", "Your beaches are as they were last saved."],
};

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const cover = find("main");

/**
 * Changes the page that covers the game. Only the first failure is shown: the rest follow from it.
 * @param {"loading" | "starting" | "playing" | "failed"} state
 * @param {string[]} lines A headline, advice and a cause.
 */
function show(state, ...lines) {
  if (cover.dataset.state === "failed") return;
  cover.dataset.state = state;
  ["#headline", "#advice", "#cause"].forEach((id, at) => (find(id).textContent = lines[at] ?? ""));
}

/**
 * @param {Failure} failure
 * @param {unknown} [cause]
 */
function fail(failure, cause = "") {
  if (cause) console.error(cause);
  const [withoutStack] = String(cause).split(/\n\s+at /);
  show("failed", ...FAILURES[failure], withoutStack.slice(0, 600));
  // A full-screen canvas would hide the message.
  if (document.fullscreenElement) document.exitFullscreen();
}

/** @returns {Promise<Failure | undefined>} Why the game cannot run here. */
async function obstacle() {
  const { gpu } = /** @type {{ gpu?: { requestAdapter(): Promise<object | null> } }} */ (navigator);
  if (location.protocol === "file:") return "onDisk";
  if (!isSecureContext) return "insecure";
  if (!gpu) return "noWebGpu";
  if (!(await gpu.requestAdapter().catch(() => null))) return "noAdapter";
}

/** @returns {Promise<Response>} The game's code, which moves the indicator as it is read. */
async function download() {
  const response = await fetch("tidewright_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  // The server's own count is of compressed bytes.
  const all = Number(cover.dataset.wasmBytes);
  let arrived = 0;
  const counter = new TransformStream({
    /** @param {Uint8Array} bytes */
    transform(bytes, onward) {
      arrived += bytes.length;
      const share = Math.min(arrived / all, 1);
      const percent = Math.floor(100 * share);
      find("#risen").style.strokeDashoffset = String(1 - share);
      find("svg").setAttribute("aria-valuenow", String(percent));
      show("loading", `The tide is coming in… ${percent}%`);
      onward.enqueue(bytes);
    },
  });
  // Not every server knows the type, without which it is not compiled as it arrives.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

async function load() {
  show("loading", "The tide is coming in…");
  const failure = await obstacle();
  if (failure) return fail(failure);
  let game, host, shelf;
  try {
    [game, host, shelf] = await Promise.all([
      import("./tidewright.js"),
      import("./host.js"),
      import("./shelf.js"),
    ]);
    await game.default({ module_or_path: download() });
  } catch (cause) {
    return fail("download", cause);
  }
  show("starting", "Laying out the beach…");
  await shelf.open(game.warn);
  host.attend(game, { reveal: () => show("playing"), stop: (cause) => fail("stopped", cause) });
  game.start(/** @type {HTMLCanvasElement} */ (find("canvas")), [
    ...new URLSearchParams(location.search),
  ].map(([name, value]) => `${name}=${value}`));
}

load().catch((cause) => fail("stopped", cause));
