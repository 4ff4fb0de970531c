/** The forms that act on a room without leaving its page, most of which are the host's. */
import { all, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isolated } from "./room-view.js";
import { part, RowList, setData } from "./row-list.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {ParentNode} parent @param {string} name */
const field = (parent, name) => /** @type {HTMLInputElement} */ (parent.querySelector(`[name=${name}]`));

/** While an action is on its way, the controls keep what the host chose. */
let sending = 0;
/** Actions go one at a time, so that the last choice is the one that stays. */
let queue = Promise.resolve("");

/** A refusal shows in the form, which keeps what was typed. @param {Connection} room @param {HTMLFormElement} form */
async function send(room, form, url = form.action) {
  const fields = new FormData(form);
  setText(part(form, "errorlist"), "");
  sending++;
  queue = queue.then(() => room.send(url, fields));
  const error = await queue;
  sending--;
  setText(part(form, "errorlist"), error);
  drawChoices(room);
  return !error;
}

/** @param {Connection} room @param {HTMLFormElement} form */
async function submit(room, form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  if (await send(room, form)) form.closest("dialog")?.close();
  form.ariaBusy = null;
}

/** @param {Connection} room */
function drawChoices({ snapshot: { next, closed } }) {
  if (sending) return;
  const chosen = next.tile ? `race-${next.tile}` : `timed-${next.seconds}`;
  for (const radio of /** @type {HTMLInputElement[]} */ (all("[name=choice]"))) radio.checked = radio.value === chosen;
  field(document, "closed").checked = closed;
}

/** Open the question about one player. @param {HTMLElement} row @param {string} tool */
function askAbout(row, tool) {
  const nickname = part(row, "name").textContent ?? "";
  const name = isolated(nickname);
  const heading = tool === "rename" ? gettext("Rename %(name)s", { name }) : gettext("Remove %(name)s?", { name });
  setText(byId(`${tool}-heading`), heading);
  setText(part(dialog(tool), "errorlist"), "");
  field(dialog(tool), "seat").value = row.dataset.seat ?? "";
  field(dialog("rename"), "nickname").value = nickname;
  dialog(tool).showModal();
}

/** @param {Connection} room */
function listSeats(room) {
  /** @type {RowList<import("./connection.js").Seat>} */
  const seats = new RowList("seats", (row, { seat, nickname }) => {
    setText(part(row, "name"), nickname);
    setData(row, { seat });
    all("[value=remove]", row)[0].style.visibility = seat === room.viewer.seat ? "hidden" : "";
  });
  room.addEventListener("change", () => {
    const { isHost } = room.viewer;
    const { standings, earlier } = room.snapshot;
    // In order of arrival, so that no row moves from under the host's finger.
    seats.show(isHost ? [...standings, ...earlier].sort((a, b) => a.seat - b.seat) : []);
    if (!isHost) for (const id of ["rename", "remove", "host-tools"]) dialog(id).close();
    field(byId("end-round"), "round").value = `${room.snapshot.round?.number ?? 0}`;
    drawChoices(room);
  });
  byId("seats").addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.parentElement) askAbout(button.parentElement, button.value);
  });
}

/** @param {Connection} room */
export function offerHostTools(room) {
  const form = (/** @type {string} */ id) => /** @type {HTMLFormElement} */ (byId(id));
  for (const live of /** @type {HTMLFormElement[]} */ (all("form[data-live]"))) {
    live.addEventListener("submit", (event) => {
      event.preventDefault();
      submit(room, live);
    });
  }
  byId("choices").addEventListener("change", () => send(room, form("start-round"), byId("choices").dataset.url));
  byId("closed").addEventListener("change", () => send(room, form("newcomers")));
  for (const button of all("[data-opens]")) button.onclick = () => dialog(button.dataset.opens ?? "").showModal();
  for (const button of all("[data-closes]")) button.onclick = () => button.closest("dialog")?.close();
  listSeats(room);
}
