// @ts-check
// What the game needs of the page beyond its canvas. src/web/page.rs is the other side.

import { isBehind } from "./shelf.js";

/**
 * @typedef {object} Cover The page that hides the game.
 * @property {() => void} reveal
 * @property {(cause: unknown) => void} stop
 */

/** No save or heightmap is larger, and the file is read whole. */
const MOST_DROPPED_BYTES = 256 << 20;
/** How long a download's bytes wait for the browser to ask where to put them. */
const DOWNLOAD_MS = 300_000;

/** @type {Cover} */
let cover;

export function reveal() {
  cover.reveal();
}

/** @param {string} cause */
export function stop(cause) {
  cover.stop(cause);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * Whether a key is the browser's, such as reload or zoom. The canvas would swallow them all.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, ctrlKey, metaKey }) {
  const isShortcut = (ctrlKey || metaKey) && !/^([ayz]|Control|Meta|Shift|Alt)$/i.test(key);
  return isShortcut || key === "F5" || key === "F12";
}

/**
 * Tells the game what happens to the page.
 * @param {typeof import("./tidewright.js")} game
 * @param {Cover} itsCover
 */
export function attend(game, itsCover) {
  cover = itsCover;
  // An extension's errors arrive here too.
  const folder = new URL(".", import.meta.url).href;
  /** @param {unknown} error */
  const isOwn = (error) => error instanceof Error && error.stack?.includes(folder);
  addEventListener("error", ({ error }) => isOwn(error) && cover.stop(error));
  addEventListener("unhandledrejection", ({ reason }) => {
    // A browser may refuse sound or the full screen, and the game goes on.
    if (reason instanceof WebAssembly.RuntimeError) cover.stop(reason);
  });

  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    if (file.size > MOST_DROPPED_BYTES) {
      const limit = `${MOST_DROPPED_BYTES >> 20} MiB`;
      return game.warn(`${file.name}: this file has ${file.size} bytes, and the limit is ${limit}`);
    }
    file.arrayBuffer().then(
      (bytes) => game.openFile(file.name, new Uint8Array(bytes)),
      (cause) => game.warn(`${file.name} cannot be read: ${cause.message}`),
    );
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) game.leaveFullScreen();
  });

  // A closing page cannot wait for the GPU, so the game saves at each sign that it may be closed.
  addEventListener("blur", () => game.saveWork());
  document.documentElement.addEventListener("mouseleave", () => game.saveWork());
  document.addEventListener("visibilitychange", () => document.hidden && game.saveWork());
  addEventListener("beforeunload", (event) => {
    if (game.saveWork() || isBehind()) event.preventDefault();
  });
}
