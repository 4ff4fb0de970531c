/** Habits and lessons are written for the bottom left. One mirror takes them to the player's corner, and back. */

/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

export class Corner {
  /** @param {string} name The two directions that lead into it, such as "DL". */
  constructor(name) {
    this.name = name;
    this.flipsRows = name.includes("U");
    this.flipsColumns = name.includes("R");
  }

  /** @param {number} square */
  square(square) {
    return square ^ (this.flipsRows ? 12 : 0) ^ (this.flipsColumns ? 3 : 0);
  }

  /** @param {number[]} cells */
  cells(cells) {
    return cells.map((_, square) => cells[this.square(square)]);
  }

  /** @param {string} direction */
  direction(direction) {
    return ("UD".includes(direction) ? this.flipsRows : this.flipsColumns) ? OPPOSITE[direction] : direction;
  }
}
