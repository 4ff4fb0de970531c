/** A player's run in a room's round. It is played and saved as any other; the room only says when the board is open. */
import { floatPoints } from "../board/board-view.js";
import { Game } from "../board/game.js";
import { baseOf, Position } from "../engine/position.js";
import { all, byId, ignoreStrayTaps, notifyFailure, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { journal, sender } from "../sync/device.js";
import { entryOf, positionOf, revisionOf, unsavedCount } from "../sync/journal.js";
import { CurrentRun } from "./current-run.js";

/** A thumb that was tapping the arrows must not press the button that takes their place. */
const NO_RUN = new Position({ moveLimit: null, undoDepth: 0 }, baseOf(Array(16).fill(0), 0), "", true);

export class RoomRound {
  /** @type {CurrentRun | undefined} */
  run;
  /** The run as the server last handed it over. @type {import("../sync/journal.js").RunSnapshot | undefined} */
  served;
  /** The round that `run` belongs to. @type {number | undefined} */
  number;
  /** @type {"" | "wanted" | "asked"} */
  again = "";

  /** @param {import("../rooms/connection.js").Connection} room @param {string} ladder */
  constructor(room, ladder) {
    this.room = room;
    this.game = new Game(byId("board"), {
      position: () => (room.phase === "playing" && this.position()) || NO_RUN,
      send: (direction, step) => this.moved(direction, step),
      ladder,
    });
    for (const button of /** @type {HTMLButtonElement[]} */ (all(".arrows button"))) {
      button.addEventListener("click", ({ detail }) => this.pressArrow(button, detail > 0));
    }
    room.addEventListener("change", () => this.finishLastTry());
    room.addEventListener("tick", () => this.tick());
    byId("start-again").addEventListener("click", () => {
      this.again ||= "wanted";
      sender.send();
      this.draw();
    });
  }

  /** The position of this round's run, once the server has handed it over. */
  position() {
    const { viewer, snapshot, own } = this.room;
    if (viewer.run && viewer.run.truth !== this.served) this.receive(viewer.run.truth, viewer.run.round);
    return own && this.number === snapshot.round?.number ? this.run?.refresh().position : undefined;
  }

  /** @param {import("../sync/journal.js").RunSnapshot} truth @param {number} number */
  receive(truth, number) {
    this.served = truth;
    const known = journal.entry(truth.id);
    if (this.run?.entry.truth.id !== truth.id) this.run = new CurrentRun(known ?? entryOf(truth), "");
    this.number = number;
    if (!known || (!unsavedCount(known) && known.truth.revision < truth.revision)) journal.saveSnapshot(truth);
  }

  /** @param {HTMLButtonElement} button @param {boolean} byPointer */
  pressArrow(button, byPointer) {
    this.game.act(button.value);
    if (!byPointer) return;
    button.blur();
    if (this.position()?.phase !== "playing") ignoreStrayTaps(byId("locked"));
  }

  /** @param {string} direction @param {import("../engine/engine.js").Step} step */
  moved(direction, step) {
    this.run?.record(direction);
    this.draw();
    if (step.points) floatPoints(byId("score"), step.points);
  }

  draw() {
    const { phase } = this.room;
    const position = (phase === "playing" || phase === "over") && this.position();
    const pending = position && this.run ? unsavedCount(this.run.entry) : 0;
    this.game.show(position || NO_RUN);
    byId("board").dataset.pending = `${pending}`;
    setText(byId("score"), (position || NO_RUN).state.score);
    this.drawPhase(position && phase === "playing" ? position.phase : "");
    this.drawSaving(pending);
    if (this.again === "wanted" && !pending) this.startAgain();
  }

  /** Moves count only if they are in time, so a retry waits a second at most, and the end sends what is left. */
  tick() {
    this.draw();
    const { phase } = this.room;
    if (!this.run || !unsavedCount(this.run.entry) || (phase !== "playing" && phase !== "over")) return;
    const wasHeld = sender.held.delete(this.run.entry.truth.id);
    if (wasHeld || sender.problem === "offline" || (phase === "over" && !sender.failures)) sender.send();
  }

  /** @param {number} pending */
  drawSaving(pending) {
    const isCutOff = (pending && sender.problem === "offline") || this.room.isLost;
    const unsaved = pending && sender.problem ? gettext("Not saved yet.") : "";
    setText(byId("unsaved"), isCutOff ? gettext("Offline. Moves count if you are back in time.") : unsaved);
  }

  /** The server leaves a run open after its round, for moves that are late. They are all in the journal by now. */
  finishLastTry() {
    const { counted } = this.room.viewer;
    const entry = counted && journal.entry(counted.run);
    if (!counted || !entry?.truth.open || entry.finish) return;
    if (revisionOf(entry) >= counted.moves) journal.extend(entry, { finish: true }); // Otherwise another device played.
  }

  /** @param {string} own The position's phase; empty unless the round is being played. */
  drawPhase(own) {
    const stage = byId("stage");
    const phase = stage.hidden ? "ended" : ({ playing: "playing", ended: "locked" }[own] ?? "held");
    if (phase !== "locked") this.again = "";
    byId("start-again").ariaDisabled = `${!!this.again}`;
    if (stage.dataset.phase === phase) return;
    Object.assign(stage.dataset, { phase, ending: phase === "locked" ? "lock" : "" });
    if (phase === "locked") byId("start-again").focus({ preventScroll: true });
  }

  /** The server must have the last move of the locked board first. */
  async startAgain() {
    this.again = "asked";
    const error = await this.room.send(byId("start-again").dataset.url ?? "");
    this.again = "";
    if (error) notifyFailure(error);
    else byId("board").focus({ preventScroll: true });
    this.draw();
  }

  /** Which moves of the player's last try counted, if some did not. */
  lateMoves() {
    const { counted } = this.room.viewer;
    const entry = counted && journal.entry(counted.run);
    const late = entry ? positionOf(entry).state.moveCount - counted.moves : 0;
    if (!counted || late <= 0) return "";
    const { round, moves, score } = counted;
    const lost = ngettext(
      "In round %(round)s, your last move did not reach the server in time.",
      "In round %(round)s, your last %(count)s moves did not reach the server in time.",
      late,
      { round },
    );
    const kept = gettext("Moves that counted: %(moves)s, for a score of %(score)s. Your run keeps them all.", {
      moves,
      score,
    });
    return `${lost} ${kept}`;
  }
}
