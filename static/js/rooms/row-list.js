/** A list of players that keeps each one's element, so that rows can be seen to trade places. */
import { byId, setText } from "../lib/dom.js";

const TRADE_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} row @param {string} name A class. */
export const part = (row, name) => /** @type {HTMLElement} */ (row.querySelector(`.${name}`));

/** @param {HTMLElement} element @param {Record<string, string | number | undefined>} values Undefined removes one. */
export function setData(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) delete element.dataset[name];
    else if (element.dataset[name] !== `${value}`) element.dataset[name] = `${value}`;
  }
}

/** @param {HTMLElement} row @param {import("./connection.js").Row} player */
export function fillRow(row, { nickname, rank, score }) {
  setText(part(row, "name"), nickname);
  setText(part(row, "rank"), rank);
  setText(part(row, "score"), score);
  setData(row, { place: rank });
}

/** @param {HTMLElement} row */
const boxOf = (row) => ({ x: row.offsetLeft, y: row.offsetTop, width: row.offsetWidth });

/** @template {{seat: number}} Item */
export class RowList {
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();

  /** Rows are copies of the template `<id>-row`. @param {string} id @param {(row: HTMLElement, item: Item, index: number) => void} fill */
  constructor(id, fill) {
    this.element = byId(id);
    this.template = /** @type {HTMLTemplateElement} */ (byId(`${id}-row`)).content.children[0];
    this.fill = fill;
    this.element.replaceChildren();
  }

  /** @param {Item[]} items */
  show(items, animated = false) {
    const rows = new Map(items.map(({ seat }) => [seat, this.rows.get(seat) ?? this.newRow()]));
    const ordered = [...rows.values()];
    const moves = animated && !calm.matches && ordered.some((row, index) => row !== this.element.children[index]);
    const boxes = moves ? [...this.rows.values()].map((row) => ({ row, from: boxOf(row) })) : [];
    for (const [seat, row] of this.rows) if (!rows.has(seat)) row.remove();
    this.rows = rows;
    this.arrange(ordered);
    for (const [index, item] of items.entries()) this.fill(ordered[index], item, index);
    for (const { row, from, to } of boxes.map((box) => ({ ...box, to: boxOf(box.row) }))) glide(row, from, to);
  }

  newRow() {
    return /** @type {HTMLElement} */ (document.importNode(this.template, true));
  }

  /** @param {HTMLElement[]} ordered */
  arrange(ordered) {
    for (const [index, row] of ordered.entries()) {
      const { children } = this.element;
      if (children[index] !== row) this.element.insertBefore(row, children[index] ?? null);
    }
  }
}

/** @param {HTMLElement} row @param {ReturnType<typeof boxOf>} from @param {ReturnType<typeof boxOf>} to */
function glide(row, from, to) {
  if (!from.width || !to.width || (from.x === to.x && from.y === to.y)) return;
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  row.style.transformOrigin = "0 0";
  // Added to a glide that is still under way, so that the row never jumps.
  row.animate({ transform: [start, "none"] }, { duration: TRADE_MS, easing: "ease-in-out", composite: "add" });
}
