/** The controls of templates/pages/_playback_controls.html. They keep a move's number, and know nothing of boards. */
import { byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** From the page, whose word is for a replay and not for a game. */
const PLAY = byId("play").textContent?.trim() ?? "";

const FASTEST_ANIMATED = 10;

export class PlaybackControls {
  at = 0;
  frame = 0;
  slider = /** @type {HTMLInputElement} */ (byId("position"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** Stepping and playing stay between these. */
  first = 0;
  last = Number(this.slider.max);

  /** @param {(moveCount: number, animated: boolean) => void} show Called at each change, and on a pause. */
  constructor(show) {
    this.show = show;
    byId("play").addEventListener("click", () => this.toggle());
    byId("back").addEventListener("click", () => this.stopAt(this.at - 1));
    byId("forward").addEventListener("click", () => this.stopAt(this.at + 1));
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
  }

  get playing() {
    return this.frame !== 0;
  }

  /** What each key does. @returns {Record<string, () => void>} */
  get keys() {
    return {
      ARROWLEFT: () => this.stopAt(this.at - 1),
      ARROWRIGHT: () => this.stopAt(this.at + 1),
      HOME: () => this.stopAt(this.first),
      END: () => this.stopAt(this.last),
      " ": () => this.toggle(),
    };
  }

  /** @param {number} moveCount */
  seek(moveCount, animated = true) {
    this.at = Math.max(this.first, Math.min(moveCount, this.last));
    this.slider.value = `${this.at}`;
    this.show(this.at, animated);
  }

  /** @param {number} moveCount */
  stopAt(moveCount) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    setText(byId("play"), PLAY);
    this.seek(moveCount);
  }

  toggle() {
    if (this.playing) this.stopAt(this.at);
    else this.play();
  }

  /** @param {number} [rate] Moves a second, if not the chosen speed. With it, the first move too waits its turn. */
  play(rate) {
    this.stopAt(this.at === this.last ? this.first : this.at);
    let [before, owed] = [performance.now(), rate ? 0 : 1];
    const advance = () => {
      const [now, speed] = [performance.now(), rate ?? Number(this.speed.value)];
      owed += (Math.min(now - before, 250) / 1000) * speed;
      before = now;
      this.frame = requestAnimationFrame(advance);
      if (owed >= 1) this.seek(this.at + Math.floor(owed), speed <= FASTEST_ANIMATED);
      owed %= 1;
      if (this.at === this.last) this.stopAt(this.at);
    };
    setText(byId("play"), gettext("Pause"));
    advance();
  }
}

/** Shortcuts, by `event.key` in capitals. A control keeps the keys that work it. @param {Record<string, () => void>} keys */
export function onShortcuts(keys) {
  addEventListener("keydown", (event) => {
    const key = event.key?.toUpperCase();
    if (!keys[key] || event.altKey || event.ctrlKey || event.metaKey || document.querySelector(":modal")) return;
    const owners = key === " " ? "select, button, summary" : "select";
    if (document.activeElement?.matches(`${owners}, textarea, input:not([type=range])`)) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("ARROW")) keys[key]();
  });
}
