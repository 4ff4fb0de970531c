import assert from "node:assert/strict";
import { test } from "node:test";
import { latestGuided, startGuided } from "../../static/js/sync/guided-runs.js";
import { positionOf } from "../../static/js/sync/journal.js";
import { bundleOf } from "../../static/js/sync/offline-bundle.js";
import { recover } from "../../static/js/sync/recovery.js";
import { Disk, played, press, tabOn, withBundle } from "./games.js";

const TIDY = [0, 0, 0, 0, 2, 0, 0, 0, 0, 4, 0, 0, 256, 64, 8, 0];

function deviceWithGuide() {
  const journal = withBundle(tabOn(new Disk()));
  const blanks = { guided: played(0, "DLRU", { counts: false }).truth };
  journal.add("kit", { ...bundleOf(journal), blanks, tidyStarts: { 256: { DL: TIDY } } });
  return journal;
}

test("a guided game's start tells the server its position and corner", () => {
  const journal = deviceWithGuide();
  const { start } = journal.entry(startGuided(journal, 256, "DL"));
  assert.equal(start.cells, TIDY.join());
  assert.equal(start.corner, "DL");
});

test("a guided game shows a Classic Best made since the bundle came", () => {
  const journal = deviceWithGuide();
  journal.saveSnapshot({ ...played(0, "DLRU").truth, id: "later", bests: [1340, 0] });
  assert.deepEqual(journal.entry(startGuided(journal, 0, "DL")).truth.bests, [1340, 0]);
});

test("a bundle from before guided games starts none, and spends no ticket", () => {
  const journal = withBundle(tabOn(new Disk()));
  assert.equal(startGuided(journal, 0, "DL"), undefined);
  assert.equal(journal.all("ticket").length, 40);
});

test("a game from a set position that the server has lost is sent again from that position", () => {
  const journal = deviceWithGuide();
  const id = startGuided(journal, 256, "DL");
  press(journal, "DL", id);
  const entry = journal.entry(id);
  const state = Object.values(positionOf(entry).state);
  journal.confirm({ entry, revision: 0, moves: "DL" }, { ...entry.truth, revision: 2, state, trail: [state, ""] });
  assert.equal(recover(journal, journal.entry(id)), true);
  assert.equal(journal.entry(id).actions, "DL");
  assert.equal(journal.entry(id).start.cells, TIDY.join());
});

test("the game to continue is one that is still in play", () => {
  const journal = deviceWithGuide();
  const [ended, open] = [0, 256].map((tile) => startGuided(journal, tile, "DL"));
  journal.extend(journal.entry(ended), { finish: true });
  assert.equal(latestGuided(journal).truth.id, open);
});
