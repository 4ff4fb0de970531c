/** The page's side of the service worker: installing it, and telling it which runs this device can show. */

import { byId } from "../lib/dom.js";
import { reloadUnlessLeaving } from "../lib/navigation.js";
import { follow, journal, sender, settings, store } from "./device.js";
import { addressOf } from "./requests.js";

const { worker = "" } = document.body.dataset;
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
let written = "";
let writing = Promise.resolve();
let askedToKeep = false;

/** Whether a page can be opened with no network, and will find the journal as this one leaves it. */
export const worksOffline = () => !!workers?.controller && store.fault !== "off";

/** The `Index` of static/worker/sw.js. */
function index() {
  const lines = store.fault === "off" ? [] : journal.lines((truth) => truth.mode);
  const kept = new Set(lines.map(({ truth }) => addressOf(truth.id)));
  const open = new Set();
  for (const { truth } of lines) {
    const latest = journal.latest(truth.mode, truth.puzzle);
    if (!latest) continue;
    const addresses = [addressOf(latest.truth.id), ...(truth.puzzle ? [] : [`/play/${truth.mode}/`])];
    for (const address of addresses) (latest.truth.open && !latest.finish ? open : kept).add(address);
  }
  const { theme, appearance } = settings();
  return { version: 1, theme, appearance, open: [...open].sort(), kept: [...kept].sort() };
}

/** Resolves once the worker can read what the journal now holds. */
export function tellWorker() {
  const text = workers && worker ? JSON.stringify(index()) : "";
  if (text === written) return writing;
  written = text;
  writing = writing.then(async () => {
    const cache = await caches.open("twofold-device");
    await (journal.owners.length ? cache.put("/index", new Response(text)) : cache.delete("/index"));
  });
  writing = writing.catch(() => {});
  return writing;
}

/** Some browsers put this to the player, so it waits until there is something to lose. */
function askToKeepStorage() {
  if (askedToKeep || sender.trouble !== "offline" || !journal.pending().length) return;
  askedToKeep = true;
  navigator.storage?.persist?.();
}

/** @param {ServiceWorkerContainer} workers */
async function install(workers) {
  let [first, outdated] = [workers.controller, false];
  workers.addEventListener("controllerchange", () => {
    first ??= workers.controller;
    outdated = first !== workers.controller;
  });
  const registration = await workers.register(worker);
  const welcome = () => registration?.waiting?.postMessage("take over");
  const watch = () => registration?.installing?.addEventListener("statechange", welcome);
  registration?.addEventListener("updatefound", watch);
  watch();
  welcome();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => {});
    // A game that stays open for days takes up a new release while nobody is looking.
    else if (outdated && byId("stage") && worksOffline()) reloadUnlessLeaving();
  });
}

let timer = 0;
follow(() => {
  askToKeepStorage();
  clearTimeout(timer);
  timer = setTimeout(tellWorker, written ? 100 : 0);
});
addEventListener("online", () => byId("try-again") && reloadUnlessLeaving());
if (workers && worker && (journal.owners.length || workers.controller)) install(workers).catch(() => {});
