/** Keeps the position in the address. Each history entry also holds the positions that its moves were tried from. */

export class PositionHistory {
  /** @param {string} root The study board's address. @param {string} code The position that the page came with. */
  constructor(root, code) {
    this.root = root;
    if (history.state?.codes?.at(-1) !== code) history.replaceState({ codes: [code] }, "");
  }

  /** Oldest first. @returns {string[]} */
  get codes() {
    return history.state.codes;
  }

  get code() {
    return this.codes[this.codes.length - 1];
  }

  get url() {
    return this.urlOf(this.code);
  }

  get canTakeBack() {
    return this.codes.length > 1;
  }

  /** @param {string} code */
  urlOf(code) {
    return `${this.root}${code}/`;
  }

  /** @param {string} code The position after a move. */
  add(code) {
    this.push([...this.codes, code]);
  }

  takeBack() {
    if (this.canTakeBack) this.push(this.codes.slice(0, -1));
  }

  /** A position that no move led to. @param {string} code @param {boolean} amends Whether Back should skip the last. */
  set(code, amends) {
    if (amends) history.replaceState({ codes: [code] }, "", this.urlOf(code));
    else this.push([code]);
  }

  /** @param {string[]} codes */
  push(codes) {
    history.pushState({ codes }, "", this.urlOf(codes[codes.length - 1]));
  }
}
