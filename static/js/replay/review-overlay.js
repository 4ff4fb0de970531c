/** Shows a review on the replay: arrows and lit tiles on the board, each move's remark, ticks and the graph's cursor. */
import { all, byId, setText } from "../lib/dom.js";

/**
 * @typedef {{verdict: string, grade?: string, advice?: string, reason?: string, figures?: string, more?: string,
 *   ways?: Record<string, string>, good?: number[], bad?: number[], line?: string}} Remark See coach/reviews/remarks.py.
 */

export const MISTAKES = "mx";
const GRAPH_WIDTH = 320;

export class ReviewOverlay {
  /** The position that `grades` and `better` begin at. A long review has its ending first. */
  first = 0;
  grades = "";
  better = "";
  /** @type {number | undefined} */
  costliest;
  /** @type {Record<string, Remark>} */
  remarks = {};

  /** @param {string} moves The run's own. @param {import("../board/board-view.js").BoardView} view */
  constructor(moves, view) {
    this.moves = moves;
    this.view = view;
  }

  /** Read the review that is in the page now, if there is one. */
  read() {
    const { first = 0, grades = "", better = "", remarks = "{}", costliest } = byId("grades")?.dataset ?? {};
    [this.first, this.grades, this.better] = [Number(first), grades, better];
    this.costliest = costliest ? Number(costliest) : undefined;
    this.remarks = JSON.parse(remarks);
    for (const path of all("#ticks [data-letter]")) {
      const ticks = this.positions(path.dataset.letter ?? "").map((at) => `M${at} 0V${path.dataset.length}`);
      path.setAttribute("d", ticks.join(""));
    }
  }

  /** The positions from which a move with one of these grades was played. @param {string} letters */
  positions(letters) {
    return Array.from(this.grades.matchAll(new RegExp(`[${letters}]`, "g")), ({ index }) => this.first + index);
  }

  /** The position under a click on the graph, or a mistake near it, since a finger is wider than a mark. @param {number} x */
  positionOnGraph(x) {
    const { left, width } = byId("plot").getBoundingClientRect();
    const at = this.first + Math.round((this.grades.length * (x - left)) / width);
    const near = this.positions(MISTAKES).filter((each) => Math.abs(each - at) <= (8 * this.grades.length) / width);
    return near.sort((a, b) => Math.abs(a - at) - Math.abs(b - at))[0] ?? at;
  }

  /** The coach's line from a position, or "". @param {number} at */
  lineAt(at) {
    return this.remarks[at]?.line ?? "";
  }

  /** @param {number} at @returns {Remark | undefined} */
  remarkAt(at) {
    if (at < this.first) return this.remarks.waiting;
    const letters = this.grades[at - this.first] + this.moves[at] + this.better[at - this.first];
    return this.remarks[at] ?? this.remarks[letters] ?? this.remarks.end;
  }

  /** @param {number} at @param {boolean} stays Whether the board stays long enough for its marks to be read. */
  show(at, stays) {
    const remark = this.remarkAt(at);
    this.say(remark);
    this.mark(stays ? remark : undefined);
    const share = Math.max(at - this.first, 0) / this.grades.length;
    byId("needle")?.setAttribute("transform", `translate(${GRAPH_WIDTH * share})`);
  }

  /** @param {string | undefined} next The line's next move. */
  showLine(next) {
    this.say(this.remarks.line);
    this.mark({ ways: next ? { [next]: "best" } : {} });
  }

  /** @param {Remark | undefined} remark */
  say(remark) {
    for (const element of all("#review [data-says]")) {
      const part = /** @type {"verdict" | "advice" | "reason" | "figures" | "more"} */ (element.dataset.says);
      setText(element, remark?.[part] ?? "");
      if (part === "verdict") element.dataset.grade = remark?.grade ?? "";
    }
  }

  /** @param {Partial<Remark>} marks */
  mark({ ways = {}, good, bad } = {}) {
    for (const arrow of all("#replay [data-way]")) arrow.dataset.grade = ways[arrow.dataset.way ?? ""] ?? "";
    this.view.light(good, bad);
  }
}
