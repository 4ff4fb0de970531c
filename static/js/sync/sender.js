/** Sends the journal to the server, in order, one request at a time. Any tab may: sending twice is harmless. */
import { positionOf, revisionOf, unsavedCount } from "./journal.js";
import { KEPT_FROM_MOVE, storeSettings, storeSettingsIfNewer } from "./offline-bundle.js";
import { keepAsRefused, recover } from "./recovery.js";
import { randomId, VERSION } from "./store.js";

/**
 * @typedef {import("./journal.js").RunEntry} RunEntry
 * @typedef {import("./journal.js").RunSnapshot} RunSnapshot
 * @typedef {import("./journal.js").Batch & {id: string}} Batch
 * @typedef {{status: number, pace?: number, truth?: RunSnapshot, kept?: RunSnapshot, notice?: string, rival?: RunSnapshot,
 *   wait?: string, refused?: string, logged?: string, settings?: import("./offline-bundle.js").Settings,
 *   deadTicket?: boolean}} Answer
 * @typedef {(id: string, fields: object) => Promise<Answer>} Post Takes a run's id, or "" for the settings.
 */

const MAX_BATCH = 1000;
const MAX_PAUSE_MS = 5000;
const FAILURES_BEFORE_SKIP = 3;
const HOLD_MS = 10_000;
/** For this long after New game, the player is assumed to be present to answer a question. */
const ASK_MS = 60_000;
const SLOW_MS = 2000;
/** A batch names this many of the actions before it, so that the server can tell if its own differ. */
const OVERLAP = 16;

export class Sender extends EventTarget {
  /** @type {"" | "slow" | "offline" | "signed-out"} */
  problem = "";
  failures = 0;
  inFlight = false;
  timer = 0;
  /** The earliest time to send the next moves, as set by the server's pacing. */
  due = 0;
  /** The batch that is sent again, exactly, until it is answered. @type {Batch?} */
  unanswered = null;
  /** Runs that are skipped for now, so that they block no others. @type {Map<string, {until: number, why: string}>} */
  held = new Map();
  /** Runs whose snapshot is to be fetched. @type {Map<string, RunEntry>} */
  wanted = new Map();

  /**
   * Events: "change" after each response, "rival" if a start would end another device's run, "refused" for a run that
   * cannot be saved, "setting" for a saved or refused setting, and "tickets-invalid" once a ticket has been rejected.
   * @param {import("./journal.js").Journal} journal @param {Post} post
   */
  constructor(journal, post) {
    super();
    this.journal = journal;
    this.post = post;
  }

  /** The entries that can be sent now. */
  ready() {
    return this.journal.pending().filter(({ truth }) => (this.held.get(truth.id)?.until ?? 0) <= Date.now());
  }

  /** Send what is new, unless a retry or the server's pace says to wait. */
  sendWhenDue() {
    if (this.failures) return;
    const plain = (/** @type {RunEntry} */ entry) => !entry.start && positionOf(entry).phase === "playing";
    const pause = this.due - Date.now();
    if (pause > 0 && !this.journal.all("change").length && this.ready().every(plain)) this.sendIn(pause);
    else this.send();
  }

  /** @param {number} pause */
  sendIn(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), pause);
  }

  /** Fetch a run's snapshot, in case another device has played on. @param {RunEntry} entry */
  refresh(entry) {
    if (!unsavedCount(entry)) this.wanted.set(entry.truth.id, entry);
    this.send();
  }

  async send() {
    if (this.inFlight) return;
    const [change] = this.journal.all("change");
    const entry = this.ready()[0] ?? [...this.wanted.values()][0];
    if (!change && !entry) return this.idle();
    clearTimeout(this.timer);
    this.inFlight = true;
    const slow = setTimeout(() => this.report(this.problem || "slow"), SLOW_MS);
    const status = await (change ? this.sendChange(change) : this.sendEntry(entry));
    clearTimeout(slow);
    this.inFlight = false;
    if (status !== null) return this.retry(status === 401 ? "signed-out" : "offline");
    this.failures = 0;
    this.report("");
    this.sendWhenDue();
  }

  idle() {
    this.failures = 0;
    if (this.problem) this.report("");
    if (this.journal.pending().length) this.sendIn(HOLD_MS);
  }

  /** Like `sendEntry`, it returns null when done, or the status to retry after. @param {any} change */
  async sendChange(change) {
    const { status, refused } = await this.post("", { ...change.values, owner: change.owner });
    if (status !== 204 && !refused) return status;
    if (refused) this.journal.add("notice", { text: refused });
    else storeSettings(this.journal, change.values);
    this.journal.store.swap([change]);
    this.dispatchEvent(new CustomEvent("setting", { detail: !refused }));
    return null;
  }

  /** @param {RunEntry} entry */
  async sendEntry(entry) {
    const { id } = entry.truth;
    const batch = this.nextBatch(entry);
    const answer = await this.post(id, this.fieldsOf(batch));
    if (answer.truth) this.accept(batch, answer.truth, answer);
    else if (answer.refused) this.keepRefused(batch, answer.refused, answer.logged);
    else if (answer.rival) this.ask(entry, answer.rival);
    else if (answer.wait || this.mayAffectOnlyThisRun(answer.status)) this.hold(id, answer.wait ?? "");
    else return answer.status;
    this.unanswered = null;
    if (!unsavedCount(entry)) this.wanted.delete(id);
    this.due = Date.now() + (answer.pace ?? 0);
    return null;
  }

  /** Whether other runs might get through where this one did not. @param {number} status */
  mayAffectOnlyThisRun(status) {
    return status === 404 || ((status === 400 || status === 500) && this.failures >= FAILURES_BEFORE_SKIP);
  }

  /** @param {RunEntry} entry @returns {Batch} */
  batchOf(entry) {
    const moves = entry.actions.slice(entry.done, entry.done + MAX_BATCH);
    const finish = entry.finish && entry.done + moves.length === entry.actions.length;
    return { id: randomId(), entry, revision: entry.truth.revision + entry.done, moves, finish, since: Date.now() };
  }

  /** @param {RunEntry} entry */
  nextBatch(entry) {
    const again =
      this.unanswered && this.journal.entriesOfBatch(this.unanswered).includes(entry) ? this.unanswered : null;
    this.unanswered = again ? { ...again, entry, since: Date.now() } : this.batchOf(entry);
    return this.unanswered;
  }

  /** @param {Batch} batch */
  fieldsOf({ id, entry, revision, moves, finish }) {
    const after = ((entry.truth.past ?? "") + entry.actions.slice(0, entry.done)).slice(-OVERLAP);
    const fields = { version: VERSION, owner: entry.owner ?? 0, batch: id, revision, after, moves, finish: +finish };
    const { total, splits } = entry.times ?? {};
    if (splits) Object.assign(fields, { time: total, splits: splits.map(([tile, time]) => `${tile}:${time}`).join() });
    if (!entry.start) return fields;
    const { mode, puzzle, seed, began } = entry.truth;
    const { state, phase } = positionOf(entry);
    const age = Math.max(Date.now() - began, 0); // Unlike a time, this is right on a wrong clock.
    const fresh = state.moveCount < KEPT_FROM_MOVE && age < ASK_MS && !entry.start.declined;
    const progress = { length: state.moveCount, complete: +(phase === "ended"), can_ask: +fresh };
    const { issuer: _, ...start } = entry.start;
    return { ...fields, ...start, mode, puzzle: puzzle ?? 0, seed, age, ...progress };
  }

  /** @param {Batch} batch @param {RunSnapshot} snapshot @param {Answer} answer */
  accept(batch, snapshot, { kept, notice, settings, deadTicket }) {
    this.held.delete(batch.entry.truth.id);
    // Another tab may have been answered first, and told the player.
    const isNews = notice && this.journal.entriesOfBatch(batch).length;
    this.journal.confirm(batch, kept ?? snapshot);
    if (kept) this.journal.saveSnapshot(snapshot, batch.since);
    const practice = kept ?? (batch.entry.start && snapshot);
    if (isNews) this.journal.add("notice", { text: notice, run: practice?.id });
    if (settings) storeSettingsIfNewer(this.journal, settings, batch.since);
    if (deadTicket) this.dropTicketsLike(batch.entry.start?.issuer);
  }

  /** If one ticket is invalid, so are all that were signed with its key. @param {string} [issuer] */
  dropTicketsLike(issuer) {
    this.journal.store.swap(this.journal.all("ticket").filter((ticket) => ticket.issuer === issuer));
    this.dispatchEvent(new Event("tickets-invalid"));
  }

  /** The server cannot add these moves to their run. @param {Batch} batch @param {string} text @param {string} [logged] */
  keepRefused(batch, text, logged) {
    const { id, revision } = batch.entry.truth;
    const entriesOfBatch = this.journal.entriesOfBatch(batch);
    const asked = unsavedCount(batch.entry)
      ? []
      : this.journal.entries((run) => run.id === id && run.revision === revision);
    for (const entry of entriesOfBatch.length ? entriesOfBatch : asked) {
      if (revisionOf(entry) && recover(this.journal, entry, logged)) continue;
      if (revisionOf(entry)) keepAsRefused(this.journal, entry);
      else this.journal.store.swap([entry]);
      this.journal.add("notice", { text, lost: true });
      this.dispatchEvent(new CustomEvent("refused", { detail: id }));
    }
  }

  /** @param {RunEntry} entry @param {RunSnapshot} rival */
  ask(entry, rival) {
    this.hold(entry.truth.id, "");
    this.journal.saveSnapshot(rival);
    this.dispatchEvent(new CustomEvent("rival", { detail: { id: entry.truth.id, rival } }));
  }

  /** @param {string} id @param {string} why */
  hold(id, why, pause = HOLD_MS) {
    this.held.set(id, { until: Date.now() + pause, why });
  }

  /** @param {"offline" | "signed-out"} problem */
  retry(problem) {
    const pause = Math.min(250 * 2 ** this.failures++, MAX_PAUSE_MS);
    this.sendIn(pause * (0.75 + Math.random() / 2));
    this.report(problem);
  }

  /** @param {Sender["problem"]} problem */
  report(problem) {
    this.problem = problem;
    this.dispatchEvent(new Event("change"));
  }
}
