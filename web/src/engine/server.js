// Requests to the server of `sower studio`.

import { isStudio } from "../home.js";
import { EngineError } from "./answer.js";

const TOKEN = "sower:token";

/** @type {Set<string>} */
const running = new Set();

if (isStudio) {
  // The token leaves the address at once, so that no link or bookmark carries it.
  const token = new URLSearchParams(location.search).get("token");
  if (token) {
    localStorage.setItem(TOKEN, token);
    history.replaceState(history.state, "", location.pathname + location.hash);
  }
  addEventListener("pagehide", () => running.forEach(cancel));
}

/** @param {string} job */
function cancel(job) {
  // If the studio has gone, so has the job.
  fetch("api/cancel", { method: "POST", body: JSON.stringify(job), keepalive: true }).catch(() => {});
}

/**
 * @param {string} call
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} The answer's JSON.
 */
export async function send(call, request, signal) {
  const job = crypto.randomUUID();
  running.add(job);
  try {
    const response = await fetch(`api/${call}`, {
      method: "POST",
      headers: { "X-Sower-Token": localStorage.getItem(TOKEN) ?? "", "X-Sower-Job": job },
      body: JSON.stringify(request),
      signal: signal ?? null,
    });
    const answer = await response.text();
    if (answer) return answer;
  } catch {
    if (!signal?.aborted) throw new EngineError("the studio does not answer; is `sower studio` still running?");
    cancel(job);
    throw signal.reason;
  } finally {
    running.delete(job);
  }
  throw new EngineError("sower failed while it answered; the studio's terminal says why");
}
