/**
 * Moves into the journal what was left in local storage: the outboxes of release 1.0.0, the entries of 1.1.0, and the
 * changes of a page that closed before the database had confirmed them.
 */
import { entryOf } from "./journal.js";
import { randomId, VERSION } from "./store.js";

/** @typedef {import("./database.js").Changes} Changes */

export const UNWRITTEN = "twofold:unwritten:";

/** How to read each kind of item. @type {Record<string, (key: string, value: any) => [string, any][]>} */
const READERS = {
  "twofold:outbox:": readOutbox,
  "twofold:journal:": (key, entry) => [[key, { ...entry, key }]],
  [UNWRITTEN]: (_key, changes) => [...changes],
};

/** @param {string} item Its key. @param {any} box @returns {[string, any][]} */
function readOutbox(item, box) {
  const truth = { ...box.truth, id: box.url.split("/").at(-3), moveLimit: null, undoDepth: 50 };
  const actions = (box.sent?.actions ?? "") + box.waiting;
  const key = `${item}:${box.savedAt}`; // A page that is still open writes its outbox again under the same key.
  const stamp = { type: "line", version: VERSION, owner: 0, at: box.savedAt, key };
  return [[key, { ...entryOf(truth), ...stamp, actions, order: box.savedAt }]];
}

export class LocalStorageFallback {
  /** The items that are in the journal, but perhaps not yet on disk. @type {Map<string, string>} */
  #taken = new Map();

  /** @param {import("./store.js").Store} store @param {() => Storage} storage Asking for it throws where it is blocked. */
  constructor(store, storage) {
    this.store = store;
    this.storage = storage;
  }

  /** Add the items to the journal now, and remove them from local storage once the database has them. */
  async importItems() {
    /** @type {Changes} */
    const changes = new Map();
    for (const [item, text] of this.#attempt(Object.entries) ?? []) {
      if (this.#taken.get(item) === text) continue;
      for (const [key, entry] of this.#read(item, text)) if (changes.get(key) !== null) changes.set(key, entry);
    }
    this.store.apply(changes);
    const taken = new Map(this.#taken);
    if (await this.store.flush()) this.#remove(taken);
  }

  /** For a page that is closing: local storage writes synchronously, and IndexedDB does not. */
  saveUnwritten() {
    const changes = [...this.store.unwritten].filter(([, entry]) => entry || this.store.isOpen);
    this.#attempt((storage) => {
      const [item, text] = [UNWRITTEN + randomId(), JSON.stringify(changes)];
      if (changes.length) storage.setItem(item, text);
      this.#remove(new Map(this.#taken));
      this.#taken.set(item, text);
    });
  }

  /** @param {string} item @param {string} text */
  #read(item, text) {
    const [, read] = Object.entries(READERS).find(([prefix]) => item.startsWith(prefix)) ?? [];
    if (!read) return [];
    this.#taken.set(item, text);
    try {
      return read(item, JSON.parse(text)).filter(([, entry]) => entry === null || this.store.accepts(entry));
    } catch {
      this.store.report("damaged");
      return [];
    }
  }

  /** @param {Map<string, string>} items Any that has changed since it was taken stays. */
  #remove(items) {
    for (const [item, text] of items) {
      this.#attempt((storage) => storage.getItem(item) === text && storage.removeItem(item));
      this.#taken.delete(item);
    }
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  #attempt(use) {
    try {
      return use(this.storage());
    } catch {}
  }
}
