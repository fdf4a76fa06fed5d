// Keeps one whole release in a cache, for use offline. The site build fills in these two.
const RELEASE = "{{release}}";
const FILES = ["{{files}}"];

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share an origin.
const PREFIX = `ringsize ${scope.registration.scope} `;
const PAGE = new URL("./", scope.registration.scope).href;

scope.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: file === "./" ? "no-cache" : "default" }));
  event.waitUntil(caches.open(PREFIX + RELEASE).then((cache) => cache.addAll(requests)).then(() => scope.skipWaiting()));
});

// A tab that is still open on the previous release may yet ask for that release's worker, so its cache is kept.
scope.addEventListener("activate", (event) => {
  const prune = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
    await scope.clients.claim();
  };
  event.waitUntil(prune());
});

/**
 * Every file but the page has its content's hash in its name, so any cache's copy is right.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const path = request.url.replace(/[?#].*/, "");
  const isPage = path === PAGE || path === `${PAGE}index.html`;
  const cached = await caches.match(isPage ? PAGE : request, { ignoreVary: true, ...(isPage && { cacheName: PREFIX + RELEASE }) });
  return cached ?? fetch(request);
}

scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
