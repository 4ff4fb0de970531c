/** A room as this page knows it: the snapshot that the server pushes to everyone, and what it tells this viewer alone. */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { reloadUnlessLeaving } from "../lib/navigation.js";
import { postWithFetch } from "../sync/requests.js";
import { ServerClock } from "./server-clock.js";

/**
 * @typedef {{seconds: number?, tile: number?}} Choice A timed round has `seconds`, and a race has `tile`.
 * @typedef {Choice & {number: number, startsAt: number, endsAt: number}} Round
 * @typedef {{seat: number, nickname: string}} Seat
 * @typedef {Seat & {rank: number, score: number}} Row
 * @typedef {Row & {madeAt?: number, left?: boolean, cells?: number[]}} Standing
 * @typedef {Row & {wins: number}} Total
 * @typedef {{version: number, state: string, final: boolean, closed: boolean, hosting: number, next: Choice,
 *   round: Round?, standings: Standing[], earlier: Seat[]}} Snapshot See rooms/events.py.
 * @typedef {object} Viewer See rooms/views/context.py.
 * @property {Snapshot} snapshot
 * @property {number} now
 * @property {number?} seat
 * @property {boolean} isHost
 * @property {boolean} removed
 * @property {{table: Total[], replays: Record<number, string>}?} results
 * @property {{run: string, round: number, moves: number, score: number}?} counted
 * @property {{round: number, truth: import("../sync/journal.js").RunSnapshot}?} [run]
 */

const RETRY_MS = 1000;
const TIMEOUT_MS = 8000;
/** The server sends its clock every 2 s. A longer silence is the only sign that its machine has lost power. */
const SILENCE_MS = 6000;
const OPENING_MS = 15_000;
/** A stream that ends is usually back at once, so a loss is only reported after this long. */
const LOST_AFTER_MS = 4000;

/** Of two snapshots, the later never has less. @param {Snapshot} snapshot */
const progressOf = ({ version, final }) => 2 * version + Number(final);

/** Its events: "change" for news, "tick" as the clock's second or the phase changes, and "back" after a lost connection. */
export class Connection extends EventTarget {
  /** @type {Viewer} */
  viewer = JSON.parse(byId("viewer").textContent ?? "");
  snapshot = this.viewer.snapshot;
  address = `/r/${byId("room").dataset.code}/`;
  query = "boards" in byId("room").dataset ? "?boards" : "";
  clock = new ServerClock();
  /** When the stream broke, unless it has delivered since. @type {number?} */
  brokeAt = null;
  /** @type {EventSource | undefined} */
  stream;
  timers = { stream: 0, ask: 0, tick: 0 };
  questions = 0;

  start() {
    this.clock.hear(this.viewer.now);
    document.addEventListener("visibilitychange", () => this.resume());
    addEventListener("focus", () => this.ask()); // The player may have started again in another window.
    addEventListener("online", () => this.resume());
    addEventListener("offline", () => this.broke());
    this.changed();
    this.resume();
  }

  /** The state, brought forward by the clock. "over" lasts from a round's end until its result. */
  get phase() {
    const { state, round, final } = this.snapshot;
    if (state === "gone") return state;
    if (this.viewer.removed) return "removed";
    if (!round || final) return state;
    const now = this.clock.now();
    if (state === "ended" || now >= round.endsAt) return "over";
    return now < round.startsAt ? "counting" : "playing";
  }

  /** The viewer's own row. */
  get own() {
    return this.snapshot.standings.find(({ seat, left }) => seat === this.viewer.seat && !left);
  }

  get isLost() {
    return this.brokeAt !== null && performance.now() - this.brokeAt > LOST_AFTER_MS;
  }

  resume() {
    this.listen();
    this.ask();
  }

  /** A browser allows a site only six connections, so a hidden page lets its go. The host's shows that they are here. */
  listen() {
    this.stream?.close();
    clearTimeout(this.timers.stream);
    if ((document.hidden && !this.viewer.isHost) || this.phase === "gone") return;
    const stream = new EventSource(`${this.address}events/${this.query}`);
    stream.addEventListener("room", ({ data }) => this.heard(JSON.parse(data)));
    stream.addEventListener("gone", () => this.close());
    stream.addEventListener("clock", ({ data }) => {
      this.clock.hear(Number(data));
      this.listenIn(SILENCE_MS);
    });
    stream.onerror = () => {
      this.broke();
      if (stream.readyState !== EventSource.CLOSED) return;
      this.listenIn(RETRY_MS * (1 + Math.random())); // After an HTTP error the browser does not try again by itself.
      this.ask();
    };
    this.stream = stream;
    this.listenIn(OPENING_MS);
  }

  /** @param {number} pause */
  listenIn(pause) {
    clearTimeout(this.timers.stream);
    this.timers.stream = setTimeout(() => this.listen(), pause);
  }

  broke() {
    this.brokeAt ??= performance.now();
  }

  /** @param {Snapshot} snapshot */
  heard(snapshot) {
    const [before, wasBroken, wasLost] = [this.outline(), this.brokeAt !== null, this.isLost];
    // A server that was away may have come back from an older backup.
    if (wasLost || progressOf(snapshot) >= progressOf(this.snapshot)) this.snapshot = snapshot;
    this.brokeAt = null;
    this.changed();
    if (wasBroken) this.dispatchEvent(new Event("back"));
    if (wasLost || this.outline() !== before) this.ask();
  }

  /** When any of this changes, so may the viewer's run, role or table. */
  outline() {
    const { final, round, hosting, standings, earlier } = this.snapshot;
    // A newcomer is not in the table, so their arrival makes nobody ask.
    const inTable = new Set(this.viewer.results?.table.map(({ seat }) => seat));
    const rows = standings.filter(({ seat, score }) => score || inTable.has(seat));
    const results = final && [rows.map(({ nickname, score }) => [nickname, score]), earlier];
    return JSON.stringify([results, round?.number, hosting, !this.own]);
  }

  /** Fetch what is this viewer's alone. */
  async ask() {
    const [question, asked] = [++this.questions, performance.now()];
    clearTimeout(this.timers.ask);
    const response = await fetch(`${this.address}me/${this.query}`, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      () => null,
    );
    const viewer = response?.ok && (await response.json().catch(() => null));
    if (question !== this.questions) return;
    if (response?.redirected) return reloadUnlessLeaving(); // A sign-in has ended. The new one leads back here.
    if (response?.status === 404) return this.close();
    if (!viewer) {
      this.timers.ask = setTimeout(() => this.ask(), RETRY_MS * (1 + Math.random()));
      return;
    }
    this.viewer = viewer;
    this.clock.answered(viewer.now, asked);
    if (this.isLost || progressOf(viewer.snapshot) > progressOf(this.snapshot)) this.snapshot = viewer.snapshot;
    this.changed();
  }

  /** Post an action. The result is why it failed, or empty. @param {string} url @param {any} fields */
  async send(url, fields = {}) {
    const response = await postWithFetch(url, fields).catch(() => null);
    if (response) await this.ask();
    if (response?.ok) return "";
    if (response?.headers.get("Content-Type")?.startsWith("text/plain")) return response.text();
    return gettext("That didn't go through. Check your connection and try again.");
  }

  close() {
    this.snapshot = { ...this.snapshot, state: "gone", standings: [] };
    this.brokeAt = null;
    this.listen();
    this.changed();
  }

  changed() {
    this.scheduleTick();
    this.dispatchEvent(new Event("change"));
  }

  tick() {
    this.scheduleTick();
    this.dispatchEvent(new Event("tick"));
  }

  /** Ticks fall on the round's own seconds, so that every screen starts and stops together. */
  scheduleTick() {
    const { round } = this.snapshot;
    const target = (this.phase === "counting" ? round?.startsAt : round?.endsAt) ?? 0;
    const pause = (((target - this.clock.now()) % 1000) + 1000) % 1000;
    clearTimeout(this.timers.tick);
    this.timers.tick = setTimeout(() => this.tick(), pause + 1);
  }
}
