/** The page's side of the service worker: installing it, and telling it which runs this device can show. */

import { byId } from "../lib/dom.js";
import { reloadUnlessLeaving } from "../lib/navigation.js";
import { journal, onJournalChange, sender, settings, store } from "./device.js";
import { runUrl } from "./requests.js";

const LEAVING_MS = 3000;
const { worker = "" } = document.body.dataset;
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
let written = "";
let writing = Promise.resolve();
let askedToKeep = false;

/** Whether a page can be opened with no network, and will find the journal as this one leaves it. */
export const worksOffline = () => !!workers?.controller && store.fault !== "off";

/** The `Index` of static/worker/sw.js. */
function index() {
  const entries = store.fault === "off" ? [] : journal.entries((run) => run.mode);
  const kept = new Set(entries.map(({ truth }) => runUrl(truth.id)));
  const open = new Set();
  for (const { truth } of entries) {
    const own = journal.entry(truth.id);
    if (truth.guideCorner && own.truth.open && !own.finish) open.add(runUrl(truth.id));
    const latest = journal.latest(truth.mode, truth.puzzle);
    if (!latest) continue;
    const addresses = [runUrl(latest.truth.id), ...(truth.puzzle ? [] : [`/play/${truth.mode}/`])];
    for (const address of addresses) (latest.truth.open && !latest.finish ? open : kept).add(address);
  }
  const { theme, appearance } = settings();
  return { version: 1, theme, appearance, open: [...open].sort(), kept: [...kept].sort() };
}

/** Resolves once the worker can read what the journal now holds. */
export function updateWorkerIndex() {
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

/**
 * Go to a run that has just begun from a ticket. It resolves late, so that its form stays busy while the page leaves,
 * and a second press spends no second ticket.
 * @param {string} url @returns {Promise<true>}
 */
export async function goToNewRun(url) {
  await Promise.all([updateWorkerIndex(), store.flush()]);
  location.assign(url);
  return new Promise((resolve) => setTimeout(resolve, LEAVING_MS, true));
}

/** Some browsers prompt the player for this, so it waits until there are moves to lose. */
function askToKeepStorage() {
  if (askedToKeep || sender.problem !== "offline" || !journal.pending().length) return;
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
  const activateWaiting = () => registration?.waiting?.postMessage("take over");
  const watch = () => registration?.installing?.addEventListener("statechange", activateWaiting);
  registration?.addEventListener("updatefound", watch);
  watch();
  activateWaiting();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => {});
    // A game left open for days reloads into a new release while its tab is hidden.
    else if (outdated && byId("stage") && worksOffline()) reloadUnlessLeaving();
  });
}

let timer = 0;
let isInstalled = false;

/** A visitor gets no worker until they play. */
function installForPlayer() {
  if (isInstalled || !workers || !worker || !(journal.owners.length || workers.controller)) return;
  isInstalled = true;
  install(workers).catch(() => {});
}

onJournalChange(() => {
  installForPlayer();
  askToKeepStorage();
  clearTimeout(timer);
  timer = setTimeout(updateWorkerIndex, written ? 100 : 0);
});
addEventListener("online", () => byId("try-again") && reloadUnlessLeaving());
installForPlayer();
