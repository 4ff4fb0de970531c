/** Fetches the coach's answer for the position on show, and never leaves one up for another position. */
import { all, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { onJournalChange, opened, sender } from "../sync/device.js";

const SETTLE_MS = 80; // So that a position which the player only passes through is not worked out.
const POLL_MS = 120;
const SLOWEST_POLL_MS = 2000;

export class CoachFigures {
  url = "";
  timer = 0;
  askedAt = 0;
  waitsForSaving = false;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.source = byId("coach");
    this.source.addEventListener("htmx:afterRequest", (/** @type {any} */ { detail }) => {
      if (detail.successful) onAnswer();
      else if (this.url) this.say(gettext("The coach cannot be reached. Still trying…"));
      if (this.url && (!detail.successful || "pending" in byId("advice").dataset)) this.askAgain();
    });
    onJournalChange(() => this.waitsForSaving && this.fetch());
  }

  /** The coach's move, or "". */
  get best() {
    return byId("advice").dataset.best ?? "";
  }

  /** The coach's moves, each with the code of the position that it leads to. */
  get line() {
    const steps = byId("advice").dataset.line?.match(/\w+/g) ?? [];
    return steps.map((step) => ({ move: step[0], code: step.slice(1) }));
  }

  /** @param {string} url */
  ask(url) {
    this.forget(gettext("The coach is thinking…"));
    [this.url, this.askedAt] = [url, performance.now()];
    this.timer = setTimeout(() => this.fetch(), SETTLE_MS);
  }

  /** @param {string} words To show in the answer's place. */
  forget(words = "") {
    [this.url, this.waitsForSaving] = ["", false];
    htmx.trigger(this.source, "htmx:abort");
    clearTimeout(this.timer);
    Object.assign(byId("advice").dataset, { best: "", line: "" });
    for (const figure of all("[data-move] strong")) [figure.textContent, figure.dataset.grade] = ["–", ""];
    this.say(words);
  }

  /** @param {string} words */
  say(words) {
    setText(byId("advice"), words);
  }

  askAgain() {
    const waited = performance.now() - this.askedAt;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fetch(), Math.min(Math.max(waited / 10, POLL_MS), SLOWEST_POLL_MS));
  }

  /** The server refuses a board from a run in play, so it must have this browser's moves first. */
  async fetch() {
    await opened;
    if (!this.url) return;
    const waited = this.waitsForSaving;
    this.waitsForSaving = sender.ready().length > 0;
    if (!this.waitsForSaving) return htmx.ajax("GET", this.url, { source: this.source, swap: "none" }).catch(() => {});
    this.say(gettext("Waiting until your moves are saved…"));
    if (!waited) sender.send();
  }
}
