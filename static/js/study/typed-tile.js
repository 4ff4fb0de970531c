/** Turns keys into a tile. The first digits are enough: "2" is a 2, "25" a 256 and "20" a 2048. */
import { LARGEST_TILE } from "./codes.js";

const TILES = Array.from({ length: Math.log2(LARGEST_TILE) }, (_, index) => 2 ** (index + 1));

/** @param {string} digits */
const beginningWith = (digits) => TILES.find((tile) => `${tile}`.startsWith(digits));

export class TypedTile {
  digits = "";

  reset() {
    this.digits = "";
  }

  /** What a key makes of a square's tile, or undefined if it means nothing. @param {string} key @param {number} tile */
  press(key, tile) {
    if (/^\d$/.test(key)) return this.addDigit(key);
    this.reset();
    if (key === "+" || key === "=") return Math.min(2 * tile || 2, LARGEST_TILE);
    if (key === "-") return tile > 2 ? tile / 2 : 0;
    return ["Backspace", "Delete", "."].includes(key) ? 0 : undefined;
  }

  /** A digit that continues no tile begins a new one. @param {string} digit */
  addDigit(digit) {
    this.digits = beginningWith(this.digits + digit) ? this.digits + digit : digit;
    return this.digits === "0" ? 0 : beginningWith(this.digits);
  }
}
