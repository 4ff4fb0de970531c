/**
 * The service worker. It stores no answer of the server's but static files: the pages that it shows are shells, the
 * same for everyone. play/shells.py writes RELEASE in front of this script.
 */

/** @typedef {{theme?: string, appearance?: string, open?: string[], kept?: string[]}} Index */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = `twofold-files-${RELEASE.name}`;
const DEVICE = "twofold-device";
const PATIENCE_MS = 1400;
const LATE_MS = 5000;
/** Downloads, the API and the admin are left to the browser. */
const NOT_A_PAGE = /\.|^\/(admin|api|healthz|static)\b/;

/** Pages that arrived after a shell had stood in for them, each kept for one reload. @type {Map<string, Response>} */
const late = new Map();

worker.addEventListener("install", (event) => {
  const fetched = caches.open(FILES).then((cache) => cache.addAll(RELEASE.assets));
  event.waitUntil(fetched.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

/** The release before this one keeps its files, for pages that are still open. */
async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith("twofold-files-") && name !== FILES);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname, origin } = new URL(url);
  if (origin !== location.origin) return;
  if (mode !== "navigate") {
    if (method === "GET" && pathname.startsWith("/static/")) event.respondWith(file(event.request));
  } else if (!NOT_A_PAGE.test(pathname)) {
    event.respondWith(method === "GET" ? page(event, pathname) : form(event.request));
  }
});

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

/** A form may start a run or change the player, so the page after it must come from the server. @param {Request} request */
async function form(request) {
  late.clear();
  const index = await readIndex();
  const answer = await fetch(request).catch(() => null);
  if (!answer) return shell("away", index);
  if (index.open) {
    const wary = { ...index, open: [], kept: [...(index.kept ?? []), ...index.open] };
    await (await caches.open(DEVICE)).put("/index", new Response(JSON.stringify(wary)));
  }
  return answer;
}

/** @param {FetchEvent} event @param {string} path */
async function page(event, path) {
  const { request } = event;
  const arrived = late.get(request.url);
  if (late.delete(request.url) && arrived) return arrived;
  const index = await readIndex();
  if (index.open?.includes(path)) return shell("play", index);
  const name = standIn(path, index);
  const asked = fetch(request).catch(() => null);
  const answer = await Promise.race([asked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  if (answer && (name === "away" || answer.status < 502)) return answer;
  if (answer === undefined) event.waitUntil(handOver(event, asked));
  return shell(name, index);
}

/** @param {FetchEvent} event @param {Promise<Response?>} asked */
async function handOver({ request, resultingClientId }, asked) {
  const [answer, client] = await Promise.all([asked, worker.clients.get(resultingClientId)]);
  if (!answer || answer.status >= 502 || !client) return;
  late.set(request.url, answer);
  client.postMessage({ version: 1, type: "arrived" });
  await new Promise((resolve) => setTimeout(resolve, LATE_MS));
  late.delete(request.url);
}

/** The shell for an address. @param {string} path @param {Index} index */
function standIn(path, { theme = "numbers", kept = [] }) {
  if (kept.includes(path)) return "play";
  if (path === "/" || /^\/play\/\w+\/$/.test(path)) return "title";
  return { "/help/": `help-${theme}`, "/settings/": "settings" }[path] ?? "away";
}

/** In the player's look from the first frame. @param {string} name @param {Index} index */
function shell(name, { theme = "numbers", appearance = "system" }) {
  const html = (RELEASE.pages[name] ?? RELEASE.pages.away)
    .replace(/data-theme="\w+"/, `data-theme="${theme}"`)
    .replace(/data-appearance="\w+"/, `data-appearance="${appearance}"`);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": RELEASE.policy };
  return new Response(html, { headers });
}
