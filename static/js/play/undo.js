/** Undo, which asks first if it would make the run Assisted. */
import * as sound from "../board/sound.js";
import { UNDO } from "../engine/position.js";
import { all, ask, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { journal, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

/** @param {import("./current-run.js").CurrentRun} current @param {import("../board/game.js").Game} game @param {() => void} draw */
export async function undo(current, game, draw) {
  const possible = () => current.refresh().position.stack.length && current.position.phase !== "ended";
  if (!possible()) return game.announce(gettext("There is nothing to undo."));
  const { counts, ranked } = current.entry.truth;
  if (counts && !current.position.assisted && (ranked || settings().ask_before_undo)) {
    for (const part of all("[data-if-ranked], [data-unless-ranked]"))
      setVisible(part, "ifRanked" in part.dataset === ranked);
    if (!(await ask("ask-undo")) || !possible()) return;
    if (document.querySelector("[name=stop_asking]:checked")) changeSettings(journal, { ask_before_undo: false });
  }
  current.position.undo();
  current.record(UNDO);
  draw();
  game.announce(gettext("Undone. Score %(score)s.", { score: current.position.state.score }));
  sound.play("slide");
}
