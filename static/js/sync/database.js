/** The journal's IndexedDB database. `idb.js` is the library idb 8.0.4, unchanged. */
import { openDB } from "../vendor/idb.js";

/**
 * @typedef {import("./store.js").Entry} Entry
 * @typedef {Map<string, Entry?>} Changes By key: the entry to store, or null to remove it.
 * @typedef {Pick<Database, "read" | "write" | "onchange">} Storage
 */

const NAME = "twofold";
const ENTRIES = "journal";

export class Database {
  /** Called when another tab has written. */
  onchange = () => {};
  #tabs = new BroadcastChannel("twofold:journal");
  /** @type {ReturnType<typeof openDB> | undefined} */
  #connection;

  constructor() {
    this.#tabs.onmessage = () => this.onchange();
  }

  /** @returns {Promise<any[]>} */
  async read() {
    const [entries] = await this.#transact("readonly", (store) => [store.getAll()]);
    return entries;
  }

  /** All or nothing. It resolves once the changes would survive a power cut. @param {Changes} changes */
  async write(changes) {
    await this.#transact("readwrite", (store) =>
      [...changes].map(([key, entry]) => (entry ? store.put(entry) : store.delete(key))),
    );
    this.#tabs.postMessage("written");
  }

  /**
   * It commits at once, so that it needs nothing more of a page that may be frozen or closed. Left open, even a read
   * would block every other tab's writes.
   * @param {IDBTransactionMode} mode @param {(store: import("../vendor/idb.js").ObjectStore) => Promise<any>[]} request
   */
  #transact(mode, request) {
    return this.#use((database) => {
      const transaction = database.transaction(ENTRIES, mode, { durability: "strict" });
      const requests = request(transaction.store);
      transaction.commit();
      return Promise.all([...requests, transaction.done]);
    });
  }

  /** @template T @param {(database: import("../vendor/idb.js").Connection) => Promise<T>} action */
  async #use(action) {
    try {
      return await action(await this.#connect());
    } catch {
      // Browsers drop the connection of a page that has long been in the background.
      await this.#disconnect();
      return action(await this.#connect());
    }
  }

  #connect() {
    this.#connection ??= openDB(NAME, 1, {
      upgrade: (database) => database.createObjectStore(ENTRIES, { keyPath: "key" }),
      blocking: () => this.#disconnect(),
    });
    return this.#connection;
  }

  async #disconnect() {
    const connection = this.#connection;
    this.#connection = undefined;
    (await connection?.catch(() => null))?.close();
  }
}
