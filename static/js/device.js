/** This browser's journal, and what every page does to keep it in step with the server and the other tabs. */
import { byId, cookie } from "./dom.js";
import { isSound, Journal } from "./journal.js";
import { kitOf, knowSettings, settingsOf, shortfall, stock } from "./kit.js";
import { addressOf, post, postPlainly } from "./post.js";
import { Sender } from "./sender.js";
import { Store } from "./store.js";

const FORGOTTEN = "twofold:forgotten";
/** The tab that made a move gets the first chance to send it. */
const OTHERS_TURN_MS = 1500;

const { player, standing } = document.body.dataset;
/** A page that came from the device holds nothing of any player. */
export const isShell = player === undefined;
/** @param {string} text */
const idsIn = (text) => text.split("-").map(Number).filter(Boolean);

export const store = new Store(() => localStorage, isSound);
export const journal = new Journal(store, idsIn(player ?? cookie("twofold_player")));
export const sender = new Sender(journal, post);
export const settings = () => ({ ...JSON.parse(byId("preferences").textContent ?? ""), ...settingsOf(journal) });

/** Call this now, and whenever the journal or the saving of it changes. @param {() => void} listener */
export function follow(listener) {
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
  stock(journal, answer, since);
  if (isBehind && !answer.tickets.length) setTimeout(restock);
}

/** After a sign-out or a deletion, remove all that is the player's, in this tab and the others. */
function forget() {
  const owners = cookie("twofold_forget");
  if (!owners) return;
  store.swap(store.entries().filter(({ owner }) => !owner || owners === "all" || idsIn(owners).includes(owner)));
  store.attempt((storage) => {
    storage.setItem(FORGOTTEN, owners);
    storage.removeItem(FORGOTTEN);
  });
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http.
  document.cookie = "twofold_forget=; path=/; max-age=0";
}

/** A page that is hidden may never run again, so it sends what it has without waiting for its turn. */
function sendParting() {
  const [line] = sender.ready();
  if (!line || sender.failures) return;
  const fields = { ...sender.fieldsOf(sender.batchOf(line)), parting: 1 };
  postPlainly(`${addressOf(line.truth.id)}moves/`, fields).catch(() => {});
}

function wake() {
  journal.takeOutboxes();
  store.changed();
  sender.send();
  restock();
}

let fromAnotherTab = false;
store.addEventListener("change", () => {
  if (!fromAnotherTab) sender.nudge();
  else if (!sender.failures)
    sender.sendIn(Math.max(OTHERS_TURN_MS * (document.hidden ? 4 : 1), sender.due - Date.now()));
  fromAnotherTab = false;
});
addEventListener("storage", ({ key, newValue }) => {
  if (key === FORGOTTEN && newValue && journal.owners.length) return location.replace("/");
  fromAnotherTab = true;
  store.changed();
});
addEventListener("online", wake);
addEventListener("pagehide", sendParting);
document.addEventListener("visibilitychange", () => (document.hidden ? sendParting() : wake()));
// A page brought back from the browser's memory may be another player's by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());

journal.takeOutboxes();
forget();
if (!isShell && journal.owners.length) knowSettings(journal, JSON.parse(byId("preferences").textContent ?? ""));
