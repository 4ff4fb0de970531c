/** A room's projector view. */
import { byId, ignoreLoadFailure, setVisible } from "../lib/dom.js";
import { Connection } from "../rooms/connection.js";
import { offerHostTools } from "../rooms/host-tools.js";
import { LiveBoards } from "../rooms/live-boards.js";
import { IN_ROUND, RoomView } from "../rooms/room-view.js";

const SMALLEST_NAMES = 0.2;

const room = new Connection();
const boards = new LiveBoards();
const view = new RoomView(room, { isPersonal: false, drawn });

function drawn() {
  const inRound = IN_ROUND.includes(view.phase);
  boards.show(inRound ? room.snapshot.standings : []);
  if (view.phase === "waiting") view.showStandings("names", "names");
  else view.showStandings("players", "list", inRound ? [] : room.snapshot.standings);
  fitNames();
}

/** Names start large, and shrink until all of them are on the wall. */
function fitNames() {
  const names = byId("names");
  if (view.phase !== "waiting") return;
  for (let fit = 1; fit > SMALLEST_NAMES; fit *= 0.92) {
    names.style.setProperty("--fit", `${fit}`);
    if (byId("standings").offsetHeight <= names.clientHeight) return;
  }
}

/** Nobody touches a projector's computer during a round, so it might go to sleep. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(ignoreLoadFailure);
}

setVisible(byId("full-screen"), document.fullscreenEnabled);
byId("full-screen").addEventListener("click", () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    ignoreLoadFailure,
  ),
);
addEventListener("resize", fitNames);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
offerHostTools(room);
room.start();
