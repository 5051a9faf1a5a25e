// Requests to the engine in wasm. Each worker takes one at a time, and is stopped by ending it.

import { EngineError } from "./answer.js";

/** A cancelled request gets this long to finish, since a new worker has to load its rules again. */
const GRACE_MS = 200;
const MOST_IDLE = 2;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} The latest to finish is last. */
const idle = [];
/** @type {Promise<unknown>} The end of the queue of quick requests. */
let queue = Promise.resolve();

async function compile() {
  try {
    // Not every file host knows the type that streaming asks for.
    const response = await fetch(new URL("../../sower.wasm", import.meta.url));
    const engine = await WebAssembly.compile(await response.arrayBuffer());
    // Only now, so that the engine is downloaded once. Without it the page works, but not offline.
    navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
    return engine;
  } catch (cause) {
    compiled = undefined;
    throw new EngineError(`the game's engine could not be loaded (${cause})`);
  }
}

/** @param {WebAssembly.Module} engine */
function spawn(engine) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(engine);
  return worker;
}

/**
 * @param {string} request
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<string>} Settles once the worker is free or ended.
 */
async function run(request, signal) {
  const engine = await (compiled ??= compile());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? spawn(engine);
  const done = new AbortController();
  try {
    /** @type {string} */
    const answer = await new Promise((resolve, reject) => {
      const listening = { signal: done.signal };
      worker.addEventListener("message", (event) => resolve(event.data), listening);
      worker.addEventListener(
        "error",
        (event) => {
          event.preventDefault();
          reject(new EngineError(`the game's engine failed (${event.message ?? "it could not start"})`));
        },
        listening,
      );
      signal?.addEventListener("abort", () => setTimeout(reject, GRACE_MS, signal.reason), listening);
      worker.postMessage(request);
    });
    if (idle.push(worker) > MOST_IDLE) idle.shift()?.terminate();
    return answer;
  } catch (failure) {
    worker.terminate();
    throw failure;
  } finally {
    done.abort();
  }
}

/**
 * @param {unknown} request
 * @param {boolean} slow
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} The answer's JSON.
 */
export function send(request, slow, signal) {
  const text = JSON.stringify(request);
  const answer = slow ? run(text, signal) : queue.then(() => run(text, signal));
  if (!slow) queue = Promise.allSettled([answer]);
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
