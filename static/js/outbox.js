/** Carries a run's actions to the server: one request at a time, each batch frozen until it is answered. */
import { moves, notify } from "./dom.js";
import { post } from "./post.js";
import * as store from "./store.js";

const MAX_BATCH = 1000;
const MAX_PAUSE_MS = 5000;

/** @type {Set<Outbox>} */
const outboxes = new Set();

export class Outbox extends EventTarget {
  /** @type {"" | "offline" | "signed-out"} */
  trouble = "";
  failures = 0;
  inFlight = false;
  timer = 0;

  /** "change" follows each answer, and "turn" each new action or conflict. @param {store.Box} box */
  constructor(box) {
    super();
    this.box = box;
    this.source = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
    this.source.dataset.quiet = "";
    outboxes.add(this);
  }

  get pending() {
    return (this.box.sent?.actions ?? "") + this.box.waiting;
  }

  /** @param {string} action */
  push(action) {
    this.box.waiting += action;
    store.save(this.box);
    this.dispatchEvent(new Event("turn"));
    if (!this.failures) queueMicrotask(() => this.send());
  }

  /** Ask for the true board, in case another device has played on. */
  refresh() {
    if (!this.pending && !this.box.sent) this.box.sent = { id: "", actions: "" };
    this.send();
  }

  /** Carry on with a closed tab's outbox for the same run, if there is one and ours is empty. */
  adopt() {
    const box = this.box.sent || this.pending ? null : store.adopt((url) => url === this.box.url);
    if (box) this.box = box;
    this.dispatchEvent(new Event("change"));
    this.send();
  }

  async send() {
    const box = this.box;
    if (this.inFlight || !(box.sent || box.waiting)) return;
    clearTimeout(this.timer);
    if (!box.sent) {
      box.sent = { id: store.randomId(), actions: box.waiting.slice(0, MAX_BATCH) };
      box.waiting = box.waiting.slice(MAX_BATCH);
      store.save(box);
    }
    this.inFlight = true;
    const values = { revision: box.truth.revision, moves: box.sent.actions, batch: box.sent.id };
    const { status, board } = await post(this.source, box.url, values);
    this.inFlight = false;
    if (board) this.accept(JSON.parse(board.dataset.truth ?? ""), status === 409, box.sent.actions.length);
    else this.retry(status === 401 || status === 404 ? "signed-out" : "offline");
  }

  /** @param {import("./position.js").Truth} truth @param {boolean} refused @param {number} sent */
  accept(truth, refused, sent) {
    const box = this.box;
    // A retried batch can be accepted and yet find the run further on, if another device has played since.
    if (refused || truth.revision !== box.truth.revision + sent || (!truth.open && box.waiting)) {
      const dropped = box.waiting.length + (refused ? sent : 0);
      const cause = truth.open ? "This run moved on in another tab or device." : "This run has already ended.";
      notify(`${cause} ${dropped ? `${moves(dropped)} made here could not be kept.` : "This is its latest board."}`);
      box.waiting = "";
      this.dispatchEvent(new Event("turn"));
    }
    Object.assign(box, { truth, sent: null });
    Object.assign(this, { trouble: "", failures: 0 });
    store.save(box);
    this.adopt();
  }

  /** @param {"offline" | "signed-out"} trouble */
  retry(trouble) {
    this.trouble = trouble;
    const pause = Math.min(250 * 2 ** this.failures++, MAX_PAUSE_MS);
    this.timer = setTimeout(() => this.send(), pause * (0.75 + Math.random() / 2));
    this.dispatchEvent(new Event("change"));
  }

  /** Stop trying, and leave the actions for whichever page next can send them. */
  release() {
    clearTimeout(this.timer);
    outboxes.delete(this);
    store.save(this.box, true);
    this.dispatchEvent(new Event("change"));
  }

  /** Resolves once `done` holds. @param {() => boolean} done @returns {Promise<void>} */
  until(done) {
    return new Promise((resolve) => {
      const check = () => (done() ? resolve() : this.addEventListener("change", check, { once: true }));
      check();
    });
  }
}

/**
 * Resolves to true once nothing is waiting. It resolves to false if the player plays on meanwhile, or the run turns
 * out to have moved on elsewhere: what they asked for was meant for another board.
 * @returns {Promise<boolean>}
 */
export function drained() {
  return new Promise((resolve) => {
    const emptied = [...outboxes].map((outbox) => {
      outbox.addEventListener("turn", () => resolve(false), { once: true });
      outbox.send();
      return outbox.until(() => !outbox.pending || !outboxes.has(outbox));
    });
    Promise.all(emptied).then(() => resolve(true));
  });
}

export const isDrained = () => [...outboxes].every((outbox) => !outbox.pending);

/** Send what closed tabs left of any run but this page's own. @param {string | undefined} ownUrl */
export function sendLeftovers(ownUrl) {
  const unowned = (/** @type {string} */ url) => url !== ownUrl && ![...outboxes].some(({ box }) => box.url === url);
  for (let box = store.adopt(unowned); box; box = store.adopt(unowned)) {
    const outbox = new Outbox(box);
    outbox.send();
    // Moves that belong to someone who is signed out must hold nobody up.
    const settled = outbox.until(() => !outbox.pending || outbox.trouble === "signed-out");
    settled.then(() => (outbox.pending ? outbox.release() : htmx.trigger(document.body, "refresh")));
  }
}

addEventListener("online", () => {
  for (const outbox of outboxes) outbox.send();
});
addEventListener("pagehide", () => {
  for (const outbox of outboxes) store.save(outbox.box, true);
});
// A page brought back from the browser's memory has given its outboxes away, and shows an old board.
addEventListener("pageshow", (event) => event.persisted && location.reload());
