import assert from "node:assert/strict";
import { test } from "node:test";
import { pendingOf, positionOf } from "../../static/js/journal.js";
import { begin, bestsOf, changeSettings, settingsOf, shortfall, stock } from "../../static/js/kit.js";
import { played, press, Shelf, tabOn } from "./games.js";

const { moves } = played(30);
const countOf = (journal) => positionOf(journal.line("run")).state.moveCount;
const batchOf = (journal, count) => ({ line: journal.line("run"), revision: 0, moves: moves.slice(0, count), since: 0 });

function inPlay(shelf = new Shelf()) {
  const journal = tabOn(shelf);
  journal.remember(played(0).truth);
  return journal;
}

function stocked(journal, standing = "member") {
  const tickets = Array.from({ length: 40 }, (_, n) => ({ id: `${standing}-${n}`, seed: 7, standing, signed: "s" }));
  const kit = { owners: [1], standing, blanks: { classic: played(0).truth } };
  stock(journal, { kit, settings: { theme: "numbers", sound: true }, runs: [], tickets }, Date.now() + 1);
  return journal;
}

test("a tab that slept goes on from the other's moves, even on a page with an older board", () => {
  const shelf = new Shelf();
  const [first, second] = [inPlay(shelf), tabOn(shelf)];
  press(first, moves.slice(0, 20));
  second.remember(played(0).truth);
  press(second, moves.slice(20));
  assert.deepEqual([countOf(first), first.pending().map(({ actions }) => actions)], [30, [moves]]);
});

test("two tabs that write at the same moment both keep their moves", () => {
  const shelf = new Shelf();
  const [first, second] = [inPlay(shelf), tabOn(shelf)];
  const seen = second.line("run");
  press(first, "L");
  second.extend(seen, { actions: "D" });
  assert.deepEqual(first.pending().map(({ actions }) => actions).sort(), ["D", "L"]);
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

test("one player's runs are hidden from another, but not from the account that they signed in to", () => {
  const shelf = new Shelf();
  press(inPlay(shelf), "L");
  assert.deepEqual([tabOn(shelf, 2).pending().length, tabOn(shelf, 2, 1).pending().length], [0, 1]);
});

test("with full storage play goes on in memory, and what was stored before stays for a reload", () => {
  const shelf = new Shelf();
  const journal = inPlay(shelf);
  press(journal, moves.slice(0, 10));
  Object.defineProperty(shelf, "setItem", { value: () => assert.fail("full") });
  press(journal, moves.slice(10));
  assert.deepEqual([journal.store.fault, countOf(journal), countOf(tabOn(shelf))], ["off", 30, 10]);
});

test("a damaged entry costs no other, and a later release's is left alone", () => {
  const shelf = new Shelf();
  press(inPlay(shelf), moves);
  const damage = ["{", "null", '{"version":2,"type":"line"}', '{"version":2,"type":"change"}', '{"version":3}'];
  for (const [n, text] of damage.entries()) shelf[`twofold:journal:${n}`] = text;
  const journal = tabOn(shelf);
  assert.deepEqual([countOf(journal), journal.store.fault, Object.keys(shelf).length], [30, "damaged", 2]);
});

test("each start spends a ticket, is sent after the run that it ends, and knows that run's score as the Best", () => {
  const journal = stocked(tabOn(new Shelf()));
  const first = begin(journal, "classic");
  press(journal, moves, first);
  const second = begin(journal, "classic", journal.line(first));
  assert.deepEqual(journal.pending().map(({ truth }) => truth.id), [first, second]);
  assert.deepEqual([journal.latest("classic").start.seen, journal.all("ticket").length], [30, 38]);
  assert.deepEqual(bestsOf(journal, "classic"), [played(30).truth.state[1], 0]);
});

test("tickets are asked for while at least thirty are left, and all anew after joining the rankings", () => {
  const journal = stocked(tabOn(new Shelf()));
  while (shortfall(journal, "member") === null) begin(journal, "classic");
  assert.ok(journal.all("ticket").length >= 30);
  assert.equal(shortfall(journal, "ranked"), 40);
  assert.ok(stocked(journal, "ranked").all("ticket").every(({ standing }) => standing === "ranked"));
});

test("an unsaved setting outlasts the server's older word", () => {
  const journal = stocked(tabOn(new Shelf()));
  for (const theme of ["cards", "karakusa"]) changeSettings(journal, { theme });
  assert.deepEqual([settingsOf(stocked(journal)).theme, journal.all("change").length], ["karakusa", 1]);
});
