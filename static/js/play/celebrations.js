/** Celebrations, one at a time: a banner across the board, and an effect that only briefly covers any tile. */

import * as sound from "../board/sound.js";
import { all, byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { loadStylesheets } from "../lib/stylesheets.js";
import { EFFECTS } from "./celebration-effects.js";

/** @typedef {"goal" | "lock" | "limit" | "best" | "streak"} Name */

const BANNER_MS = 1900;
/** The share of a square's height that lies between one row's labels and the next's. */
const BETWEEN_LABELS = 0.42;
/** @type {Record<Name, {icon: string, words: (figure: any) => string, tune?: string}>} */
const CELEBRATIONS = {
  goal: { icon: "crown", words: (tile) => gettext("You made %(tile)s!", { tile }) },
  lock: { icon: "lock", words: () => gettext("Game over") },
  limit: { icon: "flag", words: (count) => ngettext("All %(count)s move!", "All %(count)s moves!", count) },
  best: { icon: "star", words: (whichBest) => whichBest, tune: "best" },
  streak: {
    icon: "flame",
    words: (days) => ngettext("%(count)s-day streak", "%(count)s-day streak", days),
    tune: "streak",
  },
};

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const board = byId("board");
const blank = /** @type {HTMLTemplateElement} */ (byId("moments")).content.querySelector(".sash");
/** @type {[Name, string | number][]} */
const waiting = [];
const ready = loadStylesheets("moments");
/** @type {HTMLElement?} */
let banner = null;

/** @param {Name} name @param {string | number} figure The goal's label, the moves played, which Best, or the streak's days. */
export async function celebrate(name, figure = "") {
  waiting.push([name, figure]);
  if ((await ready) && !banner) next();
}

/** Cancel all celebrations, since the board that they describe has changed. */
export function cancelAll() {
  waiting.length = 0;
  next();
}

function next() {
  banner?.remove();
  banner = null;
  const [name, figure] = waiting.shift() ?? [];
  if (!name) return;
  const { icon, words, tune } = CELEBRATIONS[name];
  banner = addBanner(name, icon, words(figure));
  const [slip, still] = reducedMotion.matches ? [{}, {}] : [{ transform: "scaleX(0.2)" }, { transform: "none" }];
  const frames = [
    { opacity: 0, ...slip, easing: "cubic-bezier(0.2, 1.3, 0.4, 1)" },
    { opacity: 1, ...still, offset: 0.14 },
    { opacity: 1, ...still, offset: 0.92 },
    { opacity: 0, ...still },
  ];
  const shown = banner;
  banner.animate(frames, { duration: BANNER_MS, fill: "forwards" }).onfinish = () => shown === banner && next();
  if (tune) sound.play(tune);
  if (!reducedMotion.matches) EFFECTS[name](board);
}

/** Along the gap between the two middle rows. @param {Name} name @param {string} icon @param {string} words */
function addBanner(name, icon, words) {
  const element = /** @type {HTMLElement} */ (blank?.cloneNode(true));
  const use = all("use", element)[0];
  use.setAttribute("href", `${use.getAttribute("href")?.split("#")[0]}#${icon}`);
  element.append(words);
  element.dataset.moment = name;
  const rows = all("[role=row]", board);
  const [row, whole] = [rows[rows.length >> 1], board].map((part) => part.getBoundingClientRect());
  const share = (/** @type {number} */ length) => `${(100 * length) / whole.width}cqw`;
  element.style.top = share(row.top - whole.top);
  element.style.setProperty("--room", share(BETWEEN_LABELS * row.height));
  board.after(element);
  return element;
}
