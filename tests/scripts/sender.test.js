import assert from "node:assert/strict";
import { test } from "node:test";
import { startRun, settingsOf } from "../../static/js/sync/offline-bundle.js";
import { Sender } from "../../static/js/sync/sender.js";
import { Disk, played, press, withBundle, tabOn } from "./games.js";

const { moves } = played(30);

/** A sender whose server gives `answer(fields)`, or else takes the moves. */
function connect(context, answer = () => ({})) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e12 });
  const journal = tabOn(new Disk());
  const sent = [];
  const sender = new Sender(journal, async (id, fields) => {
    sent.push({ id, ...fields });
    const { truth } = played(fields.revision + fields.moves.length, "DLRU", { id, open: !fields.finish });
    return { status: 200, truth, ...answer({ id, ...fields }) };
  });
  journal.store.addEventListener("change", () => sender.sendWhenDue());
  journal.saveSnapshot(played(0).truth);
  const wait = async (ms) => {
    await new Promise(setImmediate);
    context.mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
  return { journal, sender, sent, wait };
}

test("with no pace every move is its own request", async (context) => {
  const { journal, sent, wait } = connect(context);
  for (const move of moves) await wait(1, press(journal, move));
  assert.deepEqual(sent.map((fields) => fields.moves), [...moves]);
});

test("a pace gathers moves into batches, and reports no problem", async (context) => {
  const { journal, sender, sent, wait } = connect(context, () => ({ pace: 3000 }));
  for (const move of moves) {
    await wait(250, press(journal, move));
    assert.equal(sender.problem, "");
  }
  await wait(3000);
  assert.deepEqual(sent.map((fields) => fields.moves.length), [1, 11, 12, 6]);
});

test("a pace never delays a run's end", async (context) => {
  const { journal, sent, wait } = connect(context, () => ({ pace: 3000 }));
  for (const move of moves.slice(0, 3)) await wait(1, press(journal, move));
  await wait(1, journal.extend(journal.entry("run"), { finish: true }));
  assert.deepEqual(sent.at(-1).moves, moves.slice(1, 3));
  assert.deepEqual(sent.at(-1).finish, 1);
  assert.deepEqual(journal.pending(), []);
});

for (const [name, answer, left] of [
  ["waits", { status: 425, wait: "Not yet." }, 1],
  ["is refused", { status: 422, refused: "Forged." }, 0],
]) {
  test(`the journal goes on past a run that ${name}`, async (context) => {
    const { journal, wait } = connect(context, ({ id }) => id === "run" && { ...answer, truth: undefined });
    journal.saveSnapshot(played(0, "", { id: "next" }).truth);
    for (const id of ["run", "next"]) press(journal, moves, id);
    await wait(1);
    assert.deepEqual(journal.entry("next").truth.revision, 30);
    assert.deepEqual(journal.pending().length, left);
    assert.equal(journal.all("notice").length, 1 - left);
  });
}

test("an answer brings the settings that another device saved", async (context) => {
  const { journal, wait } = connect(context, () => ({ settings: { hide_undo: true } }));
  await wait(1, press(journal, moves));
  assert.equal(settingsOf(journal).hide_undo, true);
});

test("one invalid ticket drops them all", async (context) => {
  const { journal, wait } = connect(context, () => ({ deadTicket: true }));
  await wait(1, startRun(withBundle(journal), "classic"));
  assert.deepEqual(journal.all("ticket"), []);
});

test("moves that meet the limit on new runs are kept, and sent again until they are taken", async (context) => {
  let limited = true;
  const { journal, wait } = connect(context, () => limited && { status: 429, truth: undefined });
  press(journal, moves);
  for (let second = 0; second < 60; second++) await wait(1000);
  assert.equal(journal.pending()[0].actions, moves);
  limited = false;
  await wait(10_000);
  assert.equal(journal.entry("run").truth.revision, 30);
});

/** A server that has lost all but `logged` of the run, and takes it again only from its opening. */
const restoredTo = (logged) => (fields) =>
  fields.revision > logged.length && { status: 422, truth: undefined, refused: "Lost.", logged };

test("a run that the server has lost is sent again from its opening, with no ticket", async (context) => {
  const { journal, sent, wait } = connect(context, restoredTo(""));
  await wait(1, press(journal, moves.slice(0, 20)));
  await wait(1, press(journal, moves.slice(20)));
  assert.deepEqual(sent.at(-1).revision, 0);
  assert.deepEqual(sent.at(-1).moves, moves);
  assert.deepEqual(sent.at(-1).ticket, "");
});

test("the server's log supplies the start of a run that this device joined later", async (context) => {
  const { journal, sent, wait } = connect(context, restoredTo(moves.slice(0, 12)));
  journal.saveSnapshot(played(20, "DLRU", { past: moves.slice(10, 20) }).truth);
  await wait(1, press(journal, moves.slice(20)));
  assert.equal(sent.at(-1).moves, moves);
});

test("saved moves that the server has lost are sent again, though nothing is unsaved", async (context) => {
  const { journal, sender, sent, wait } = connect(context, restoredTo(""));
  await wait(1, press(journal, moves));
  withBundle(journal, { runs: [played(0).truth] });
  await wait(1, sender.refresh(journal.entry("run")));
  assert.deepEqual(sent.length, 3);
  assert.deepEqual(sent.at(-1).moves, moves);
});

test("moves after a gap that nobody can fill wait on the device until the server has that run again", async (context) => {
  const { journal, wait } = connect(context, restoredTo(""));
  journal.saveSnapshot(played(20).truth);
  await wait(1, press(journal, moves.slice(20)));
  assert.deepEqual(journal.pending(), []);
  withBundle(journal, { runs: [played(20).truth] });
  assert.equal(journal.pending()[0].actions, moves.slice(20));
});
