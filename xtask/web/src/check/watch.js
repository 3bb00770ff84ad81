// Runs before the page does. It notes what the game asks of the browser, spares the software adapter
// the work that no check looks at, and takes away whatever `sessionStorage.without` names.

/** The passes that paint each frame afresh, and the kernels that move sand and water. */
const PAINTING = /^(tidewright\.(ground_|join|develop)|seafield\.|skylut\.view_clouds)/;
const FLOWING = /^(step|weather|search_surf)$/;

const watched = {
  /** Every error of the page or of a device. @type {string[]} */
  errors: [],
  /** The source of every shader. @type {Set<string>} */
  shaders: new Set(),
  /** @type {GPUDevice[]} */
  devices: [],
  /** @type {AudioContext[]} */
  speakers: [],
  /** The largest sample that has been played. */
  loudest: 0,
  isPainted: false,
  /** A beach that has not flowed is good for nothing but to stand behind the menu. */
  isFlowing: location.search.includes("flowing"),
  /** What the game's next frame waits for. @type {Promise<void> | undefined} */
  held: undefined,
  release() {},
  onFrame() {},

  /**
   * Paints so many frames, and holds the game at the last until `release`.
   * @param {number} count
   * @returns {Promise<void>}
   */
  paint(count) {
    watched.isPainted = true;
    return new Promise((painted) => {
      watched.onFrame = () => {
        if (--count !== 0) return;
        watched.held = new Promise((release) => (watched.release = release));
        watched.held.then(() => (watched.isPainted = false));
        watched.devices.at(-1).queue.onSubmittedWorkDone().then(() => painted());
      };
    });
  },

  /**
   * Compiles shaders, and returns their errors.
   * @param {Record<string, string>} sources
   * @returns {Promise<string[]>}
   */
  async compile(sources) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const compiled = Object.entries(sources).map(async ([name, code]) => {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      const faults = messages.filter(({ type }) => type === "error");
      return faults.map(({ lineNum, message }) => `${name}:${lineNum}: ${message}`);
    });
    return (await Promise.all(compiled)).flat();
  },
};
globalThis.watched = watched;

/**
 * Calls `note` after each call of a method.
 * @param {Function} kind
 * @param {string} method
 * @param {(result: any, ...args: any[]) => unknown} note
 */
function after(kind, method, note) {
  const original = kind.prototype[method];
  kind.prototype[method] = function (...args) {
    const result = original.apply(this, args);
    note.call(this, result, ...args);
    return result;
  };
}

addEventListener("error", ({ error, message }) => watched.errors.push(error?.stack ?? message));
addEventListener("unhandledrejection", ({ reason }) => watched.errors.push(String(reason)));
after(GPUDevice, "createShaderModule", (_, { code }) => watched.shaders.add(code));
after(GPUCanvasContext, "getCurrentTexture", () => queueMicrotask(watched.onFrame));
after(GPUAdapter, "requestDevice", async (opening) => {
  const device = await opening;
  watched.devices.push(device);
  device.addEventListener("uncapturederror", ({ error }) => watched.errors.push(error.message));
});
after(AudioContext, "resume", function () {
  watched.speakers.push(this);
});
after(AudioBuffer, "copyToChannel", (_, samples) => {
  watched.loudest = Math.max(watched.loudest, ...samples);
});

/**
 * Carries out some methods only when they are wanted.
 * @param {Function} kind
 * @param {string[]} methods
 * @param {(pass: { label: string, kernel: string }) => boolean} isWanted
 */
function spare(kind, methods, isWanted) {
  for (const method of methods) {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...args) {
      if (isWanted(this)) original.apply(this, args);
    };
  }
}

after(GPUComputePassEncoder, "setPipeline", function (_, { label }) {
  this.kernel = label;
});
spare(GPUComputePassEncoder, ["dispatchWorkgroups", "dispatchWorkgroupsIndirect"], (pass) =>
  PAINTING.test(pass.label) ? watched.isPainted : watched.isFlowing || !FLOWING.test(pass.kernel),
);
const DRAWS = ["draw", "drawIndexed", "drawIndirect", "drawIndexedIndirect"];
spare(GPURenderPassEncoder, DRAWS, () => watched.isPainted);

// However slow a frame is, the game is owed only two ticks for it.
let nowMs = 0;
performance.now = () => nowMs;
after(GPUCanvasContext, "getCurrentTexture", () => (nowMs += 1000 / 30));

// The calendar runs slow, so that only `sessionStorage.skippedMs` is ever time away from the glims.
const trueDate = Date.now;
const firstMs = Number((sessionStorage.firstMs ??= trueDate()));
const skippedMs = Number(sessionStorage.skippedMs ?? 0);
Date.now = () => firstMs + Math.floor((trueDate() - firstMs) / 20) + skippedMs;

const onNextFrame = requestAnimationFrame;
/** @param {FrameRequestCallback} play */
globalThis.requestAnimationFrame = (play) =>
  onNextFrame((time) => Promise.resolve(watched.held).then(() => play(time)));

const without = {
  webgpu: () => delete Navigator.prototype.gpu,
  adapter: () => (GPU.prototype.requestAdapter = async () => null),
  device: () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("refused"))),
  network: () => (globalThis.fetch = async () => new Response(null, { status: 503 })),
};
without[sessionStorage.without]?.();
