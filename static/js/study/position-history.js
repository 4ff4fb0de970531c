/** Keeps the position in the address. Each history entry also holds the positions that its moves were tried from. */

export class PositionHistory {
  /** @param {string} root The study board's address. @param {string} code The position that the page came with. */
  constructor(root, code) {
    this.root = root;
    /** Oldest first. @type {string[]} */
    this.codes = history.state?.codes?.at(-1) === code ? history.state.codes : [code];
    history.replaceState({ codes: this.codes }, "");
  }

  /** After Back or Forward. An entry that a link within the page made holds nothing yet. */
  restore() {
    this.codes = history.state?.codes ?? this.codes;
    history.replaceState({ codes: this.codes }, "");
  }

  get code() {
    return this.codes[this.codes.length - 1];
  }

  get url() {
    return `${this.root}${this.code}/`;
  }

  get canTakeBack() {
    return this.codes.length > 1;
  }

  /** @param {string} code The position after a move. */
  add(code) {
    this.write([...this.codes, code]);
  }

  takeBack() {
    if (this.canTakeBack) this.write(this.codes.slice(0, -1));
  }

  /** A position that no move led to. @param {string} code @param {boolean} amends Whether Back should skip the last. */
  set(code, amends) {
    this.write([code], amends ? "replaceState" : "pushState");
  }

  /** @param {string[]} codes @param {"pushState" | "replaceState"} how */
  write(codes, how = "pushState") {
    this.codes = codes;
    history[how]({ codes }, "", this.url);
  }
}
