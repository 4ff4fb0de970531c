/** Everyone's boards on the projector, in order, as large as the wall allows. */
import { byId } from "../lib/dom.js";
import { BoardPainter } from "./board-painter.js";
import { fillStanding, ladder } from "./room-view.js";
import { part, RowList, setData } from "./row-list.js";

/** A card's height over its width: the board, a name above it and a score below. */
const SHAPE = 1.34;
const LEADERS = 3;

/** How many cards wide a leader's is. A crowd's boards are small, so the first three stand out. @param {number} count */
const leaderSpan = (count) => (count > 48 ? 3 : count > 14 ? 2 : 1);

/** The grid that gives the widest cards. @param {number} count @param {number} width @param {number} height */
function bestGrid(count, width, height) {
  const span = leaderSpan(count);
  const leaders = Math.min(count, LEADERS);
  const cells = count + leaders * (span ** 2 - 1);
  const grids = Array.from({ length: cells }, (_, index) => {
    const columns = index + 1;
    const rows = Math.max(Math.ceil(cells / columns), span * Math.ceil(leaders / Math.floor(columns / span)));
    return { columns, span, size: Math.floor(Math.min(width / columns, height / rows / SHAPE)) };
  });
  return grids.reduce((best, grid) => (grid.size > best.size ? grid : best), { columns: 1, span, size: 0 });
}

export class LiveBoards {
  painter = new BoardPainter(part(byId("sample"), "board"), ladder);
  grid = { columns: 1, span: 1, size: 0 };
  /** @type {import("./connection.js").Standing[]} */
  standings = [];
  /** @type {RowList<import("./connection.js").Standing>} */
  list = new RowList("boards", (row, standing, index) => {
    fillStanding(row, standing);
    this.paint(row, standing.cells ?? [], this.grid.size * (index < LEADERS ? this.grid.span : 1));
  });

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.list.element);
    document.fonts.addEventListener("loadingdone", () => this.repaint());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
  }

  /** @param {import("./connection.js").Standing[]} standings */
  show(standings) {
    const isSameGrid = standings.length === this.standings.length;
    this.standings = standings;
    if (isSameGrid) this.list.show(standings, true);
    else this.fit();
  }

  /** @param {HTMLElement} row @param {number[]} cells @param {number} width The row's. */
  paint(row, cells, width) {
    const canvas = /** @type {HTMLCanvasElement} */ (part(row, "picture"));
    const pixels = Math.round(width * devicePixelRatio);
    if (row.dataset.cells !== cells.join() || canvas.width !== pixels) this.painter.paint(canvas, cells, pixels);
    setData(row, { cells: cells.join() });
  }

  repaint() {
    this.painter.looks.clear();
    for (const row of this.list.rows.values()) setData(row, { cells: undefined });
    this.list.show(this.standings);
  }

  fit() {
    const { element } = this.list;
    const { clientWidth = 0, clientHeight = 0 } = element.parentElement ?? {};
    this.grid = bestGrid(this.standings.length, clientWidth, clientHeight);
    const { columns, span, size } = this.grid;
    const sizes = { columns, leader: span, width: `${size}px`, height: `${size * SHAPE}px` };
    for (const [name, value] of Object.entries(sizes)) element.style.setProperty(`--${name}`, `${value}`);
    this.list.show(this.standings);
  }
}
