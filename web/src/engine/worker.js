// Runs the engine in wasm. The first message is its module, and each later one a request.

/**
 * @typedef {object} Engine What web/wasm/src/lib.rs exports.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} answer
 */

/** @type {Engine} */
let engine;

/**
 * @param {number} address
 * @param {number} length
 */
const bytes = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

const imports = {
  worker: {
    milliseconds: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    print: (address, length) => console.log(new TextDecoder().decode(bytes(address, length))),
  },
};

// A trap is thrown from here, and the page then ends this worker.
addEventListener("message", (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  if (typeof data !== "string") {
    engine = /** @type {Engine} */ (/** @type {unknown} */ (new WebAssembly.Instance(data, imports).exports));
    return;
  }
  const request = new TextEncoder().encode(data);
  bytes(engine.buffer(request.length), request.length).set(request);
  const length = engine.answer();
  postMessage(new TextDecoder().decode(bytes(engine.buffer(length), length)));
});

export {};
