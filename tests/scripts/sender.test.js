import assert from "node:assert/strict";
import { test } from "node:test";
import { Sender } from "../../static/js/sender.js";
import { played, press, Shelf, tabOn } from "./games.js";

const { moves } = played(30);

/** A sender whose server gives `answer(fields)`, or else takes the moves. */
function connect(context, answer = () => ({})) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e12 });
  const journal = tabOn(new Shelf());
  const sent = [];
  const sender = new Sender(journal, async (id, fields) => {
    sent.push({ id, ...fields });
    const { truth } = played(fields.revision + fields.moves.length, "DLRU", { id, open: !fields.finish });
    return { status: 200, truth, ...answer({ id, ...fields }) };
  });
  journal.store.addEventListener("change", () => sender.nudge());
  journal.remember(played(0).truth);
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

test("a pace gathers moves into batches, and raises no sign", async (context) => {
  const { journal, sender, sent, wait } = connect(context, () => ({ pace: 3000 }));
  for (const move of moves) {
    await wait(250, press(journal, move));
    assert.equal(sender.trouble, "");
  }
  await wait(3000);
  assert.deepEqual(sent.map((fields) => fields.moves.length), [1, 11, 12, 6]);
});

test("a pace never delays a run's end", async (context) => {
  const { journal, sent, wait } = connect(context, () => ({ pace: 3000 }));
  for (const move of moves.slice(0, 3)) await wait(1, press(journal, move));
  await wait(1, journal.extend(journal.line("run"), { finish: true }));
  assert.deepEqual([sent.at(-1).moves, sent.at(-1).finish, journal.pending()], [moves.slice(1, 3), 1, []]);
});

for (const [name, answer, left] of [
  ["waits", { status: 425, wait: "Not yet." }, 1],
  ["is refused", { status: 422, refused: "Forged." }, 0],
]) {
  test(`the journal goes on past a run that ${name}`, async (context) => {
    const { journal, wait } = connect(context, ({ id }) => id === "run" && { ...answer, truth: undefined });
    journal.remember(played(0, "", { id: "next" }).truth);
    for (const id of ["run", "next"]) press(journal, moves, id);
    await wait(1);
    assert.deepEqual([journal.line("next").truth.revision, journal.pending().length], [30, left]);
    assert.equal(journal.all("notice").length, 1 - left);
  });
}
