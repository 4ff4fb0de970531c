/** This browser's journal, and what every page does to keep it in step with the server and the other tabs. */

import { byId, cookie } from "../lib/dom.js";
import { Database } from "./database.js";
import { isSound, Journal } from "./journal.js";
import { Leftovers, UNWRITTEN } from "./local-storage.js";
import { kitOf, knowSettings, settingsOf, shortfall, stock } from "./offline-bundle.js";
import { addressOf, post, postPlainly } from "./requests.js";
import { Sender } from "./sender.js";
import { Store } from "./store.js";

const FORGOTTEN = "twofold:forgotten";
/** The tab that made a move gets the first chance to send it. */
const OTHERS_TURN_MS = 1500;
/** Opening the database can hang in Safari. After this long the page plays on without it. */
const OPENING_MS = 5000;

const { player, standing } = document.body.dataset;
/** A page that came from the device holds nothing of any player. */
export const isShell = player === undefined;
/** @param {string} text */
const idsIn = (text) => text.split("-").map(Number).filter(Boolean);

export const store = new Store(new Database(), isSound);
export const journal = new Journal(store, idsIn(player ?? cookie("twofold_player")));
export const sender = new Sender(journal, post);
export const settings = () => ({ ...JSON.parse(byId("preferences").textContent ?? ""), ...settingsOf(journal) });

const leftovers = new Leftovers(store, () => localStorage);
/** The journal is empty until this resolves. It is not awaited here: Safari mishandles that in a shared module. */
export const opened = open();

async function open() {
  await Promise.race([store.flush(), new Promise((resolve) => setTimeout(resolve, OPENING_MS))]);
  if (!store.isOpen) store.report("off");
  leftovers.take();
  forget();
  if (!isShell && journal.owners.length) knowSettings(journal, JSON.parse(byId("preferences").textContent ?? ""));
  keepInStep();
}

/** Call this once the journal is open, and whenever it or the saving of it changes. @param {() => void} listener */
export async function follow(listener) {
  await opened;
  for (const target of [store, sender]) target.addEventListener("change", listener);
  listener();
}

/** Whether a ticket would start the run that the server would. A member may first need to be offered the rankings. */
export function hasCurrentKit() {
  const kit = kitOf(journal);
  const reachable = navigator.onLine && !sender.failures;
  return (
    !!kit && (kit.standing === (standing ?? kit.standing) || !reachable) && !(kit.standing === "unasked" && reachable)
  );
}

let stocking = false;

/** @param {boolean} anyway Even if the kit seems fresh. */
export async function restock(anyway = false) {
  await opened;
  const [owner] = journal.owners;
  const tickets = shortfall(journal, standing) ?? (anyway || idsIn(cookie("twofold_player"))[0] !== owner ? 0 : null);
  if (!owner || stocking || tickets === null) return;
  stocking = true;
  const since = Date.now();
  const answer = await postPlainly("/kit/", { owner, tickets: Math.max(tickets, 0) })
    .then((response) => response.ok && response.json())
    .catch(() => null);
  stocking = false;
  if (!answer?.kit) return;
  const isBehind = answer.kit.standing !== (standing ?? kitOf(journal)?.standing);
  const hasNewKey = kitOf(journal) && kitOf(journal)?.issuer !== answer.kit.issuer;
  stock(journal, answer, since);
  if (hasNewKey || (isBehind && !answer.tickets.length)) setTimeout(restock);
  for (const { id, revision } of answer.runs) {
    const line = journal.line(id);
    if (line?.truth.revision > revision) sender.refresh(line); // The server may have lost moves that it had saved.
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
  if (!(await store.flush())) leftovers.leave();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http.
  document.cookie = "twofold_forget=; path=/; max-age=0";
  try {
    localStorage.setItem(FORGOTTEN, leavers); // Tabs of release 1.1.0 hear this too.
    localStorage.removeItem(FORGOTTEN);
  } catch {}
}

/** A page that is hidden may never run again, so it sends what it has without waiting for its turn. */
function sendParting() {
  const [line] = sender.ready();
  if (!line || sender.failures) return;
  const fields = { ...sender.fieldsOf(sender.batchOf(line)), parting: 1 };
  postPlainly(`${addressOf(line.truth.id)}moves/`, fields).catch(() => {});
}

/** Take in what other tabs wrote while this one was not in use. */
async function readOtherTabs() {
  leftovers.take();
  await store.reread();
}

async function wake() {
  await readOtherTabs();
  store.changed();
  sender.send();
  restock();
}

/** @param {any} event The store's. */
function sendChanges({ detail }) {
  if (detail.here) return sender.nudge();
  const turn = OTHERS_TURN_MS * (document.hidden ? 4 : 1);
  if (!sender.failures) sender.sendIn(Math.max(turn, sender.due - Date.now()));
}

/** @param {StorageEvent} event */
function hearOtherTab({ key, newValue }) {
  if (!newValue) return;
  if (key?.startsWith(UNWRITTEN)) leftovers.take();
  if (key !== FORGOTTEN || !newValue.split("|").flatMap(idsIn).includes(journal.owners[0])) return;
  removeEntriesOf(newValue);
  location.replace("/");
}

function keepInStep() {
  store.addEventListener("change", sendChanges);
  sender.addEventListener("restock", () => restock(true));
  addEventListener("storage", hearOtherTab);
  addEventListener("online", wake);
  addEventListener("focus", readOtherTabs);
  addEventListener("pagehide", sendParting);
  document.addEventListener("visibilitychange", () => (document.hidden ? sendParting() : wake()));
  sender.send();
}

addEventListener("pagehide", () => leftovers.leave());
// A page brought back from the browser's memory may be another player's by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
