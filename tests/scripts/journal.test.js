import assert from "node:assert/strict";
import { test } from "node:test";
import { pendingOf, positionOf } from "../../static/js/sync/journal.js";
import { begin, bestsOf, changeSettings, learnSettings, settingsOf, shortfall } from "../../static/js/sync/offline-bundle.js";
import { Disk, openTab, played, press, settle, stocked, tabOn } from "./games.js";

const { moves } = played(30);
const countOf = (journal) => positionOf(journal.line("run")).state.moveCount;
const batchOf = (journal, count) => ({ line: journal.line("run"), revision: 0, moves: moves.slice(0, count), since: 0 });

function inPlay(disk = new Disk()) {
  const journal = tabOn(disk);
  journal.remember(played(0).truth);
  return journal;
}

test("a tab that slept goes on from the other's moves, even on a page with an older board", async () => {
  const disk = new Disk();
  const [first, second] = [inPlay(disk), tabOn(disk)];
  press(first, moves.slice(0, 20));
  await settle();
  second.remember(played(0).truth);
  press(second, moves.slice(20));
  await settle();
  assert.deepEqual([countOf(first), first.pending().map(({ actions }) => actions)], [30, [moves]]);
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
  assert.deepEqual(journal.lines().map(({ actions }) => actions), [moves]);
});

test("an answer confirms its own batch, once, and leaves later moves waiting", () => {
  const journal = inPlay();
  press(journal, moves.slice(0, 10));
  const batch = batchOf(journal, 10);
  press(journal, moves.slice(10));
  for (const _ of [1, 2]) journal.confirm(batch, played(10).truth);
  assert.deepEqual([countOf(journal), journal.pending().map(pendingOf)], [30, [20]]);
});

test("the rest of a line follows its first moves to the run that took them", () => {
  const journal = inPlay();
  press(journal, moves);
  journal.confirm(batchOf(journal, 10), played(14, "DLRU", { id: "branch", counts: false }).truth);
  const [line] = journal.pending();
  assert.deepEqual([line.truth.id, line.truth.counts, pendingOf(line)], ["branch", false, 20]);
  assert.deepEqual(positionOf(line).state.cells, played(30).truth.state[0]);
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
  assert.deepEqual([journal.store.fault, countOf(journal), countOf(reloaded)], ["off", 30, 10]);
});

test("moves that could not be stored are stored once there is room", async (context) => {
  const disk = Object.assign(new Disk(), { full: true });
  const journal = inPlay(disk);
  press(journal, moves);
  await settle();
  disk.full = false;
  context.mock.method(performance, "now", () => Infinity);
  await journal.store.flush();
  assert.deepEqual([journal.store.fault, countOf(await openTab(disk))], ["", 30]);
});

test("a damaged entry costs no other, and a later release's is left alone", async () => {
  const disk = new Disk();
  press(inPlay(disk), moves);
  await settle();
  const damage = [{}, { version: 2, type: "line" }, { version: 2, type: "change" }, { version: 3 }];
  for (const [key, entry] of damage.entries()) disk.entries.set(key, { ...entry, key });
  const journal = await openTab(disk);
  assert.deepEqual([countOf(journal), journal.store.fault, disk.entries.size], [30, "damaged", 2]);
});

for (const [who, owner] of [["their owner", 1], ["another player", 2]]) {
  test(`unsaved moves are still there after ${who} has come back 200 days later`, async (context) => {
    context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
    const disk = new Disk();
    press(inPlay(disk), moves);
    context.mock.timers.tick(200 * 864e5);
    stocked(await openTab(disk, owner));
    assert.equal(countOf(await openTab(disk)), 30);
  });
}

test("the tickets of a player who has been away for 200 days go when another plays", async (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const disk = new Disk();
  stocked(tabOn(disk));
  context.mock.timers.tick(200 * 864e5);
  stocked(await openTab(disk, 2));
  assert.deepEqual((await openTab(disk)).all("ticket"), []);
});

test("forgetting one player leaves another's moves, and those whose owner is unknown", async () => {
  const disk = new Disk();
  press(inPlay(disk), moves);
  const nobody = await openTab(disk, 0);
  nobody.remember(played(0, "", { id: "outbox" }).truth);
  press(nobody, "L", "outbox");
  const leaver = stocked(await openTab(disk, 2));
  leaver.forget([2], true);
  assert.deepEqual(leaver.store.entries().map(({ actions }) => actions).sort(), [moves, "L"].sort());
});

test("a player who was not asked is forgotten but for their unsaved moves", () => {
  const journal = stocked(inPlay(), { runs: [played(0).truth] });
  press(journal, moves);
  journal.forget([1], false);
  assert.deepEqual(journal.store.entries().map(({ actions }) => actions), [moves]);
});

for (const [standing, count] of [["guest", 1], ["member", 0]]) {
  test(`the next player takes over ${count} unsaved run of a ${standing} who is signed out`, async () => {
    const disk = new Disk();
    press(stocked(inPlay(disk), { standing, runs: [played(0).truth] }), moves);
    assert.equal(stocked(await openTab(disk, 2)).pending().length, count);
  });
}

test("a kit from another key drops every earlier ticket", () => {
  const journal = stocked(stocked(tabOn(new Disk())), { issuer: "second", count: 0 });
  assert.equal(shortfall(journal), 40);
});

test("settings in an answer give way to those saved after it was asked for", (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const journal = stocked(tabOn(new Disk()));
  learnSettings(journal, { theme: "cards" }, Date.now() - 1);
  assert.equal(settingsOf(journal).theme, "numbers");
});

test("each start spends a ticket, is sent after the run that it ends, and knows that run's score as the Best", () => {
  const journal = stocked(tabOn(new Disk()));
  const first = begin(journal, "classic");
  press(journal, moves, first);
  const second = begin(journal, "classic", journal.line(first));
  assert.deepEqual(journal.pending().map(({ truth }) => truth.id), [first, second]);
  assert.deepEqual([journal.latest("classic").start.seen, journal.all("ticket").length], [30, 38]);
  assert.deepEqual(bestsOf(journal, "classic"), [played(30).truth.state[1], 0]);
});

test("tickets are asked for while at least thirty are left, and all anew after joining the rankings", () => {
  const journal = stocked(tabOn(new Disk()));
  while (shortfall(journal, "member") === null) begin(journal, "classic");
  assert.ok(journal.all("ticket").length >= 30);
  assert.equal(shortfall(journal, "ranked"), 40);
  assert.ok(stocked(journal, { standing: "ranked" }).all("ticket").every(({ standing }) => standing === "ranked"));
});

test("an unsaved setting outlasts the server's older word", () => {
  const journal = stocked(tabOn(new Disk()));
  for (const theme of ["cards", "karakusa"]) changeSettings(journal, { theme });
  assert.deepEqual([settingsOf(stocked(journal)).theme, journal.all("change").length], ["karakusa", 1]);
});
