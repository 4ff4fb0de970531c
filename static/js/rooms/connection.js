/** A room as this page knows it: the snapshot that the server pushes to everyone, and what it tells this viewer alone. */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { postPlainly } from "../sync/requests.js";
import { ServerClock } from "./server-clock.js";

/**
 * @typedef {{round: string, seconds: number?, tile: number?}} Choice
 * @typedef {Choice & {number: number, starts_at: number, ends_at: number}} Round
 * @typedef {{id: number, nickname: string, rank: number, score: number}} Row
 * @typedef {Row & {cells: number[], finished: boolean, run: string?}} Standing
 * @typedef {{id: number, nickname: string, rank: number, points: number, wins: number}} Total
 * @typedef {{state: string, now: number, closed: boolean, host: number?, next: Choice, round: Round?,
 *   standings: Standing[], table: Total[]}} Snapshot
 * @typedef {{run: string, round: number, moves: number, score: number}} Counted What counted of a try.
 * @typedef {{snapshot: Snapshot, seat: number?, isHost: boolean, removed: boolean,
 *   truth?: import("../sync/journal.js").Truth?, counted?: Counted?}} Viewer
 */

const RETRY_MS = 1000;
const TIMEOUT_MS = 8000;
/** Asking is also how the server knows that the host is still here. */
const ASK_EVERY_MS = 20_000;
/** The server sends something well within this time. */
const SILENCE_MS = 40_000;
/** A stream that ends is usually back at once, so a loss is only reported after this long. */
const LOST_AFTER_MS = 4000;

/** Its events: "change" for news, "tick" as the clock's second or the phase changes, and "back" after a lost connection. */
export class Connection extends EventTarget {
  /** @type {Viewer} */
  viewer = JSON.parse(byId("viewer").textContent ?? "");
  snapshot = this.viewer.snapshot;
  address = `/r/${byId("room").dataset.code}/`;
  clock = new ServerClock();
  /** When the stream broke, unless it has delivered since. @type {number?} */
  brokeAt = null;
  /** @type {EventSource | undefined} */
  stream;
  timers = { stream: 0, ask: 0, tick: 0 };
  questions = 0;

  start() {
    this.clock.hear(this.snapshot.now);
    document.addEventListener("visibilitychange", () => this.resume());
    addEventListener("online", () => this.resume());
    addEventListener("offline", () => this.broke());
    this.changed();
    this.resume();
  }

  /** The state, brought forward by the clock. "over" lasts from a round's end until its result. */
  get phase() {
    const { state, round } = this.snapshot;
    if (this.viewer.removed) return "removed";
    if (!round || (state !== "counting" && state !== "playing")) return state;
    const now = this.clock.now();
    if (now >= round.ends_at) return "over";
    return now < round.starts_at ? "counting" : "playing";
  }

  /** The viewer's own row. */
  get own() {
    return this.snapshot.standings.find(({ id }) => id === this.viewer.seat);
  }

  get isLost() {
    return this.brokeAt !== null && performance.now() - this.brokeAt > LOST_AFTER_MS;
  }

  resume() {
    this.listen();
    this.ask();
  }

  /** A hidden page lets its stream go, since a browser allows a site only six connections. */
  listen() {
    this.stream?.close();
    clearTimeout(this.timers.stream);
    if (document.hidden || this.phase === "gone") return;
    const stream = new EventSource(`${this.address}events/`);
    stream.onmessage = ({ data }) => this.heard(JSON.parse(data));
    stream.onerror = () => {
      this.broke();
      if (stream.readyState !== EventSource.CLOSED) return;
      this.listenIn(RETRY_MS * (1 + Math.random())); // After an HTTP error the browser does not try again by itself.
      this.ask();
    };
    this.stream = stream;
    this.listenIn(SILENCE_MS);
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
    if (snapshot.state === "gone") return this.close();
    const [before, wasBroken] = [this.outline(), this.brokeAt !== null];
    this.brokeAt = null;
    this.listenIn(SILENCE_MS);
    this.clock.hear(snapshot.now);
    this.take(snapshot);
    if (wasBroken) this.dispatchEvent(new Event("back"));
    if (this.outline() !== before) this.ask();
  }

  /** When any of this changes, so may the viewer's run or role. */
  outline() {
    const { state, round, host } = this.snapshot;
    return [state === "ended", round?.number, host, !this.own].join();
  }

  /** @param {Snapshot} snapshot */
  take(snapshot) {
    if (snapshot.now >= this.snapshot.now || this.snapshot.now > this.clock.now() + TIMEOUT_MS) this.snapshot = snapshot;
    this.changed();
  }

  /** Fetch what is this viewer's alone. */
  async ask() {
    const [question, asked] = [++this.questions, performance.now()];
    clearTimeout(this.timers.ask);
    const response = await fetch(`${this.address}me/`, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
    const viewer = response?.ok && (await response.json().catch(() => null));
    if (question !== this.questions) return;
    if (response?.status === 404) return this.close();
    this.timers.ask = setTimeout(() => this.ask(), viewer ? ASK_EVERY_MS : RETRY_MS * (1 + Math.random()));
    if (!viewer) return;
    this.viewer = viewer;
    this.clock.answered(viewer.snapshot.now, asked);
    this.take(viewer.snapshot);
  }

  /** Post an action. The result is why it failed, or empty. @param {string} url @param {any} fields */
  async send(url, fields = {}) {
    const response = await postPlainly(url, fields).catch(() => null);
    if (response) await this.ask();
    if (response?.ok) return "";
    if (response?.headers.get("Content-Type")?.startsWith("text/plain")) return response.text();
    return gettext("That didn't go through. Check your connection and try again.");
  }

  close() {
    this.snapshot = { ...this.snapshot, state: "gone", standings: [], table: [] };
    this.brokeAt = null;
    this.listen();
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
    this.tick();
  }

  /** Ticks fall on the round's own seconds, so that every screen starts and stops together. */
  tick() {
    const { round } = this.snapshot;
    const target = (this.phase === "counting" ? round?.starts_at : round?.ends_at) ?? 0;
    const pause = (((target - this.clock.now()) % 1000) + 1000) % 1000;
    clearTimeout(this.timers.tick);
    this.timers.tick = setTimeout(() => this.tick(), pause + 1);
    this.dispatchEvent(new Event("tick"));
  }
}
