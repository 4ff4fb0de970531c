/**
 * Draws a board, and knows no rules. A move only transforms the tiles that slide, which needs no layout.
 * Once the board is at rest, each tile is put in the element of its square, and each square gets its spoken name.
 */
import { all, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {Pick<import("../engine/engine.js").Step, "sources" | "landed">} Movement */

const SLIDE_MS = 100;
const ENTRANCE_MS = 120;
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
  /** The cells as the squares' names have them. @type {number[]} */
  named = [];
  /** By the square that each is on, or is sliding to. @type {(HTMLElement | undefined)[]} */
  tiles = [];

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
    [this.cells, this.named] = [[], []];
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
    if (cells.every((value, square) => value === this.cells[square])) return;
    if (step && !reducedMotion.matches) this.animate(cells, step);
    else this.draw(cells);
  }

  /** @param {number[]} cells */
  draw(cells) {
    const keeps = (/** @type {number} */ square) => cells[square] === this.cells[square];
    this.tiles = cells.map((value, square) =>
      keeps(square) ? this.tiles[square] : value ? this.tile(value) : undefined,
    );
    this.cells = cells;
    this.settle();
  }

  settle() {
    this.cancelAnimations();
    this.spots.forEach((spot, square) => {
      const tile = this.tiles[square];
      tile?.removeAttribute("data-square");
      if (spot.children[0] !== tile || spot.children[1]) spot.replaceChildren(tile ?? "");
    });
    this.nameSquares();
  }

  /** A slide changes half the names, and laying them all out would delay its first frame. */
  nameSquares() {
    this.cells.forEach((value, square) => {
      if (value !== this.named[square]) setText(this.names[square], this.describe(square, value));
    });
    this.named = this.cells;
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

  /** @param {number[]} cells @param {Movement} step */
  animate(cells, { sources, landed }) {
    const start = cells.map(() => 0);
    sources.forEach((from, to) => {
      for (const square of from) start[square] = cells[to] / from.length;
    });
    if (`${start}` !== `${this.cells}`) this.draw(start);
    this.cancelAnimations();
    const moving = this.tiles;
    [this.tiles, this.cells] = [[], cells];
    sources.forEach((from, to) => {
      for (const square of from) this.slide(/** @type {HTMLElement} */ (moving[square]), square, to, from.length > 1);
      if (from.length > 1) this.enter(to, ["scale(1)", "scale(1.16)", "scale(1)"], SLIDE_MS);
      else this.tiles[to] = moving[from[0]];
    });
    if (landed >= 0) this.enter(landed, ["scale(0.3)", "scale(1)"], SLIDE_MS * 0.7); // A slide may bring no new tile.
    // As a duration, this wait would have the browser restyle every sliding tile in every frame.
    const rest = this.element.animate(null, { delay: SLIDE_MS + ENTRANCE_MS });
    rest.onfinish = () => this.settle();
    this.running.push(rest);
  }

  /** @param {HTMLElement} tile @param {number} from @param {number} to @param {boolean} merges If so, it goes at the end. */
  slide(tile, from, to, merges) {
    const home = this.spots.indexOf(/** @type {HTMLElement} */ (tile.parentElement));
    tile.dataset.square = `${to}`;
    if (from === home && to === home && !merges) return;
    if (merges) tile.classList.add("ghost");
    if (merges) this.ghosts.push(tile);
    const frames = { transform: [this.offset(home, from), this.offset(home, to)], ...(merges && { opacity: [1, 1] }) };
    this.running.push(
      tile.animate(frames, { duration: SLIDE_MS, easing: "ease-out", fill: merges ? "none" : "forwards" }),
    );
  }

  /** A spot is as wide as a square and its gap, so no measuring is needed. @param {number} from @param {number} to */
  offset(from, to) {
    const [start, end] = [this.rowAndColumn(from), this.rowAndColumn(to)];
    return `translate(${100 * (end.column - start.column)}cqw, ${100 * (end.row - start.row)}cqw)`;
  }

  /** Add a square's tile, hidden until `delay`. @param {number} square @param {string[]} transforms @param {number} delay */
  enter(square, transforms, delay) {
    const tile = this.spots[square].appendChild(this.tile(this.cells[square]));
    this.tiles[square] = tile;
    const animation = tile.animate({ transform: transforms }, { delay, duration: ENTRANCE_MS, easing: "ease-out" });
    this.running.push(animation, tile.animate({ opacity: [0, 0] }, delay));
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
