import assert from "node:assert/strict";
import { test } from "node:test";
import { unsavedCount, positionOf } from "../../static/js/sync/journal.js";
import { startRun, bestsOf, changeSettings, storeSettingsIfNewer, settingsOf, ticketsToRequest } from "../../static/js/sync/offline-bundle.js";
import { Disk, openTab, played, press, settle, withBundle, tabOn } from "./games.js";

const { moves } = played(30);
const countOf = (journal) => positionOf(journal.entry("run")).state.moveCount;
const batchOf = (journal, count) => ({ entry: journal.entry("run"), revision: 0, moves: moves.slice(0, count), since: 0 });

function inPlay(disk = new Disk()) {
  const journal = tabOn(disk);
  journal.saveSnapshot(played(0).truth);
  return journal;
}

test("a tab that slept goes on from the other's moves, even on a page with an older board", async () => {
  const disk = new Disk();
  const [first, second] = [inPlay(disk), tabOn(disk)];
  press(first, moves.slice(0, 20));
  await settle();
  second.saveSnapshot(played(0).truth);
  press(second, moves.slice(20));
  await settle();
  assert.deepEqual(countOf(first), 30);
  assert.deepEqual(first.pending().map(({ actions }) => actions), [moves]);
});

test("two tabs that write at the same moment both keep their moves", async () => {
  const disk = new Disk();
  const [first, second] = [inPlay(disk), await openTab(disk)];
  press(first, "L");
  press(second, "D");
  await settle();
  assert.deepEqual(first.pending().map(({ actions }) => actions).sort(), ["D", "L"]);
});

test("a move made while another tab's change is being read is not taken back", async () => {
  const journal = inPlay();
  await settle();
  journal.store.reread();
  await null;
  press(journal, moves);
  await settle();
  assert.deepEqual(journal.entries().map(({ actions }) => actions), [moves]);
});

test("an answer confirms its own batch, once, and leaves later moves waiting", () => {
  const journal = inPlay();
  press(journal, moves.slice(0, 10));
  const batch = batchOf(journal, 10);
  press(journal, moves.slice(10));
  for (const _ of [1, 2]) journal.confirm(batch, played(10).truth);
  assert.deepEqual(countOf(journal), 30);
  assert.deepEqual(journal.pending().map(unsavedCount), [20]);
});

test("the rest of an entry follows its first moves to the run that took them", () => {
  const journal = inPlay();
  press(journal, moves);
  journal.confirm(batchOf(journal, 10), played(14, "DLRU", { id: "branch", counts: false }).truth);
  const [entry] = journal.pending();
  assert.deepEqual(entry.truth.id, "branch");
  assert.deepEqual(entry.truth.counts, false);
  assert.deepEqual(unsavedCount(entry), 20);
  assert.deepEqual(positionOf(entry).state.cells, played(30).truth.state[0]);
});

test("one player's runs are hidden from another, but not from the account that they signed in to", async () => {
  const disk = new Disk();
  press(inPlay(disk), "L");
  assert.equal((await openTab(disk, 2)).pending().length, 0);
  assert.equal((await openTab(disk, 2, 1)).pending().length, 1);
});

test("with full storage play goes on in memory, and what was stored before stays for a reload", async () => {
  const disk = new Disk();
  const journal = inPlay(disk);
  press(journal, moves.slice(0, 10));
  await settle();
  disk.full = true;
  press(journal, moves.slice(10));
  const reloaded = await openTab(disk);
  assert.deepEqual(journal.store.fault, "off");
  assert.deepEqual(countOf(journal), 30);
  assert.deepEqual(countOf(reloaded), 10);
});

test("moves that could not be stored are stored once there is room", async (context) => {
  const disk = Object.assign(new Disk(), { full: true });
  const journal = inPlay(disk);
  press(journal, moves);
  await settle();
  disk.full = false;
  context.mock.method(performance, "now", () => Infinity);
  await journal.store.flush();
  assert.deepEqual(journal.store.fault, "");
  assert.deepEqual(countOf(await openTab(disk)), 30);
});

test("a damaged entry costs no other, and a later release's is left alone", async () => {
  const disk = new Disk();
  press(inPlay(disk), moves);
  await settle();
  const damage = [{}, { version: 2, type: "line" }, { version: 2, type: "change" }, { version: 3 }];
  for (const [key, entry] of damage.entries()) disk.entries.set(key, { ...entry, key });
  const journal = await openTab(disk);
  assert.deepEqual(countOf(journal), 30);
  assert.deepEqual(journal.store.fault, "damaged");
  assert.deepEqual(disk.entries.size, 2);
});

for (const [who, owner] of [["their owner", 1], ["another player", 2]]) {
  test(`unsaved moves are still there after ${who} has come back 200 days later`, async (context) => {
    context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
    const disk = new Disk();
    press(inPlay(disk), moves);
    context.mock.timers.tick(200 * 864e5);
    withBundle(await openTab(disk, owner));
    assert.equal(countOf(await openTab(disk)), 30);
  });
}

test("the tickets of a player who has been away for 200 days go when another plays", async (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const disk = new Disk();
  withBundle(tabOn(disk));
  context.mock.timers.tick(200 * 864e5);
  withBundle(await openTab(disk, 2));
  assert.deepEqual((await openTab(disk)).all("ticket"), []);
});

test("forgetting one player leaves another's moves, and those whose owner is unknown", async () => {
  const disk = new Disk();
  press(inPlay(disk), moves);
  const nobody = await openTab(disk, 0);
  nobody.saveSnapshot(played(0, "", { id: "outbox" }).truth);
  press(nobody, "L", "outbox");
  const leaver = withBundle(await openTab(disk, 2));
  leaver.forget([2], true);
  assert.deepEqual(leaver.store.entries().map(({ actions }) => actions).sort(), [moves, "L"].sort());
});

test("a player who was not asked is forgotten but for their unsaved moves", () => {
  const journal = withBundle(inPlay(), { runs: [played(0).truth] });
  press(journal, moves);
  journal.forget([1], false);
  assert.deepEqual(journal.store.entries().map(({ actions }) => actions), [moves]);
});

for (const [standing, count] of [["guest", 1], ["member", 0]]) {
  test(`the next player takes over ${count} unsaved run of a ${standing} who is signed out`, async () => {
    const disk = new Disk();
    press(withBundle(inPlay(disk), { standing, runs: [played(0).truth] }), moves);
    assert.equal(withBundle(await openTab(disk, 2)).pending().length, count);
  });
}

test("a bundle from another key drops every earlier ticket", () => {
  const journal = withBundle(withBundle(tabOn(new Disk())), { issuer: "second", count: 0 });
  assert.equal(ticketsToRequest(journal), 40);
});

test("settings in an answer give way to those saved after it was asked for", (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const journal = withBundle(tabOn(new Disk()));
  storeSettingsIfNewer(journal, { theme: "cards" }, Date.now() - 1);
  assert.equal(settingsOf(journal).theme, "numbers");
});

test("each start spends a ticket, is sent after the run that it ends, and knows that run's score as the Best", () => {
  const journal = withBundle(tabOn(new Disk()));
  const first = startRun(journal, "classic");
  press(journal, moves, first);
  const second = startRun(journal, "classic", journal.entry(first));
  assert.deepEqual(journal.pending().map(({ truth }) => truth.id), [first, second]);
  assert.deepEqual(journal.latest("classic").start.seen, 30);
  assert.deepEqual(journal.all("ticket").length, 38);
  assert.deepEqual(bestsOf(journal, "classic"), [played(30).truth.state[1], 0]);
});

test("tickets are asked for while at least thirty are left, and all anew after joining the rankings", () => {
  const journal = withBundle(tabOn(new Disk()));
  while (ticketsToRequest(journal, "member") === null) startRun(journal, "classic");
  assert.ok(journal.all("ticket").length >= 30);
  assert.equal(ticketsToRequest(journal, "ranked"), 40);
  assert.ok(withBundle(journal, { standing: "ranked" }).all("ticket").every(({ standing }) => standing === "ranked"));
});

test("an unsaved setting overrides the server's older value", () => {
  const journal = withBundle(tabOn(new Disk()));
  for (const theme of ["cards", "karakusa"]) changeSettings(journal, { theme });
  assert.deepEqual(settingsOf(withBundle(journal)).theme, "karakusa");
  assert.deepEqual(journal.all("change").length, 1);
});
