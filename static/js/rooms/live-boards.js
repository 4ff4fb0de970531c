/** Everyone's boards on the projector, in order, as large as the wall allows. */
import { BoardView } from "../board/board-view.js";
import { fillStanding, ladder } from "./room-view.js";
import { part, RowList } from "./row-list.js";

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
  /** @type {WeakMap<HTMLElement, BoardView>} */
  views = new WeakMap();
  /** @type {RowList<import("./connection.js").Standing>} */
  list = new RowList("boards", (row, standing) => {
    const view = this.views.get(row) ?? new BoardView(part(row, "board"), ladder);
    this.views.set(row, view);
    view.show(standing.cells ?? view.cells);
    fillStanding(row, standing);
  });

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.list.element);
  }

  /** @param {import("./connection.js").Standing[]} standings */
  show(standings) {
    const before = this.list.rows.size;
    this.list.show(standings, before === standings.length);
    if (before !== standings.length) this.fit();
  }

  fit() {
    const { element, rows } = this.list;
    const { clientWidth = 0, clientHeight = 0 } = element.parentElement ?? {};
    const { columns, span, size } = bestGrid(rows.size, clientWidth, clientHeight);
    const sizes = { columns, leader: span, width: `${size}px`, height: `${size * SHAPE}px` };
    for (const [name, value] of Object.entries(sizes)) element.style.setProperty(`--${name}`, `${value}`);
  }
}
