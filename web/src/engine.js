// The page's one way to the rules: `page::answer`, in the studio's server or in a worker.

import { unwrap } from "./engine/answer.js";
import * as server from "./engine/server.js";
import * as workers from "./engine/workers.js";
import { isStudio } from "./home.js";

export { EngineError } from "./engine/answer.js";
/** @typedef {import("./engine/answer.js").Problem} Problem */

/**
 * Rejects with an `EngineError` if the request is refused, and with the signal's reason as soon as
 * that aborts, which also stops the work. A `slow` request holds up no other.
 * @template [T=any]
 * @param {{ask: string} & Record<string, unknown>} request
 * @param {{signal?: AbortSignal | undefined, slow?: boolean}} [options]
 * @returns {Promise<T>}
 */
export async function ask(request, { signal, slow = false } = {}) {
  signal?.throwIfAborted();
  const answer = isStudio ? await server.send("ask", request, signal) : await workers.send(request, slow, signal);
  signal?.throwIfAborted();
  return unwrap(answer);
}
