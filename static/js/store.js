/**
 * Entries in the browser's storage, shared by all tabs. An entry is never changed: its successor is written under a new
 * key, and then it is removed. So two tabs that write at once leave two entries, and neither overwrites the other.
 * If storage fails, entries stay in memory.
 */

/** @typedef {{type: string, version: number, key: string, owner: number, at: number}} Entry */

export const VERSION = 2;
const PREFIX = "twofold:journal:";
const KEEP_MS = 180 * 864e5;

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Store extends EventTarget {
  /** @type {"" | "off" | "damaged"} */
  fault = "";
  /** What each stored key holds, or null if it is not to be used. @type {Map<string, Entry?>} */
  read = new Map();
  /** @type {Map<string, Entry>} */
  unstored = new Map();
  changing = false;

  /** @param {() => Storage} storage Asking for it throws where it is blocked. @param {(entry: any) => unknown} isSound */
  constructor(storage, isSound) {
    super();
    this.storage = storage;
    this.isSound = isSound;
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  attempt(use) {
    try {
      return use(this.storage());
    } catch {
      this.fail("off");
    }
  }

  /** @param {"off" | "damaged"} fault */
  fail(fault) {
    if (this.fault === fault || this.fault === "off") return;
    this.fault = fault;
    this.changed();
  }

  /** @param {string} prefix */
  keys(prefix) {
    return (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
  }

  /** Oldest first. @returns {Entry[]} */
  entries() {
    this.read = new Map(this.keys(PREFIX).map((key) => [key, this.read.has(key) ? this.known(key) : this.load(key)]));
    const entries = [...this.read.values(), ...this.unstored.values()].filter((entry) => entry !== null);
    return entries.sort((a, b) => a.at - b.at);
  }

  /** @param {string} key */
  known(key) {
    return this.read.get(key) ?? null;
  }

  /** @param {string} key @returns {Entry?} */
  load(key) {
    const text = this.attempt((storage) => storage.getItem(key));
    if (typeof text !== "string") return null;
    try {
      const entry = JSON.parse(text);
      if (entry.version > VERSION) return null; // A later release's, for its own pages to send.
      if (entry.version !== VERSION || !this.isSound(entry)) throw new TypeError();
      if (Date.now() - entry.at < KEEP_MS) return { ...entry, key };
    } catch {
      this.fail("damaged");
    }
    this.attempt((storage) => storage.removeItem(key));
    return null;
  }

  /** @param {Entry[]} old @param {object[]} fresh */
  swap(old, fresh = []) {
    const stored = fresh.map((fields) => this.write(fields)).every(Boolean);
    for (const { key } of old) {
      this.unstored.delete(key);
      // If its successor could not be stored, an entry is worth keeping in case of a reload.
      if (stored) this.attempt((storage) => storage.removeItem(key));
      else this.read.set(key, null);
    }
    if (old.length || fresh.length) this.changed();
  }

  /** @param {any} fields */
  write(fields) {
    const key = PREFIX + randomId();
    const entry = { ...fields, version: VERSION, at: Date.now(), key };
    const stored = this.attempt((storage) => {
      storage.setItem(key, JSON.stringify({ ...entry, key: undefined }));
      return true;
    });
    (stored ? this.read : this.unstored).set(key, entry);
    return stored;
  }

  /** Tell listeners once, after the code that is running now. */
  changed() {
    if (this.changing) return;
    this.changing = true;
    queueMicrotask(() => {
      this.changing = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}
