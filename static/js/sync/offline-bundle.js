/** What the server hands a browser ahead of time, and the runs and settings that are made from it. */
import { opening } from "../engine/engine.js";
import { baseOf } from "../engine/position.js";
import { isUnsavedPlay, lineOf, pendingOf, positionOf, revisionOf, trusted } from "./journal.js";
import { adoptLostGuests, resume } from "./recovery.js";

/**
 * @typedef {import("./journal.js").Journal} Journal
 * @typedef {import("./journal.js").Line} Line
 * @typedef {import("./journal.js").Truth} Truth
 * @typedef {{puzzle: number, date: string, title: string, seed: number}} Daily
 * @typedef {{owners: number[], standing: string, issuer: string, zone: string, today: number, dailies: Daily[],
 *   blanks: Record<string, Truth>, at: number}} Kit `issuer` names the key that signs its tickets.
 * @typedef {{theme: string, appearance: string, sound: boolean, celebration: boolean, hide_arrows: boolean,
 *   hide_undo: boolean, ask_before_undo: boolean, pinned_zone: string, install_offered: boolean}} Settings
 */

export const KEPT_FROM_MOVE = 10;
const TICKETS = 40;
const FEWEST_TICKETS = 34;
const STALE_MS = 300_000;
const KEEP_RUNS_MS = 7 * 864e5;
const KEEP_OTHERS_MS = 180 * 864e5;

/** @param {Journal} journal @returns {Kit | undefined} */
export const kitOf = (journal) => journal.all("kit").findLast(({ owners }) => owners[0] === journal.owners[0]);

/** @param {Journal} journal @param {string} [standing] */
const ticketsOf = (journal, standing) => journal.all("ticket").filter((ticket) => ticket.standing === standing);

/** How many tickets to ask for, or null if the kit will do. @param {Journal} journal @param {string} [standing] */
export function shortfall(journal, standing) {
  const kit = kitOf(journal);
  const held = ticketsOf(journal, standing ?? kit?.standing).length;
  return held < FEWEST_TICKETS || !kit || Math.abs(Date.now() - kit.at) > STALE_MS ? TICKETS - held : null;
}

/**
 * @param {Journal} journal @param {{kit: Kit, settings: Settings, runs: Truth[], tickets: object[]}} answer
 * @param {number} asked When it was asked for.
 */
export function stock(journal, { kit, settings, runs, tickets }, asked) {
  const since = trusted(asked);
  journal.owners = kit.owners;
  adoptLostGuests(journal);
  resume(journal, runs);
  const dead = journal
    .all("ticket")
    .filter(({ standing, issuer }) => standing !== kit.standing || issuer !== kit.issuer);
  journal.add("kit", kit, [...journal.all("kit"), ...dead]);
  for (const ticket of tickets) journal.add("ticket", ticket);
  learnSettings(journal, settings, asked);
  const unlisted = journal.lines(({ id }) => !runs.some((run) => run.id === id));
  const outlived = (/** @type {Line} */ { truth, at }) => at < since - (truth.counts && truth.open ? 0 : KEEP_RUNS_MS);
  journal.store.swap(unlisted.filter((line) => !pendingOf(line) && outlived(line)));
  for (const truth of runs) journal.remember(truth, since);
  forgetTheLongAbsent(journal);
}

/** Their unsaved play stays, however old it is. @param {Journal} journal */
function forgetTheLongAbsent({ store, owners }) {
  const old = store.entries().filter(({ owner, at }) => !owners.includes(owner) && at < Date.now() - KEEP_OTHERS_MS);
  store.swap(old.filter((entry) => !isUnsavedPlay(entry)));
}

/** The Daily for this device's date, if the kit reaches that far. @param {Journal} journal */
export function todaysDaily(journal) {
  const timeZone = settingsOf(journal).pinned_zone || undefined;
  const date = new Date().toLocaleDateString("sv", { timeZone }); // Swedish writes dates as ISO 8601 does.
  const dailies = kitOf(journal)?.dailies ?? [];
  return dailies.find((daily) => daily.date >= date);
}

/** Whether New game must ask before it ends this run. @param {Line} [line] */
export function wouldBeAbandoned(line) {
  const position = line?.truth.counts && positionOf(line);
  return !!position && position.phase === "playing" && position.state.moveCount >= KEPT_FROM_MOVE;
}

/** The mode's Bests, with the runs that have ended on this device. @param {Journal} journal @param {string} mode */
export function bestsOf(journal, mode, closing = "") {
  const bests = [...(kitOf(journal)?.blanks[mode]?.bests ?? [0, 0])];
  for (const line of journal.lines((truth) => truth.counts && truth.mode === mode)) {
    const { phase, state, assisted } = positionOf(line);
    const abandoned = line.truth.id === closing && state.moveCount >= KEPT_FROM_MOVE;
    const score = abandoned || (phase === "ended" && line.truth.status !== "discarded") ? state.score : 0;
    for (const kind of [0, 1])
      bests[kind] = Math.max(bests[kind], line.truth.bests[kind], kind === +assisted ? score : 0);
  }
  return bests;
}

/**
 * Begin a run from a ticket, and return its id; or nothing, if there is no ticket for it.
 * @param {Journal} journal @param {string} mode @param {Line} [replaces] The run that the player agreed to end.
 * @param {Daily} [daily]
 */
export function begin(journal, mode, replaces, daily) {
  const kit = kitOf(journal);
  const tickets = ticketsOf(journal, kit?.standing);
  // At random, so that two tabs which start at the same moment hardly ever take the same one.
  const ticket = tickets[Math.floor(Math.random() * tickets.length)];
  const blank = kit?.blanks[mode];
  if (!ticket || !blank) return;
  const { seed, puzzle = null, title = blank.title } = daily ?? ticket;
  const base = baseOf(opening(seed, Math.sqrt(blank.state[0].length)).cells, seed);
  const bests = bestsOf(journal, mode, replaces?.truth.id);
  const truth = { ...blank, ...base, id: ticket.id, puzzle, title, bests, began: Date.now() };
  const start = {
    ticket: ticket.signed,
    issuer: ticket.issuer,
    replaces: replaces?.truth.id ?? "",
    seen: replaces ? revisionOf(replaces) : 0,
  };
  journal.store.swap([ticket]);
  journal.extend(lineOf(truth), { start });
  return truth.id;
}

/** The server's settings with the unsaved changes laid over them. @param {Journal} journal @returns {Settings} */
export const settingsOf = (journal) =>
  Object.assign({}, ...[...journal.all("settings"), ...journal.all("change")].map(({ values }) => values));

/** @param {Journal} journal @param {object} values What the server now holds. */
export function knowSettings(journal, values) {
  const known = journal.all("settings");
  journal.add("settings", { values: { ...known.at(-1)?.values, ...values } }, known);
}

/**
 * Take the settings that came with an answer, unless newer ones are here.
 * @param {Journal} journal @param {Settings} values @param {number} asked When it was asked for.
 */
export function learnSettings(journal, values, asked) {
  const known = journal.all("settings").at(-1);
  if (known && trusted(known.at) > trusted(asked)) return;
  if (Object.entries(values).some(([name, value]) => known?.values[name] !== value)) knowSettings(journal, values);
}

/** @param {Journal} journal @param {object} values */
export function changeSettings(journal, values) {
  const outdone = journal.all("change").filter((change) => Object.keys(change.values).every((name) => name in values));
  journal.add("change", { values }, outdone);
}
