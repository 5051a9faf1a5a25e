// Keeps the whole static site in the browser, so that it opens offline.
//
// A new build takes over only when every tab of the old one has closed, so no page mixes the two.

/** `web/build` fills this in. */
const BUILD = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on this host have caches too.
const prefix = `sower ${worker.registration.scope} `;
const name = prefix + BUILD.version;

async function store() {
  const cache = await caches.open(name);
  await cache.addAll(["./", ...BUILD.files].map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const old = (await caches.keys()).filter((other) => other.startsWith(prefix) && other !== name);
  await Promise.all(old.map((other) => caches.delete(other)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  return (await caches.match(request, { cacheName: name, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
