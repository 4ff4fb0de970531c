import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LocalStorageFallback } from "../../static/js/sync/local-storage.js";
import { Disk, LocalStorage, openTab, played, press } from "./games.js";

const released = JSON.parse(readFileSync(new URL("../data/stored/1.1.0/journal.json", import.meta.url)));
const { moves } = played(30);
const leftByRelease = () => Object.assign(new LocalStorage(), released.storage);
const unsaved = (journal) => journal.pending().map(({ actions }) => actions);

async function openPage(disk, local) {
  const journal = await openTab(disk);
  const fallback = new LocalStorageFallback(journal.store, () => local);
  await fallback.importItems();
  return { journal, fallback };
}

test("all that release 1.1.0 left moves to the database", async () => {
  const [disk, local] = [new Disk(), leftByRelease()];
  await openPage(disk, local);
  assert.deepEqual([...disk.entries.keys()].sort(), Object.keys(released.storage).sort());
  assert.deepEqual(Object.keys(local), []);
});

test("two tabs that take over at once make one copy", async () => {
  const [disk, local] = [new Disk(), leftByRelease()];
  await Promise.all([openPage(disk, local), openPage(disk, local)]);
  assert.deepEqual(unsaved(await openTab(disk)), [released.moves]);
});

test("nothing leaves local storage while the database cannot take it", async () => {
  const local = leftByRelease();
  await openPage(Object.assign(new Disk(), { full: true }), local);
  assert.deepEqual({ ...local }, released.storage);
});

test("the next page has the moves of one that closed before they were written", async () => {
  const [disk, local] = [new Disk(), new LocalStorage()];
  const { journal, fallback } = await openPage(disk, local);
  journal.saveSnapshot(played(0).truth);
  press(journal, moves.slice(0, 10));
  await journal.store.flush();
  journal.store.database.write = () => new Promise(() => {});
  press(journal, moves.slice(10));
  fallback.saveUnwritten();
  assert.deepEqual(unsaved((await openPage(disk, local)).journal), [moves]);
});

test("what another site on this address keeps in local storage is left alone", async () => {
  const local = Object.assign(new LocalStorage(), { theirs: "{" });
  await openPage(new Disk(), local);
  assert.deepEqual({ ...local }, { theirs: "{" });
});
