/** Carries the journal to the server, in order, one request at a time. Any tab may: sending twice is harmless. */
import { pendingOf, positionOf, revisionOf } from "./journal.js";
import { KEPT_FROM_MOVE, knowSettings, learnSettings } from "./offline-bundle.js";
import { recover, setAside } from "./recovery.js";
import { randomId, VERSION } from "./store.js";

/**
 * @typedef {import("./journal.js").Line} Line
 * @typedef {import("./journal.js").Truth} Truth
 * @typedef {import("./journal.js").Batch & {id: string}} Batch
 * @typedef {{status: number, pace?: number, truth?: Truth, kept?: Truth, notice?: string, rival?: Truth,
 *   wait?: string, refused?: string, logged?: string, settings?: import("./offline-bundle.js").Settings,
 *   deadTicket?: boolean}} Answer
 * @typedef {(id: string, fields: object) => Promise<Answer>} Post Takes a run's id, or "" for the settings.
 */

const MAX_BATCH = 1000;
const MAX_PAUSE_MS = 5000;
const STRIKES = 3;
const HOLD_MS = 10_000;
/** For this long after New game, the player is taken to be there for a question. */
const ASK_MS = 60_000;
const SLOW_MS = 2000;
/** A batch names this many of the actions before it, so that the server can tell if its own differ. */
const OVERLAP = 16;

export class Sender extends EventTarget {
  /** @type {"" | "slow" | "offline" | "signed-out"} */
  trouble = "";
  failures = 0;
  inFlight = false;
  timer = 0;
  /** When the server would like the next moves. */
  due = 0;
  /** The batch that is sent again, exactly, until it is answered. @type {Batch?} */
  frozen = null;
  /** Runs that the server cannot take now, which hold no other up. @type {Map<string, {until: number, why: string}>} */
  held = new Map();
  /** Runs whose true board is wanted. @type {Map<string, Line>} */
  wanted = new Map();

  /**
   * Its events: "change" after each answer, "rival" for a start that would end a run unseen, "refused" for a run that
   * cannot be saved, "setting" for a saved or refused setting, and "restock" once the tickets have proved dead.
   * @param {import("./journal.js").Journal} journal @param {Post} post
   */
  constructor(journal, post) {
    super();
    this.journal = journal;
    this.post = post;
  }

  /** The lines that can be sent now. */
  ready() {
    return this.journal.pending().filter(({ truth }) => (this.held.get(truth.id)?.until ?? 0) <= Date.now());
  }

  /** Send what is new, unless a retry or the server's pace says to wait. */
  nudge() {
    if (this.failures) return;
    const plain = (/** @type {Line} */ line) => !line.start && positionOf(line).phase === "playing";
    const pause = this.due - Date.now();
    if (pause > 0 && !this.journal.all("change").length && this.ready().every(plain)) this.sendIn(pause);
    else this.send();
  }

  /** @param {number} pause */
  sendIn(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), pause);
  }

  /** Ask for a run's true board, in case another device has played on. @param {Line} line */
  refresh(line) {
    if (!pendingOf(line)) this.wanted.set(line.truth.id, line);
    this.send();
  }

  async send() {
    if (this.inFlight) return;
    const [change] = this.journal.all("change");
    const line = this.ready()[0] ?? [...this.wanted.values()][0];
    if (!change && !line) return this.rest();
    clearTimeout(this.timer);
    this.inFlight = true;
    const slow = setTimeout(() => this.report(this.trouble || "slow"), SLOW_MS);
    const status = await (change ? this.sendChange(change) : this.sendLine(line));
    clearTimeout(slow);
    this.inFlight = false;
    if (status !== null) return this.retry(status === 401 ? "signed-out" : "offline");
    this.failures = 0;
    this.report("");
    this.nudge();
  }

  rest() {
    this.failures = 0;
    if (this.trouble) this.report("");
    if (this.journal.pending().length) this.sendIn(HOLD_MS);
  }

  /** Each of these returns null once it is dealt with, or else the status that it failed with. @param {any} change */
  async sendChange(change) {
    const { status, refused } = await this.post("", { ...change.values, owner: change.owner });
    if (status !== 204 && !refused) return status;
    if (refused) this.journal.add("notice", { text: refused });
    else knowSettings(this.journal, change.values);
    this.journal.store.swap([change]);
    this.dispatchEvent(new CustomEvent("setting", { detail: !refused }));
    return null;
  }

  /** @param {Line} line */
  async sendLine(line) {
    const { id } = line.truth;
    const batch = this.freeze(line);
    const answer = await this.post(id, this.fieldsOf(batch));
    if (answer.truth) this.accept(batch, answer.truth, answer);
    else if (answer.refused) this.keepRefused(batch, answer.refused, answer.logged);
    else if (answer.rival) this.ask(line, answer.rival);
    else if (answer.wait || this.mayBeItsOwnFault(answer.status)) this.hold(id, answer.wait ?? "");
    else return answer.status;
    this.frozen = null;
    if (!pendingOf(line)) this.wanted.delete(id);
    this.due = Date.now() + (answer.pace ?? 0);
    return null;
  }

  /** Whether other runs might get through where this one did not. @param {number} status */
  mayBeItsOwnFault(status) {
    return status === 404 || ((status === 400 || status === 500) && this.failures >= STRIKES);
  }

  /** @param {Line} line @returns {Batch} */
  batchOf(line) {
    const moves = line.actions.slice(line.done, line.done + MAX_BATCH);
    const finish = line.finish && line.done + moves.length === line.actions.length;
    return { id: randomId(), line, revision: line.truth.revision + line.done, moves, finish, since: Date.now() };
  }

  /** @param {Line} line */
  freeze(line) {
    const again = this.frozen && this.journal.carriers(this.frozen).includes(line) ? this.frozen : null;
    this.frozen = again ? { ...again, line, since: Date.now() } : this.batchOf(line);
    return this.frozen;
  }

  /** @param {Batch} batch */
  fieldsOf({ id, line, revision, moves, finish }) {
    const after = ((line.truth.past ?? "") + line.actions.slice(0, line.done)).slice(-OVERLAP);
    const fields = { version: VERSION, owner: line.owner ?? 0, batch: id, revision, after, moves, finish: +finish };
    if (!line.start) return fields;
    const { mode, puzzle, seed, began } = line.truth;
    const { state, phase } = positionOf(line);
    const age = Math.max(Date.now() - began, 0); // Unlike a time, this is right on a wrong clock.
    const fresh = state.moveCount < KEPT_FROM_MOVE && age < ASK_MS && !line.start.declined;
    const progress = { length: state.moveCount, complete: +(phase === "ended"), can_ask: +fresh };
    const { issuer: _, ...start } = line.start;
    return { ...fields, ...start, mode, puzzle: puzzle ?? 0, seed, age, ...progress };
  }

  /** @param {Batch} batch @param {Truth} truth @param {Answer} answer */
  accept(batch, truth, { kept, notice, settings, deadTicket }) {
    this.held.delete(batch.line.truth.id);
    // Another tab may have been answered first, and told the player.
    const isNews = notice && this.journal.carriers(batch).length;
    this.journal.confirm(batch, kept ?? truth);
    if (kept) this.journal.remember(truth, batch.since);
    const practice = kept ?? (batch.line.start && truth);
    if (isNews) this.journal.add("notice", { text: notice, run: practice?.id });
    if (settings) learnSettings(this.journal, settings, batch.since);
    if (deadTicket) this.dropTicketsLike(batch.line.start?.issuer);
  }

  /** One dead ticket means that all from its key are dead. @param {string} [issuer] */
  dropTicketsLike(issuer) {
    this.journal.store.swap(this.journal.all("ticket").filter((ticket) => ticket.issuer === issuer));
    this.dispatchEvent(new Event("restock"));
  }

  /** The server cannot add these moves to their run. @param {Batch} batch @param {string} text @param {string} [logged] */
  keepRefused(batch, text, logged) {
    const { id, revision } = batch.line.truth;
    const carriers = this.journal.carriers(batch);
    const asked = pendingOf(batch.line) ? [] : this.journal.lines((run) => run.id === id && run.revision === revision);
    for (const line of carriers.length ? carriers : asked) {
      if (revisionOf(line) && recover(this.journal, line, logged)) continue;
      if (revisionOf(line)) setAside(this.journal, line);
      else this.journal.store.swap([line]);
      this.journal.add("notice", { text, lost: true });
      this.dispatchEvent(new CustomEvent("refused", { detail: id }));
    }
  }

  /** @param {Line} line @param {Truth} rival */
  ask(line, rival) {
    this.hold(line.truth.id, "");
    this.journal.remember(rival);
    this.dispatchEvent(new CustomEvent("rival", { detail: { id: line.truth.id, rival } }));
  }

  /** @param {string} id @param {string} why */
  hold(id, why, pause = HOLD_MS) {
    this.held.set(id, { until: Date.now() + pause, why });
  }

  /** @param {"offline" | "signed-out"} trouble */
  retry(trouble) {
    const pause = Math.min(250 * 2 ** this.failures++, MAX_PAUSE_MS);
    this.sendIn(pause * (0.75 + Math.random() / 2));
    this.report(trouble);
  }

  /** @param {Sender["trouble"]} trouble */
  report(trouble) {
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }
}
