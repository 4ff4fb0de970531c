/** The clock on the play page. It is loaded only for a player who has turned it on, or a run that is timed. */
import { byId, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { loadStylesheets } from "../lib/stylesheets.js";
import { journal, onJournalChange, settings } from "../sync/device.js";
import { revisionOf } from "../sync/journal.js";
import { Stopwatch, timesOf, wholeSeconds } from "./stopwatch.js";
import { element, splitLine, timesCard } from "./times-view.js";

/** @typedef {import("../sync/journal.js").Split} Split */

const TICK_MS = 200;

export class Clock {
  stopwatch = new Stopwatch(journal);
  line = element("p", { className: "clock" });
  split = element("span", { className: "split", role: "status" });
  timer = element("span", { role: "timer", ariaLabel: gettext("Playing time") });
  shownSplit = "";

  /** @param {import("./current-run.js").CurrentRun} current @param {import("../board/board-view.js").BoardView} view */
  constructor(current, view) {
    this.current = current;
    this.view = view;
    this.line.append(this.split, this.timer);
    current.readClock = (action) => this.read(action);
    onJournalChange(() => this.update());
    setInterval(() => this.stopwatch.isRunning && this.drawTime(), TICK_MS);
    // This comes before the journal's own listener, which sends what it then holds.
    addEventListener("visibilitychange", () => (document.hidden ? this.pause() : this.update()), true);
    document.addEventListener("leaving", () => this.pause());
    document.addEventListener("title-left", () => this.update());
    this.update();
  }

  /** A run is timed from its first move or not at all, since part of its time would pass for a fast one. */
  get isTimed() {
    const { entry } = this.current;
    return !!timesOf(entry) || (settings().clock && !revisionOf(entry));
  }

  get peakTile() {
    const { entry, position } = this.current;
    return Math.max(position.peakTile, ...(entry.truth.startCells ?? []));
  }

  /** @param {string} action The one just played. */
  read(action) {
    return this.isTimed ? this.stopwatch.read(this.current.entry, this.peakTile, action) : undefined;
  }

  update() {
    const { entry, position } = this.current.refresh();
    const isAtBoard = !document.hidden && !byId("stage").classList.contains("on-title");
    const running = !!timesOf(entry) && position.phase === "playing" && isAtBoard;
    this.stopwatch.follow(entry, this.peakTile, running);
    this.draw();
  }

  /** Keep the time since the last move, for a reload or another tab. */
  pause() {
    if (!this.stopwatch.isRunning) return;
    const { entry } = this.current.refresh();
    // After a sign-out in another tab, nothing of the player's may be stored again.
    if (entry === journal.entry(entry.truth.id)) journal.extend(entry, { times: this.read("") });
    this.stopwatch.follow(entry, this.peakTile, false);
  }

  draw() {
    const times = timesOf(this.current.entry);
    if (!settings().clock || (!times && this.current.position.phase === "ended")) this.line.remove();
    else if (!this.line.isConnected) byId("sign-in").after(this.line);
    setVisible(this.timer, this.isTimed);
    this.drawTime();
    this.drawSplit(times?.splits.at(-1));
    if (times && !document.querySelector(".times"))
      document.querySelector("#result [data-early]")?.after(timesCard(times, this.view));
  }

  drawTime() {
    setText(this.timer, wholeSeconds(this.stopwatch.total));
  }

  /** @param {Split} [split] */
  drawSplit(split) {
    const key = `${this.isTimed} ${split}`;
    if (key === this.shownSplit) return;
    this.shownSplit = key;
    if (split) this.split.replaceChildren(...splitLine(split, this.view));
    else setText(this.split, this.isTimed ? "" : gettext("Clock starts next game"));
  }
}

loadStylesheets("clock-styles");
