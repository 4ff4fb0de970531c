/** This browser's journal, and its synchronisation with the server and other tabs. */

import { byId, cookie } from "../lib/dom.js";
import { Database } from "./database.js";
import { isValidEntry, Journal } from "./journal.js";
import { LocalStorageFallback, UNWRITTEN } from "./local-storage.js";
import { bundleOf, settingsOf, storeBundle, storeSettings, ticketsToRequest } from "./offline-bundle.js";
import { post, postWithFetch, runUrl } from "./requests.js";
import { Sender } from "./sender.js";
import { Store } from "./store.js";

const FORGOTTEN = "twofold:forgotten";
/** The tab that made a move gets the first chance to send it. */
const OTHER_TAB_DELAY_MS = 1500;
/** Opening the database can hang in Safari. After this long the page plays on without it. */
const OPENING_MS = 5000;

const { player, standing } = document.body.dataset;
/** An offline page comes from the service worker, and contains no player's data. */
export const isOfflinePage = player === undefined;
/** @param {string} text */
const idsIn = (text) => text.split("-").map(Number).filter(Boolean);

export const store = new Store(new Database(), isValidEntry);
export const journal = new Journal(store, idsIn(player ?? cookie("twofold_player")));
export const sender = new Sender(journal, postAsPlayer);
export const settings = () => ({ ...JSON.parse(byId("preferences").textContent ?? ""), ...settingsOf(journal) });

const fallback = new LocalStorageFallback(store, () => localStorage);
/** The journal is empty until this resolves. It is not awaited here: Safari mishandles that in a shared module. */
export const opened = open();

async function open() {
  await Promise.race([store.flush(), new Promise((resolve) => setTimeout(resolve, OPENING_MS))]);
  if (!store.isOpen) store.report("off");
  fallback.importItems();
  forget();
  if (!isOfflinePage && journal.owners.length)
    storeSettings(journal, JSON.parse(byId("preferences").textContent ?? ""));
  startSyncing();
  return { unsavedRuns: journal.countUnsavedRuns() };
}

/** Call a listener once the journal is open, and after each change or attempt to save. @param {() => void} listener */
export async function onJournalChange(listener) {
  await opened;
  for (const target of [store, sender]) target.addEventListener("change", listener);
  listener();
}

/** Whether a ticket would start the run that the server would. A member may first need to be offered the rankings. */
export function hasCurrentBundle() {
  const bundle = bundleOf(journal);
  const reachable = navigator.onLine && !sender.failures;
  return (
    !!bundle &&
    (bundle.standing === (standing ?? bundle.standing) || !reachable) &&
    !(bundle.standing === "unasked" && reachable)
  );
}

let isFetchingBundle = false;

/** @param {boolean} anyway Even if the bundle seems fresh. */
export async function refreshBundle(anyway = false) {
  await opened;
  const [owner] = journal.owners;
  const tickets =
    ticketsToRequest(journal, standing) ?? (anyway || idsIn(cookie("twofold_player"))[0] !== owner ? 0 : null);
  if (owner && !isFetchingBundle && tickets !== null) await fetchBundle({ owner, tickets: Math.max(tickets, 0) });
}

/** A visitor's first move or setting makes them a guest, who can then play offline. @type {typeof post} */
async function postAsPlayer(id, fields) {
  const makesGuest = !journal.owners.length && (!id || journal.pending().some(({ start }) => start?.ticket));
  if (!makesGuest) return post(id, fields);
  const status = await fetchBundle({ new_guest: 1, tickets: ticketsToRequest(journal, standing) });
  if (!journal.owners.length) return { status };
  for (const entry of journal.pending()) if (!entry.owner && entry.start) journal.extend(entry, {});
  return post(id, fields);
}

/** Returns the response's status, or 0 if there was none. @param {object} fields */
async function fetchBundle(fields) {
  isFetchingBundle = true;
  const since = Date.now();
  const response = await postWithFetch("/kit/", fields).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  isFetchingBundle = false;
  if (answer?.kit) acceptBundle(answer, since);
  return response?.status ?? 0;
}

/** @param {Parameters<typeof storeBundle>[1]} answer @param {number} since When it was asked for. */
function acceptBundle(answer, since) {
  const isBehind = answer.kit.standing !== (standing ?? bundleOf(journal)?.standing);
  const hasNewKey = bundleOf(journal) && bundleOf(journal)?.issuer !== answer.kit.issuer;
  storeBundle(journal, answer, since);
  if (hasNewKey || (isBehind && !answer.tickets.length)) setTimeout(refreshBundle);
  for (const { id, revision } of answer.runs) {
    const entry = journal.entry(id);
    if (entry?.truth.revision > revision) sender.refresh(entry); // The server may have lost moves that it had saved.
  }
}

/** @param {string} leavers As accounts/sessions/cookie.py writes them. */
function removeEntriesOf(leavers) {
  for (const leaver of leavers.split("|")) journal.forget(idsIn(leaver), leaver.endsWith("-unsaved"));
}

/** After a sign-out or a deletion, remove all that is the player's, in this tab and the others. */
async function forget() {
  const leavers = cookie("twofold_forget");
  if (!leavers) return;
  if (!store.isOpen) await store.flush();
  removeEntriesOf(leavers);
  if (!(await store.flush())) fallback.saveUnwritten();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http.
  document.cookie = "twofold_forget=; path=/; max-age=0";
  try {
    localStorage.setItem(FORGOTTEN, leavers); // Other tabs get a storage event, even those of release 1.1.0.
    localStorage.removeItem(FORGOTTEN);
  } catch {}
}

/** A hidden page may never run again, so it sends its unsaved moves at once, ignoring the pacing. */
function sendBeforeLeaving() {
  const [entry] = sender.ready();
  if (!entry || sender.failures) return;
  const fields = { ...sender.fieldsOf(sender.batchOf(entry)), parting: 1 };
  postWithFetch(`${runUrl(entry.truth.id)}moves/`, fields).catch(() => {});
}

/** Read what other tabs wrote while this one was in the background. */
async function readOtherTabs() {
  fallback.importItems();
  await store.reread();
}

async function wake() {
  await readOtherTabs();
  store.changed();
  sender.send();
  refreshBundle();
}

/** @param {any} event The store's. */
function sendChanges({ detail }) {
  if (detail.here) return sender.sendWhenDue();
  const turn = OTHER_TAB_DELAY_MS * (document.hidden ? 4 : 1);
  if (!sender.failures) sender.sendIn(Math.max(turn, sender.due - Date.now()));
}

/** @param {StorageEvent} event */
function onStorageEvent({ key, newValue }) {
  if (!newValue) return;
  if (key?.startsWith(UNWRITTEN)) fallback.importItems();
  if (key !== FORGOTTEN || !newValue.split("|").flatMap(idsIn).includes(journal.owners[0])) return;
  removeEntriesOf(newValue);
  location.replace("/");
}

function startSyncing() {
  store.addEventListener("change", sendChanges);
  sender.addEventListener("tickets-invalid", () => refreshBundle(true));
  addEventListener("storage", onStorageEvent);
  addEventListener("online", wake);
  addEventListener("focus", readOtherTabs);
  addEventListener("pagehide", sendBeforeLeaving);
  document.addEventListener("visibilitychange", () => (document.hidden ? sendBeforeLeaving() : wake()));
  sender.send();
}

addEventListener("pagehide", () => {
  document.dispatchEvent(new Event("leaving")); // The last chance to add to the journal.
  fallback.saveUnwritten();
});
// A page restored from the back/forward cache may belong to another player by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
