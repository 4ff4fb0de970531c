/** Draws what a player's page and the projector's share: texts, the clock, the standings, the podium and the table. */
import { label } from "../board/board-view.js";
import { all, byId, setText, setVisible } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { fillRow, part, RowList, setData } from "./row-list.js";

/**
 * @typedef {import("./connection.js").Connection} Connection
 * @typedef {import("./connection.js").Choice} Choice
 * @typedef {import("./connection.js").Standing} Standing
 */

const HURRY_SECONDS = 10;
const COLOURS = 8;
/** A screen reader hears of a new place no more often than this. */
const PLACE_EVERY_MS = 20_000;

const root = byId("room");
export const ladder = root.dataset.ladder ?? "";
export const IN_ROUND = ["counting", "playing", "over"];

/** Keeps a name's own direction of writing from disturbing the sentence around it. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {Choice} choice */
function describe({ seconds, tile }) {
  if (tile) return gettext("First to make %(tile)s", { tile: label(tile, ladder) });
  const [time, minutes] = [seconds ?? 0, (seconds ?? 0) / 60];
  if (time % 60) return ngettext("Most points in %(count)s second", "Most points in %(count)s seconds", time);
  return ngettext("Most points in %(count)s minute", "Most points in %(count)s minutes", minutes);
}

/** @param {import("./connection.js").Snapshot} snapshot */
function goalOf({ round, standings: [leader] }) {
  if (!round || !leader?.madeAt) return round ? describe(round) : "";
  return gettext("%(name)s made %(tile)s first", {
    name: isolated(leader.nickname),
    tile: label(round.tile ?? 0, ladder),
  });
}

/** @param {Connection} room */
function placeOf({ own, snapshot }) {
  return own
    ? gettext("You are in place %(place)s of %(total)s.", { place: own.rank, total: snapshot.standings.length })
    : "";
}

/** @param {import("./connection.js").Snapshot} snapshot @param {Standing} [own] */
function resultOf({ standings }, own) {
  const winners = standings.filter(({ rank }) => rank === 1);
  if (!standings[0]?.score) return gettext("Nobody scored.");
  if (own && own.rank > 1)
    return gettext("Your place: %(place)s of %(total)s", { place: own.rank, total: standings.length });
  if (winners.length > 1) return gettext("A tie for first place!");
  return own ? gettext("You won!") : gettext("%(name)s won!", { name: isolated(winners[0].nickname) });
}

/** What a row says of its player to other programs, and whether they made a race's tile. @param {HTMLElement} row @param {Standing} standing */
export function fillStanding(row, standing) {
  fillRow(row, standing);
  setData(row, { nickname: standing.nickname, score: standing.score });
  setVisible(part(row, "made"), standing.madeAt);
}

export class RoomView {
  conditional = all("[data-if]");
  texts = all("[data-text]");
  phase = "";
  timer = 0;
  announced = { phase: "", place: 0, at: 0 };

  /** @param {Connection} room @param {{isPersonal: boolean, drawn: () => void}} options A wall is not personal. `drawn` adds the page's own part. */
  constructor(room, { isPersonal, drawn }) {
    this.room = room;
    this.isPersonal = isPersonal;
    this.drawn = drawn;
    /** @type {RowList<Standing>} */
    this.standings = new RowList("standings", (row, standing) => this.fillStanding(row, standing));
    /** @type {RowList<Standing>} */
    this.podium = new RowList("podium", fillRow);
    /** @type {RowList<import("./connection.js").Total>} */
    this.table = new RowList("table", (row, total) => {
      fillRow(row, total);
      setText(part(row, "wins"), total.wins);
      this.markOwn(row, total.seat);
    });
    room.addEventListener("change", () => (isPersonal || !this.phase ? this.draw() : this.drawSoon()));
    room.addEventListener("tick", () => (room.phase === this.phase ? this.drawClock() : this.draw()));
  }

  /** A slow projector draws only the last of the updates that have queued up, and so never falls behind. */
  drawSoon() {
    this.timer ||= setTimeout(() => {
      this.timer = 0;
      this.draw();
    });
  }

  draw() {
    const { phase, snapshot, viewer } = this.room;
    this.phase = phase;
    const state = { over: "playing", removed: snapshot.state }[phase] ?? phase;
    setData(root, { state, role: viewer.isHost ? "host" : "player" });
    this.drawConditions();
    this.drawTexts();
    this.drawClock();
    this.podium.show(phase === "ended" ? snapshot.standings.slice(0, 3).filter(({ score }) => score) : []);
    this.table.show(phase === "ended" ? (viewer.results?.table ?? []) : []);
    this.drawn();
    this.announce();
  }

  /** `data-if="host waiting|ended"` shows an element to the host, while the room is waiting or has ended. */
  drawConditions() {
    const { own, viewer, snapshot } = this.room;
    const plays = own && IN_ROUND.includes(this.phase);
    const facts = [
      this.phase,
      viewer.isHost ? "host" : "not-host",
      snapshot.closed ? "closed" : "open",
      own ? "seated" : "watching",
      !snapshot.standings.length && "empty",
      !["gone", "removed"].includes(this.phase) && (plays ? "in-round" : "in-lobby"),
    ];
    for (const element of this.conditional) {
      const conditions = (element.dataset.if ?? "").split(" ");
      const holds = conditions.every((condition) => condition.split("|").some((fact) => facts.includes(fact)));
      setVisible(element, holds);
    }
  }

  drawTexts() {
    const { snapshot } = this.room;
    const round = gettext("Round %(number)s", { number: snapshot.round?.number ?? 1 });
    const players = ngettext("%(count)s player", "%(count)s players", snapshot.standings.length);
    this.fill({
      round,
      heading: this.phase === "waiting" ? gettext("Room %(code)s", { code: root.dataset.code ?? "" }) : round,
      players: this.phase === "ended" ? gettext("This round") : players,
      goal: goalOf(snapshot),
      next: describe(snapshot.next),
      result: this.phase === "ended" ? resultOf(this.room.snapshot, this.isPersonal ? this.room.own : undefined) : "",
    });
  }

  drawClock() {
    const { startsAt = 0, endsAt = 0 } = this.room.snapshot.round ?? {};
    const now = this.room.clock.now();
    const left = Math.max(Math.ceil((endsAt - Math.max(now, startsAt)) / 1000), 0);
    const clock = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    this.fill({ clock, count: `${Math.max(Math.ceil((startsAt - now) / 1000), 1)}` });
    root.toggleAttribute("data-hurry", this.phase === "playing" && left <= HURRY_SECONDS);
    setVisible(byId("reconnecting"), this.room.isLost);
  }

  /** @param {Record<string, string>} texts By the `data-text` of the elements that show them. */
  fill(texts) {
    for (const element of this.texts) {
      const text = texts[element.dataset.text ?? ""];
      if (text !== undefined) setText(element, text);
    }
  }

  /** @param {string} holder The id of the element that they go in. @param {"names" | "list" | "rivals"} look */
  showStandings(holder, look, standings = this.room.snapshot.standings) {
    const list = this.standings.element;
    const stays = list.parentElement === byId(holder) && list.dataset.look === look;
    if (list.parentElement !== byId(holder)) byId(holder).append(list);
    setData(list, { look });
    this.standings.show(standings, stays && look !== "names");
  }

  /** @param {HTMLElement} row @param {Standing} standing */
  fillStanding(row, standing) {
    const { seat, nickname } = standing;
    const link = part(row, "replay");
    const replay = this.isPersonal && this.phase === "ended" && this.room.viewer.results?.replays[seat];
    fillStanding(row, standing);
    setData(row, { colour: seat % COLOURS });
    this.markOwn(row, seat);
    setVisible(link, replay);
    if (!replay) return;
    link.setAttribute("href", replay);
    link.setAttribute("aria-label", gettext("Replay of %(name)s", { name: nickname }));
  }

  /** @param {HTMLElement} row @param {number} seat */
  markOwn(row, seat) {
    if (this.isPersonal && seat === this.room.viewer.seat) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }

  /** A screen reader hears the start, the end and now and then the player's own place. */
  announce() {
    const { own, snapshot } = this.room;
    const isNewPhase = this.phase !== this.announced.phase;
    const isNewPlace = own?.rank !== this.announced.place && performance.now() - this.announced.at > PLACE_EVERY_MS;
    if (!isNewPhase && !(own && isNewPlace && this.phase === "playing")) return;
    this.announced = { phase: this.phase, place: own?.rank ?? 0, at: performance.now() };
    const words = {
      counting: `${gettext("The round is about to start.")} ${goalOf(snapshot)}`,
      playing: isNewPhase ? gettext("Go!") : placeOf(this.room),
      ended: `${gettext("The round has ended.")} ${resultOf(snapshot, own)}`,
      removed: gettext("The host removed you from this room."),
    }[this.phase];
    if (words) setText(byId("announcer"), words);
  }
}
