/** Shows a review on the replay: arrows on the board, ticks on the slider, each move's note and the graph's cursor. */
import { all, byId } from "../lib/dom.js";

/** @type {Record<string, string>} */
const GRADES = { b: "best", g: "good", i: "inaccuracy", m: "mistake", x: "blunder" };
export const MISTAKES = "mx";
const FAULTS = "imx";
const GRAPH_WIDTH = 320;

export class ReviewOverlay {
  grades = "";
  better = "";
  /** @type {Map<string | undefined, HTMLElement>} */
  notes = new Map();
  /** @type {HTMLElement | undefined} */
  note;

  /** @param {string} moves The run's own. */
  constructor(moves) {
    this.moves = moves;
  }

  /** Read the review that is in the page now, if there is one. */
  read() {
    const { grades = "", better = "" } = byId("grades")?.dataset ?? {};
    [this.grades, this.better] = [grades, better];
    this.notes = new Map(all("[data-note]").map((note) => [note.dataset.note, note]));
    for (const path of all("#ticks [data-letter]")) {
      const ticks = this.positions(path.dataset.letter ?? "").map((at) => `M${at} 0V${path.dataset.length}`);
      path.setAttribute("d", ticks.join(""));
    }
  }

  /** The positions from which a move with one of these grades was played. @param {string} letters */
  positions(letters) {
    return [...this.grades].flatMap((letter, at) => (letters.includes(letter) ? [at] : []));
  }

  /** The coach's line from a position, or "". @param {number} at */
  lineAt(at) {
    return this.notes.get(`${at}`)?.dataset.line ?? "";
  }

  /** @param {number} at @param {boolean} arrows Whether the board stays long enough for them to be read. */
  show(at, arrows) {
    const [letter, played, better] = [this.grades[at], this.moves[at], this.better[at]];
    this.showNote(this.notes.has(`${at}`) ? `${at}` : letter ? letter + played + better : "end");
    const shown = letter && arrows;
    this.showArrows(shown ? { [played]: GRADES[letter], ...(FAULTS.includes(letter) && { [better]: "best" }) } : {});
    byId("needle")?.setAttribute("transform", `translate(${(GRAPH_WIDTH * at) / this.moves.length})`);
  }

  /** @param {string | undefined} next The line's next move. */
  showLine(next) {
    this.showNote("line");
    this.showArrows(next ? { [next]: "best" } : {});
  }

  /** @param {string} key */
  showNote(key) {
    this.note?.classList.remove("shown");
    this.note = this.notes.get(key);
    this.note?.classList.add("shown");
  }

  /** @param {Record<string, string>} grades By direction. */
  showArrows(grades) {
    for (const arrow of all("#replay [data-way]")) arrow.dataset.grade = grades[arrow.dataset.way ?? ""] ?? "";
  }
}
