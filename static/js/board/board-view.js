/** Draws a board, and knows no rules. The DOM is updated at once, and animations only decorate it. */
import { all, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {Pick<import("../engine/engine.js").Step, "sources" | "landed">} Movement */

const SLIDE_MS = 100;
const LAST_COLOUR = 20; // Past it, the last two take turns.
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What a theme writes on a tile. @param {number} value @param {string} ladder Its labels; empty for numbers. */
export function label(value, ladder) {
  if (!ladder) return `${value}`;
  const labels = ladder.split(" ");
  const rank = Math.round(Math.log2(value));
  return labels[rank - 1] ?? `${labels.at(-1)}×${2 ** (rank - labels.length)}`;
}

const SQUARE =
  '<div class="square" role="cell"><span class="unseen"></span><span class="spot" aria-hidden="true"></span></div>';

export class BoardView {
  /** @type {Animation[]} */
  running = [];
  /** @type {Element[]} */
  ghosts = [];
  /** @type {number[]} */
  cells = [];

  /** @param {HTMLElement} element @param {string} ladder The theme's labels; empty for plain numbers. */
  constructor(element, ladder) {
    this.element = element;
    this.size = Number(element.dataset.size);
    this.ladder = ladder;
    this.spots = all(".spot", element);
    this.names = all(".unseen", element);
  }

  /** Start again with empty squares, in the same markup as the `squares` template tag. @param {number} size */
  resize(size) {
    this.cancelAnimations();
    this.element.innerHTML = `<div role="row">${SQUARE.repeat(size)}</div>`.repeat(size);
    this.element.dataset.size = `${size}`;
    this.size = size;
    this.spots = all(".spot", this.element);
    this.names = all(".unseen", this.element);
    this.cells = [];
    this.show(Array(size * size).fill(0));
  }

  /** @param {number} square */
  rowAndColumn(square) {
    return { row: Math.floor(square / this.size) + 1, column: (square % this.size) + 1 };
  }

  /** @param {number} square @param {number} value */
  describe(square, value) {
    const words = { ...this.rowAndColumn(square), value: `${value}` };
    if (value) return gettext("Row %(row)s, column %(column)s: %(value)s", words);
    return gettext("Row %(row)s, column %(column)s: empty", words);
  }

  /** @param {number} value */
  label(value) {
    return label(value, this.ladder);
  }

  /** The same markup as the `tile` template tag. @param {number} value */
  tile(value) {
    const rank = Math.round(Math.log2(value));
    const text = this.label(value);
    const tile = Object.assign(document.createElement("span"), { className: "tile", textContent: text });
    tile.dataset.rank = `${Math.min(rank, LAST_COLOUR - (rank % 2))}`;
    tile.dataset.width = `${text.replace(/[^ -ÿ]/g, "..").length}`;
    return tile;
  }

  /** Show the cells; with a step, also how they came to be. @param {number[]} cells @param {Movement?} step */
  show(cells, step = null) {
    if (cells.length !== this.spots.length) this.resize(Math.sqrt(cells.length));
    const before = this.cells;
    if (cells.every((value, square) => value === before[square])) return;
    this.cancelAnimations();
    cells.forEach((value, square) => {
      if (value === before[square]) return;
      this.spots[square].replaceChildren(value ? this.tile(value) : "");
      setText(this.names[square], this.describe(square, value));
    });
    this.cells = cells;
    if (step && !reducedMotion.matches) this.animate(step);
  }

  /** Light these squares, and no others. @param {number[]} good @param {number[]} bad Those to warn of. */
  light(good = [], bad = []) {
    all(".square", this.element).forEach((element, square) => {
      if (bad.includes(square)) element.dataset.lit = "bad";
      else if (good.includes(square)) element.dataset.lit = "good";
      else delete element.dataset.lit;
    });
  }

  cancelAnimations() {
    for (const animation of this.running.splice(0)) animation.cancel();
    for (const ghost of this.ghosts.splice(0)) ghost.remove();
  }

  /** @param {Movement} step */
  animate({ sources, landed }) {
    sources.forEach((from, to) => {
      const tile = this.spots[to].children[0];
      if (from.length === 1) {
        this.animateSlide(tile, from[0], to);
        return;
      }
      for (const square of from) {
        const ghost = this.spots[to].appendChild(this.tile(this.cells[to] / 2));
        ghost.classList.add("ghost");
        this.ghosts.push(ghost);
        this.animateSlide(ghost, square, to, { opacity: 1 });
      }
      this.animateEntrance(tile, ["scale(1)", "scale(1.16)", "scale(1)"], SLIDE_MS);
    });
    if (landed < 0) return; // A slide can be shown with no new tile.
    this.animateEntrance(this.spots[landed].children[0], ["scale(0.3)", "scale(1)"], SLIDE_MS * 0.7).onfinish = () => {
      for (const ghost of this.ghosts.splice(0)) ghost.remove();
    };
  }

  /** A spot is as wide as a square and its gap, so no measuring is needed. @param {Element} tile @param {number} from @param {number} to */
  animateSlide(tile, from, to, still = {}) {
    if (from === to && !("opacity" in still)) return;
    const [x, y] = [(from % this.size) - (to % this.size), Math.floor(from / this.size) - Math.floor(to / this.size)];
    const frames = [
      { transform: `translate(${100 * x}cqw, ${100 * y}cqw)`, ...still },
      { transform: "none", ...still },
    ];
    this.running.push(tile.animate(frames, { duration: SLIDE_MS, easing: "ease-out" }));
  }

  /** Hide a tile until `delay`, then animate it. @param {Element} tile @param {string[]} transforms @param {number} delay */
  animateEntrance(tile, transforms, delay) {
    const animation = tile.animate({ transform: transforms }, { delay, duration: 120, easing: "ease-out" });
    this.running.push(animation, tile.animate({ opacity: [0, 0] }, delay));
    return animation;
  }
}

/** Let a move's points float up from the score. @param {Element} holder @param {number} points */
export function floatPoints(holder, points) {
  if (reducedMotion.matches) return;
  const gain = Object.assign(document.createElement("span"), { className: "gain", ariaHidden: "true" });
  gain.dataset.points = `+${points}`;
  const frames = { transform: ["none", "translateY(-1.6em)"], opacity: [1, 1, 0] };
  holder.appendChild(gain).animate(frames, { duration: 600, easing: "ease-out" }).onfinish = () => gain.remove();
}
