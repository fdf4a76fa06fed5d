// Keeps one whole release in a cache, for use offline. The site build fills in these two.
const RELEASE = "{{release}}";
/** @type {Record<string, string>} Each file's hash. */
const FILES = JSON.parse('{{files}}');

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share an origin.
const PREFIX = `ringsize ${scope.registration.scope} `;
const PAGE = new URL("./", scope.registration.scope).href;

// A file that is cut short, or a host's fallback page in its place, fails the install, which the next visit tries again.
scope.addEventListener("install", (event) => {
  const install = async () => {
    const cache = await caches.open(PREFIX + RELEASE);
    for (const [file, integrity] of Object.entries(FILES)) {
      // The page has put in what it downloaded itself.
      if (!(await cache.match(file))) await cache.add(new Request(file, { integrity, cache: "no-cache" }));
    }
    const page = await fetch(PAGE, { cache: "no-cache" });
    const text = await page.clone().text();
    if (!text.includes(RELEASE) || !text.includes("</html>")) throw new Error("The page is not this release's.");
    await cache.put(PAGE, page);
    await scope.skipWaiting();
  };
  event.waitUntil(install());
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
