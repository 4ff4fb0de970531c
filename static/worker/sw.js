/**
 * The service worker. It caches only static files, and its offline pages are the
 * same for everyone. pages/offline_pages.py writes RELEASE in front of this script.
 */

/** @typedef {{theme?: string, appearance?: string, open?: string[], kept?: string[]}} Index */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = `twofold-files-${RELEASE.name}`;
const DEVICE = "twofold-device";
/** A request with no answer by then has hung. The server itself gives up on its database sooner. */
const HUNG_MS = 8000;
/** Downloads, the API and the admin are left to the browser. */
const NOT_A_PAGE = /\.|^\/(admin|api|healthz|static)\b/;

/** The page that a form leads to waits for this. @type {Promise<unknown>} */
let indexUpdated = Promise.resolve();

worker.addEventListener("install", (event) => event.waitUntil(store(RELEASE.assets)));
// A page asks for this once it has seen the new worker, so none is taken over unprepared.
worker.addEventListener("message", ({ data }) => data === "take over" && worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname, origin } = new URL(url);
  if (origin !== location.origin) return;
  if (mode !== "navigate") {
    if (method === "GET" && pathname.startsWith("/static/")) event.respondWith(file(event.request));
  } else if (method !== "GET") {
    indexUpdated = bypassOpenRuns().catch(() => {});
    event.waitUntil(indexUpdated);
  } else if (!NOT_A_PAGE.test(pathname)) {
    const answer = page(event, pathname);
    event.respondWith(answer);
    event.waitUntil(answer.then(({ type }) => unregisterIfGone(type === "default" ? event.resultingClientId : "")));
  }
});

/** The release before this one keeps its files, for pages that are still open. */
async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith("twofold-files-") && name !== FILES);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another site may use this origin now. @param {string} offlinePageId The page just opened, if it is an offline page. */
async function unregisterIfGone(offlinePageId) {
  const signal = AbortSignal.timeout(HUNG_MS);
  const answer = await fetch(location.href, { cache: "no-cache", redirect: "manual", signal }).catch(() => null);
  if (!answer) return;
  const isAnotherFile = answer.ok && !answer.headers.get("Content-Type")?.includes("javascript");
  if (!isAnotherFile && ![404, 410].includes(answer.status)) return;
  const shown = /** @type {WindowClient | undefined} */ (await worker.clients.get(offlinePageId));
  await worker.registration.unregister();
  if (shown) await reload(shown);
  const own = (await caches.keys()).filter((name) => name.startsWith("twofold-"));
  await Promise.all(own.map((name) => caches.delete(name)));
}

/** While a page is still opening, a browser may refuse or ignore this. @param {WindowClient} client */
async function reload(client) {
  for (let tries = 0; tries < 10 && (await worker.clients.get(client.id)); tries++) {
    await client.navigate(client.url).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

/** @param {string[]} paths */
async function store(paths) {
  await (await caches.open(FILES)).addAll(paths);
}

/** The browser, or the player, may empty Cache Storage at any time. */
async function missingFiles() {
  const requests = await (await caches.open(FILES)).keys();
  const stored = new Set(requests.map(({ url }) => url));
  return RELEASE.assets.filter((path) => !stored.has(new URL(path, location.href).href));
}

/** @param {Request} request */
async function file(request) {
  const own = await caches.match(request, { cacheName: FILES, ignoreVary: true });
  return own ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @returns {Promise<Index>} */
async function readIndex() {
  const stored = await caches.match("/index", { cacheName: DEVICE }).catch(() => undefined);
  return (await stored?.json().catch(() => undefined)) ?? {};
}

/** A form may start a run or change the player, so the page after it must come from the server. */
async function bypassOpenRuns() {
  const index = await readIndex();
  if (!index.open?.length) return;
  const updated = { ...index, open: [], kept: [...(index.kept ?? []), ...index.open] };
  await (await caches.open(DEVICE)).put("/index", new Response(JSON.stringify(updated)));
}

/** @param {FetchEvent} event @param {string} path @returns {Promise<Response>} */
async function page(event, path) {
  const { request } = event;
  const [index, missing] = await Promise.all([
    indexUpdated.then(readIndex),
    missingFiles().catch(() => RELEASE.assets),
  ]);
  if (missing.length) {
    event.waitUntil(store(missing));
    return fetch(request); // An offline page is no use without its scripts and styles.
  }
  if (index.open?.includes(path)) return offlinePage("play", index);
  const name = offlinePageFor(path, index);
  const answer = await fetchWithTimeout(request);
  // The server's own page about an outage says more than "away" can.
  return answer && (name === "away" || answer.status < 502) ? answer : offlinePage(name, index);
}

/**
 * Null if the request fails or hangs. "Try again" has no limit, so that even the slowest page can arrive.
 * @param {Request} request @returns {Promise<Response?>}
 */
function fetchWithTimeout(request) {
  return new Promise((resolve) => {
    fetch(request).then(resolve, () => resolve(null));
    if (request.referrer !== request.url.split("#")[0]) setTimeout(resolve, HUNG_MS, null);
  });
}

/** @param {string} path @param {Index} index */
function offlinePageFor(path, { theme = "numbers", kept = [] }) {
  if (kept.includes(path)) return "play";
  if (path === "/" || /^\/play\/\w+\/$/.test(path)) return "title";
  if (path in RELEASE.pages) return path; // The lessons go by their addresses.
  return { "/help/": `help-${theme}`, "/learn/": `learn-${theme}`, "/settings/": "settings" }[path] ?? "away";
}

/** With the player's theme applied before the first paint. @param {string} name @param {Index} index */
function offlinePage(name, { theme = "numbers", appearance = "system" }) {
  const html = (RELEASE.pages[name] ?? RELEASE.pages.away)
    .replace(/data-theme="\w+"/, `data-theme="${theme}"`)
    .replace(/data-appearance="\w+"/, `data-appearance="${appearance}"`);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": RELEASE.policy };
  return new Response(html, { headers });
}
