/**
 * The journal's entries, shared by all tabs. A tab reads and changes its own copy at once, and the database follows.
 * An entry is never changed: its successor gets a new key, in the transaction that removes it. So two tabs that write
 * at once leave two entries, and neither overwrites the other. If the database fails, entries stay in memory.
 */

/**
 * @typedef {{type: string, version: number, key: string, owner: number, at: number}} Entry
 * @typedef {import("./database.js").Changes} Changes
 */

export const VERSION = 2;
const RETRY_MS = 5000;

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Store extends EventTarget {
  /** @type {"" | "off" | "damaged"} */
  fault = "";
  /** Whether the database has been read at all. */
  isOpen = false;
  /** What the database has yet to confirm. @type {Changes} */
  unwritten = new Map();
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #stale = true;
  #retryAt = 0;
  /** The last of the reads and writes, which run one at a time. */
  #queue = Promise.resolve(true);
  /** The "change" event that is about to be sent. @type {{here: boolean}?} */
  #change = null;

  /** @param {import("./database.js").Storage} database @param {(entry: any) => unknown} isValidEntry */
  constructor(database, isValidEntry) {
    super();
    this.database = database;
    this.isValidEntry = isValidEntry;
    database.onchange = () => this.reread();
  }

  /** Oldest first. @returns {Entry[]} */
  entries() {
    return [...this.#entries.values()].sort((a, b) => a.at - b.at);
  }

  /** @param {Entry[]} old @param {object[]} fresh */
  swap(old, fresh = []) {
    /** @type {Changes} */
    const changes = new Map(old.map(({ key }) => [key, null]));
    for (const fields of fresh) {
      const key = randomId();
      changes.set(key, /** @type {Entry} */ ({ ...fields, version: VERSION, at: Date.now(), key }));
    }
    this.apply(changes);
  }

  /** @param {Changes} changes */
  apply(changes) {
    if (!changes.size) return;
    for (const [key, entry] of changes) {
      this.unwritten.set(key, entry);
      if (entry) this.#entries.set(key, entry);
      else this.#entries.delete(key);
    }
    this.changed();
    this.flush();
  }

  /** Read what other tabs have written. */
  reread() {
    this.#stale = true;
    return this.flush();
  }

  /** Resolves to whether every change so far has reached the disk. */
  flush() {
    this.#queue = this.#queue.then(() => this.#exchange());
    return this.#queue;
  }

  async #exchange() {
    if (performance.now() < this.#retryAt) return false;
    try {
      if (this.#stale) await this.#read();
      if (this.unwritten.size) await this.#write();
      return true;
    } catch {
      [this.#retryAt, this.#stale] = [performance.now() + RETRY_MS, true];
      this.report("off");
      return false;
    }
  }

  async #write() {
    const changes = new Map(this.unwritten);
    await this.database.write(changes);
    for (const [key, entry] of changes) if (this.unwritten.get(key) === entry) this.unwritten.delete(key);
    if (this.fault === "off") this.report("");
  }

  async #read() {
    this.#stale = false;
    const stored = new Map((await this.database.read()).map((entry) => [entry.key, entry]));
    const gone = [...this.#entries.keys()].filter((key) => !stored.has(key) && !this.unwritten.has(key));
    const added = [...stored.values()].filter(({ key }) => !this.#entries.has(key) && !this.unwritten.has(key));
    for (const key of gone) this.#entries.delete(key);
    for (const entry of added) {
      if (entry.version > VERSION) continue; // A later release's, for its own pages to send.
      if (this.accepts(entry)) this.#entries.set(entry.key, entry);
      else this.unwritten.set(entry.key, null);
    }
    this.isOpen = true;
    if (gone.length || added.length) this.changed(false);
  }

  /** Whether an entry can be used. One that cannot is reported. @param {any} entry */
  accepts(entry) {
    try {
      if (entry.version === VERSION && this.isValidEntry(entry)) return true;
    } catch {}
    this.report("damaged");
    return false;
  }

  /** @param {Store["fault"]} fault */
  report(fault) {
    if (this.fault === fault || (this.fault === "off" && fault)) return;
    this.fault = fault;
    this.changed();
  }

  /** Tell listeners once, after the code that is running now. @param {boolean} here False if another tab did it. */
  changed(here = true) {
    const isDue = Boolean(this.#change);
    this.#change = { here: here || Boolean(this.#change?.here) };
    if (isDue) return;
    queueMicrotask(() => {
      const detail = this.#change;
      this.#change = null;
      this.dispatchEvent(new CustomEvent("change", { detail }));
    });
  }
}
