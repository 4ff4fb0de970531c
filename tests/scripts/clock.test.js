import assert from "node:assert/strict";
import { test } from "node:test";
import { duration, Stopwatch, timeGap, timesOf } from "../../static/js/play/stopwatch.js";
import { Sender } from "../../static/js/sync/sender.js";
import { Disk, played, tabOn } from "./games.js";

const { moves } = played(10);

/** A run, a time that the test moves, and `open()` for a tab that shows the run. */
function timedRun(fields = {}) {
  const journal = tabOn(new Disk());
  journal.saveSnapshot(played(0, "DLRU", fields).truth);
  const time = { now: 0 };
  let peakTile = 0;
  function open() {
    const stopwatch = new Stopwatch(journal, () => time.now);
    const follow = (running = true) => stopwatch.follow(journal.entry("run"), peakTile, running);
    function play(tile = peakTile) {
      const entry = journal.entry("run");
      const action = moves[entry.actions.length];
      peakTile = tile;
      journal.extend(entry, { actions: entry.actions + action, times: stopwatch.read(entry, tile, action) });
      follow();
    }
    follow();
    return { stopwatch, follow, play };
  }
  return { journal, time, open, times: () => timesOf(journal.entry("run")) };
}

test("the time does not count while the stopwatch is stopped", () => {
  const { time, open, times } = timedRun();
  const tab = open();
  time.now = 1000;
  tab.follow(false);
  time.now = 60_000;
  tab.follow(true);
  time.now = 60_500;
  tab.play();
  assert.equal(times().total, 1500);
});

test("a page that opens later goes on from the stored time", () => {
  const { time, open } = timedRun();
  const first = open();
  time.now = 1000;
  first.play();
  time.now = 60_000;
  assert.equal(open().stopwatch.total, 1000);
});

test("two tabs side by side count each second once", () => {
  const { time, open, times } = timedRun();
  const tabs = [open(), open()];
  for (const turn of [0, 1, 0, 1]) {
    time.now += 1000;
    tabs[turn].play();
    tabs[1 - turn].follow();
  }
  assert.equal(times().total, 4000);
});

test("a page left open takes the time of the device that played on", () => {
  const { journal, time, open } = timedRun();
  const tab = open();
  time.now = 3_600_000;
  journal.saveSnapshot(played(5, "DLRU", { times: { total: 9000, splits: [] } }).truth);
  tab.follow();
  assert.equal(tab.stopwatch.total, 9000);
});

test("each new top tile from 256 is one split, against the best", () => {
  const { time, open, times } = timedRun({ bestSplits: { 512: 3500 } });
  const tab = open();
  for (const tile of [128, 256, 256, 512]) {
    time.now += 1000;
    tab.play(tile);
  }
  assert.deepEqual(times().splits, [[256, 2000, null], [512, 4000, 3500]]);
});

test("a run that is not saved yet can be the best to beat", () => {
  const { journal, open, times } = timedRun({ bestSplits: { 256: 900 } });
  journal.saveSnapshot(played(0, "DLRU", { id: "earlier" }).truth);
  journal.extend(journal.entry("earlier"), { actions: moves, times: { total: 800, splits: [[256, 700]] } });
  open().play(256);
  assert.deepEqual(times().splits, [[256, 0, 700]]);
});

test("the time since the last move outlasts a snapshot of the same board", () => {
  const { journal, times } = timedRun();
  journal.extend(journal.entry("run"), { times: { total: 5000, splits: [] } });
  journal.saveSnapshot(played(0, "DLRU", { times: { total: 1000, splits: [] } }).truth);
  assert.equal(times().total, 5000);
});

test("only a timed run's batch carries times", () => {
  const { journal, open } = timedRun();
  const sender = new Sender(journal, null);
  const fields = () => sender.fieldsOf(sender.batchOf(journal.entry("run")));
  assert.equal("time" in fields(), false);
  open().play(256);
  assert.equal(fields().splits, "256:0");
});

test("a time is written as the server writes it", () => {
  assert.deepEqual([0, 247_599, 3_847_500].map(duration), ["0:00.0", "4:07.5", "1:04:07.5"]);
  assert.deepEqual([-8100, 0].map(timeGap), ["−0:08.1", "+0:00.0"]);
});
