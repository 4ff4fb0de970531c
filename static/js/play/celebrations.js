/** A run's big moments, one after another: a sash across the board, and a flourish that covers no label for long. */

import * as sound from "../board/sound.js";
import { all, byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { styled } from "../lib/stylesheets.js";
import { FLOURISHES } from "./celebration-effects.js";

/** @typedef {"goal" | "lock" | "limit" | "best" | "streak"} Name */

const SASH_MS = 1900;
/** The share of a square's height that lies between one row's labels and the next's. */
const BETWEEN_LABELS = 0.42;
/** @type {Record<Name, {icon: string, words: (figure: any) => string, tune?: string}>} */
const MOMENTS = {
  goal: { icon: "crown", words: (tile) => gettext("You made %(tile)s!", { tile }) },
  lock: { icon: "lock", words: () => gettext("Locked") },
  limit: { icon: "flag", words: (count) => ngettext("All %(count)s move!", "All %(count)s moves!", count) },
  best: { icon: "star", words: (whichBest) => whichBest, tune: "best" },
  streak: {
    icon: "flame",
    words: (days) => ngettext("%(count)s-day streak", "%(count)s-day streak", days),
    tune: "streak",
  },
};

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const board = byId("board");
const blank = /** @type {HTMLTemplateElement} */ (byId("moments")).content.querySelector(".sash");
/** @type {[Name, string | number][]} */
const waiting = [];
const ready = styled("moments");
/** @type {HTMLElement?} */
let sash = null;

/** @param {Name} name @param {string | number} figure The goal's label, the moves played, which Best, or the streak's days. */
export async function mark(name, figure = "") {
  waiting.push([name, figure]);
  if ((await ready) && !sash) next();
}

/** The board has changed, so what was to be said of it no longer holds. */
export function drop() {
  waiting.length = 0;
  next();
}

function next() {
  sash?.remove();
  sash = null;
  const [name, figure] = waiting.shift() ?? [];
  if (!name) return;
  const { icon, words, tune } = MOMENTS[name];
  sash = lay(name, icon, words(figure));
  const [slip, still] = calm.matches ? [{}, {}] : [{ transform: "scaleX(0.2)" }, { transform: "none" }];
  const frames = [
    { opacity: 0, ...slip, easing: "cubic-bezier(0.2, 1.3, 0.4, 1)" },
    { opacity: 1, ...still, offset: 0.14 },
    { opacity: 1, ...still, offset: 0.92 },
    { opacity: 0, ...still },
  ];
  const shown = sash;
  sash.animate(frames, { duration: SASH_MS, fill: "forwards" }).onfinish = () => shown === sash && next();
  if (tune) sound.play(tune);
  if (!calm.matches) FLOURISHES[name](board);
}

/** Along the gap between the two middle rows. @param {Name} name @param {string} icon @param {string} words */
function lay(name, icon, words) {
  const laid = /** @type {HTMLElement} */ (blank?.cloneNode(true));
  const use = all("use", laid)[0];
  use.setAttribute("href", `${use.getAttribute("href")?.split("#")[0]}#${icon}`);
  laid.append(words);
  laid.dataset.moment = name;
  const rows = all("[role=row]", board);
  const [row, whole] = [rows[rows.length >> 1], board].map((part) => part.getBoundingClientRect());
  const share = (/** @type {number} */ length) => `${(100 * length) / whole.width}cqw`;
  laid.style.top = share(row.top - whole.top);
  laid.style.setProperty("--room", share(BETWEEN_LABELS * row.height));
  board.after(laid);
  return laid;
}
