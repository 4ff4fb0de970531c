/** Runs and storage for the tests. */
import { move, opening } from "../../static/js/engine/engine.js";
import { isValidEntry, Journal } from "../../static/js/sync/journal.js";
import { storeBundle } from "../../static/js/sync/offline-bundle.js";
import { baseOf } from "../../static/js/engine/position.js";
import { Store } from "../../static/js/sync/store.js";

export const CLASSIC = { mode: "classic", counts: true, puzzle: null, moveLimit: null, undoDepth: 50, bests: [0, 0] };

/** `count` real moves, always the first of `order` that changes the board, and the snapshot after them. */
export function played(count, order = "DLRU", fields = {}) {
  let [state, moves] = [opening(7, 4), ""];
  while (moves.length < count) {
    const direction = [...order].find((way) => move(state, 7, way));
    [state, moves] = [move(state, 7, direction).state, moves + direction];
  }
  const base = baseOf(state.cells, 7, state.score, count);
  return { moves, truth: { ...CLASSIC, ...base, id: "run", revision: count, began: 0, ...fields } };
}

/** Web Storage, which Node has only behind a flag. */
export class LocalStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** One browser's database, which Node lacks. The real one is tested in tests/browser/. */
export class Disk {
  entries = new Map();
  tabs = [];
  full = false;

  connect() {
    const tab = {
      read: async () => structuredClone([...this.entries.values()]),
      write: async (changes) => {
        if (this.full) throw new Error("full");
        for (const [key, entry] of changes) entry ? this.entries.set(key, entry) : this.entries.delete(key);
        for (const other of this.tabs) if (other !== tab) other.onchange();
      },
    };
    this.tabs.push(tab);
    return tab;
  }
}

/** Let every tab finish reading and writing. */
export const settle = () => new Promise(setImmediate);

export const tabOn = (disk, ...owners) => new Journal(new Store(disk.connect(), isValidEntry), owners.length ? owners : [1]);

export async function openTab(disk, ...owners) {
  await settle();
  const journal = tabOn(disk, ...owners);
  await journal.store.flush();
  return journal;
}

/** Give a tab its offline bundle, as the server would. */
export function withBundle(journal, { standing = "member", issuer = "first", count = 40, runs = [] } = {}) {
  const tickets = Array.from({ length: count }, (_, n) => ({ id: `${standing}-${n}`, seed: 7, standing, issuer, signed: "s" }));
  const bundle = { owners: journal.owners, standing, issuer, blanks: { classic: played(0).truth } };
  storeBundle(journal, { kit: bundle, settings: { theme: "numbers", sound: true }, runs, tickets }, Date.now());
  return journal;
}

export function press(journal, actions, id = "run") {
  const entry = journal.entry(id);
  journal.extend(entry, { actions: entry.actions + actions });
}
