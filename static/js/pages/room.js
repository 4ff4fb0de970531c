/** A player's or host's page of a room: the lobby, the round and its results. */
import * as sound from "../board/sound.js";
import { byId, ignoreLoadFailure, notify, notifyFailure, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { RoomRound } from "../play/room-round.js";
import { Connection } from "../rooms/connection.js";
import { offerHostTools } from "../rooms/host-tools.js";
import { IN_ROUND, ladder, RoomView } from "../rooms/room-view.js";
import { setData } from "../rooms/row-list.js";
import { journal, onJournalChange, opened, sender, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

/** How many rows stand around the player's own: on a phone, and beside the board on a wide screen. */
const NEXT = 3;
const NEARBY = 9;

await opened;
const room = new Connection();
const round = new RoomRound(room, ladder);
const view = new RoomView(room, { isPersonal: true, drawn });
let lastPhase = "";
let toldOfRun = "";

function drawn() {
  const plays = room.own && IN_ROUND.includes(view.phase);
  if (plays) view.showStandings("rivals", "rivals");
  else view.showStandings("players", view.phase === "waiting" ? "names" : "list");
  if (plays) markRivals();
  round.draw();
  tellLateMoves();
  if (view.phase !== lastPhase && lastPhase) enter(view.phase);
  lastPhase = view.phase;
}

function markRivals() {
  const { standings } = room.snapshot;
  const own = standings.findIndex(({ seat }) => seat === room.viewer.seat);
  const isAmong = (/** @type {number} */ index, /** @type {number} */ count) => {
    const first = Math.max(Math.min(own - (count - 1) / 2, standings.length - count), 0);
    return index >= first && index < first + count;
  };
  for (const [index, row] of [...view.standings.rows.values()].entries()) {
    setData(row, { near: isAmong(index, NEXT) ? "next" : isAmong(index, NEARBY) ? "nearby" : undefined });
  }
  setText(byId("place"), `${standings[own].rank} / ${standings.length}`);
}

/** @param {string} phase */
function enter(phase) {
  if (phase === "counting" || phase === "ended") scrollTo(0, 0);
  if (phase === "ended" && !document.querySelector(":modal")) byId("lobby-heading").focus({ preventScroll: true });
  if (!room.own) return;
  if (phase === "counting") byId("board").focus({ preventScroll: true });
  if (phase === "playing") sound.play("streak");
  if (phase === "over") sound.play("limit");
  if (phase === "ended" && room.own.rank === 1) sound.play("goal");
}

/** Under the podium; or as a notice, to a player who is only back after the next round has begun. */
function tellLateMoves() {
  const words = round.lateMoves();
  const { counted } = room.viewer;
  const isThisRound = view.phase === "ended" && counted?.round === room.snapshot.round?.number;
  setText(byId("late-moves"), isThisRound ? words : "");
  setVisible(byId("late-moves"), isThisRound && words);
  if (!words || !counted || toldOfRun === counted.run) return;
  toldOfRun = counted.run;
  if (!isThisRound) notify(words);
}

async function invite() {
  const url = byId("invite").dataset.link ?? "";
  if (navigator.share) return navigator.share({ url }).catch(ignoreLoadFailure);
  try {
    await navigator.clipboard.writeText(url);
    notify(gettext("The link is copied."));
  } catch {
    notifyFailure(gettext("This browser would not copy the link. It is %(url)s", { url }));
  }
}

byId("invite").addEventListener("click", invite);
byId("show-everyone").addEventListener("click", () => byId("players").closest(".lobby")?.classList.add("everyone"));
byId("mute").addEventListener("click", () => changeSettings(journal, { sound: !settings().sound }));
room.addEventListener("back", () => sender.problem === "offline" && sender.send());
offerHostTools(room);
room.start();
onJournalChange(() => {
  byId("mute").ariaPressed = `${!settings().sound}`;
  round.draw();
  tellLateMoves();
});
