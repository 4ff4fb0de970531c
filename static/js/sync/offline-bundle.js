/** The offline bundle (tickets, coming Dailies and settings), and the runs and settings made from it. */
import { opening } from "../engine/engine.js";
import { baseOf } from "../engine/position.js";
import { entryOf, isUnsavedPlay, positionOf, revisionOf, unsavedCount, zeroIfFuture } from "./journal.js";
import { adoptLostGuests, requeueRefused } from "./recovery.js";

/**
 * @typedef {import("./journal.js").Journal} Journal
 * @typedef {import("./journal.js").RunEntry} RunEntry
 * @typedef {import("./journal.js").RunSnapshot} RunSnapshot
 * @typedef {{truth: RunSnapshot, start: import("./journal.js").Start}} Draft
 * @typedef {{puzzle: number, date: string, title: string, seed: number}} Daily
 * @typedef {{owners: number[], standing: string, issuer: string, zone: string, today: number, dailies: Daily[],
 *   blanks: Record<string, RunSnapshot>, tidyStarts: Record<number, Record<string, number[]>>,
 *   at: number}} OfflineBundle `issuer` names the key that signs its tickets.
 * @typedef {{theme: string, appearance: string, sound: boolean, celebration: boolean, hide_arrows: boolean,
 *   hide_undo: boolean, ask_before_undo: boolean, pinned_zone: string, install_offered: boolean,
 *   home_corner: string, lessons_done: string, clock: boolean}} Settings
 */

export const KEPT_FROM_MOVE = 10;
const TICKETS = 40;
const FEWEST_TICKETS = 34;
const STALE_MS = 300_000;
const KEEP_RUNS_MS = 7 * 864e5;
const KEEP_OTHERS_MS = 180 * 864e5;

/** @param {Journal} journal @returns {OfflineBundle | undefined} */
export const bundleOf = (journal) => journal.all("kit").findLast(({ owners }) => owners[0] === journal.owners[0]);

/** @param {Journal} journal @param {string} [standing] */
const ticketsOf = (journal, standing) => journal.all("ticket").filter((ticket) => ticket.standing === standing);

/** How many tickets to request, or null if the bundle is fresh and has enough. @param {Journal} journal @param {string} [standing] */
export function ticketsToRequest(journal, standing) {
  const bundle = bundleOf(journal);
  const held = ticketsOf(journal, standing ?? bundle?.standing).length;
  return held < FEWEST_TICKETS || !bundle || Math.abs(Date.now() - bundle.at) > STALE_MS ? TICKETS - held : null;
}

/**
 * @param {Journal} journal @param {{kit: OfflineBundle, settings: Settings, runs: RunSnapshot[], tickets: object[]}} answer
 * @param {number} asked When it was asked for.
 */
export function storeBundle(journal, { kit: bundle, settings, runs, tickets }, asked) {
  const since = zeroIfFuture(asked);
  journal.owners = bundle.owners;
  adoptLostGuests(journal);
  requeueRefused(journal, runs);
  const invalid = journal
    .all("ticket")
    .filter(({ standing, issuer }) => standing !== bundle.standing || issuer !== bundle.issuer);
  journal.add("kit", bundle, [...journal.all("kit"), ...invalid]);
  for (const ticket of tickets) journal.add("ticket", ticket);
  storeSettingsIfNewer(journal, settings, asked);
  const unlisted = journal.entries(({ id }) => !runs.some((run) => run.id === id));
  const isExpired = (/** @type {RunEntry} */ { truth, at }) =>
    at < since - (truth.counts && truth.open ? 0 : KEEP_RUNS_MS);
  journal.store.swap(unlisted.filter((entry) => !unsavedCount(entry) && isExpired(entry)));
  for (const run of runs) journal.saveSnapshot(run, since);
  removeInactivePlayers(journal);
}

/** Their unsaved play stays, however old it is. @param {Journal} journal */
function removeInactivePlayers({ store, owners }) {
  const old = store.entries().filter(({ owner, at }) => !owners.includes(owner) && at < Date.now() - KEEP_OTHERS_MS);
  store.swap(old.filter((entry) => !isUnsavedPlay(entry)));
}

/** The Daily for this device's date, if the bundle includes it. @param {Journal} journal */
export function todaysDaily(journal) {
  const timeZone = settingsOf(journal).pinned_zone || undefined;
  const date = new Date().toLocaleDateString("sv", { timeZone }); // Swedish writes dates as ISO 8601 does.
  const dailies = bundleOf(journal)?.dailies ?? [];
  return dailies.find((daily) => daily.date >= date);
}

/** Whether New game must ask before it ends this run. @param {RunEntry} [entry] */
export function wouldBeAbandoned(entry) {
  const position = entry?.truth.counts && positionOf(entry);
  return !!position && position.phase === "playing" && position.state.moveCount >= KEPT_FROM_MOVE;
}

/** The mode's Bests, with the runs that have ended on this device. @param {Journal} journal @param {string} mode */
export function bestsOf(journal, mode, closing = "") {
  const bests = [...(bundleOf(journal)?.blanks[mode]?.bests ?? [0, 0])];
  for (const entry of journal.entries((run) => run.counts && run.mode === mode)) {
    const { phase, state, assisted } = positionOf(entry);
    const abandoned = entry.truth.id === closing && state.moveCount >= KEPT_FROM_MOVE;
    const score = abandoned || (phase === "ended" && entry.truth.status !== "discarded") ? state.score : 0;
    for (const kind of [0, 1])
      bests[kind] = Math.max(bests[kind], entry.truth.bests[kind], kind === +assisted ? score : 0);
  }
  return bests;
}

/**
 * A run as a ticket would begin it; or nothing, if there is no ticket for it. Nothing is stored yet.
 * @param {Journal} journal @param {string} mode @param {RunEntry} [replaces] The run that the player agreed to end.
 * @param {Daily} [daily] @returns {Draft | undefined}
 */
export function draftRun(journal, mode, replaces, daily) {
  const bundle = bundleOf(journal);
  const tickets = ticketsOf(journal, bundle?.standing);
  // At random, so that two tabs which start at the same moment hardly ever take the same one.
  const ticket = tickets[Math.floor(Math.random() * tickets.length)];
  const blank = bundle?.blanks[mode];
  if (!ticket || !blank) return;
  const { seed, puzzle = null, title = blank.title } = daily ?? ticket;
  const base = baseOf(opening(seed, Math.sqrt(blank.state[0].length)).cells, seed);
  const bests = bestsOf(journal, blank.mode, replaces?.truth.id);
  const start = {
    ticket: ticket.signed,
    issuer: ticket.issuer,
    replaces: replaces?.truth.id ?? "",
    seen: replaces ? revisionOf(replaces) : 0,
  };
  return { truth: { ...blank, ...base, id: ticket.id, puzzle, title, bests }, start };
}

/** Spend a draft's ticket, and return its run's id. @param {Journal} journal @param {Draft} draft */
export function storeDraft(journal, { truth, start }) {
  journal.store.swap(journal.all("ticket").filter(({ id }) => id === truth.id));
  journal.extend(entryOf({ ...truth, began: Date.now() }), { start });
  return truth.id;
}

/** Begin a run from a ticket, and return its id; or nothing, if there is no ticket. @param {Parameters<typeof draftRun>} wanted */
export function startRun(...wanted) {
  const draft = draftRun(...wanted);
  return draft && storeDraft(wanted[0], draft);
}

/** The server's settings, overridden by unsaved changes. @param {Journal} journal @returns {Settings} */
export const settingsOf = (journal) =>
  Object.assign({}, ...[...journal.all("settings"), ...journal.all("change")].map(({ values }) => values));

/** @param {Journal} journal @param {object} values What the server now holds. */
export function storeSettings(journal, values) {
  const known = journal.all("settings");
  journal.add("settings", { values: { ...known.at(-1)?.values, ...values } }, known);
}

/**
 * Take the settings that came with an answer, unless newer ones are here.
 * @param {Journal} journal @param {Settings} values @param {number} asked When it was asked for.
 */
export function storeSettingsIfNewer(journal, values, asked) {
  const known = journal.all("settings").at(-1);
  if (known && zeroIfFuture(known.at) > zeroIfFuture(asked)) return;
  if (Object.entries(values).some(([name, value]) => known?.values[name] !== value)) storeSettings(journal, values);
}

/** @param {Journal} journal @param {object} values */
export function changeSettings(journal, values) {
  const superseded = journal
    .all("change")
    .filter((change) => Object.keys(change.values).every((name) => name in values));
  journal.add("change", { values }, superseded);
}
