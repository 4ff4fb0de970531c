/** The journal's requests. Moves go by htmx, and are answered with the run as the server has it. */
import { csrfToken } from "../lib/dom.js";

const TIMEOUT_MS = 10000;
const source = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
source.dataset.quiet = "";
source.setAttribute("hx-request", `{"timeout": ${TIMEOUT_MS}}`);

/** @param {string} id A run's. */
export const runUrl = (id) => `/games/${id}/`;

/** @param {string} id A run's. */
const isOnItsPage = (id) => document.getElementById("stage")?.dataset.run === id;

/**
 * htmx swaps in trophies, and the result if the run has ended.
 * @type {import("./sender.js").Post}
 */
export async function post(id, fields) {
  /** @type {import("./sender.js").Answer} */
  let answer = { status: 0 };
  /** @param {any} event */
  const read = ({ detail }) => {
    const { xhr } = detail;
    const type = xhr.getResponseHeader("Content-Type") ?? "";
    answer = { status: xhr.status, pace: Number(xhr.getResponseHeader("Twofold-Pace")) };
    answer.deadTicket = xhr.getResponseHeader("Twofold-Ticket") === "dead";
    answer.settings = JSON.parse(xhr.getResponseHeader("Twofold-Settings") ?? "null");
    [detail.shouldSwap, detail.isError] = [false, false];
    Object.assign(answer, type.startsWith("application/json") ? JSON.parse(xhr.responseText) : readPartial(detail));
  };
  source.addEventListener("htmx:beforeSwap", read);
  const url = id ? `${runUrl(id)}moves/` : "/settings/switch/";
  const values = id && isOnItsPage(id) ? { ...fields, result: 1 } : fields;
  await htmx.ajax("POST", url, { source, target: source, swap: "none", values }).catch(() => {});
  source.removeEventListener("htmx:beforeSwap", read);
  return answer;
}

/** @param {any} detail Of htmx's event. The parts that must not be swapped in are removed from it. */
function readPartial(detail) {
  const template = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse });
  const { truth, kept, refusal } = template.content.getElementById("board")?.dataset ?? {};
  if (!truth) return {};
  const parts = { truth: JSON.parse(truth), kept: kept && JSON.parse(kept), notice: refusal };
  template.content.getElementById("board")?.remove();
  if (!isOnItsPage(parts.truth.id)) template.content.getElementById("result")?.remove();
  detail.serverResponse = template.innerHTML.trim();
  detail.shouldSwap = Boolean(detail.serverResponse);
  return parts;
}

/** Whether something in front of the site, such as a sign-in proxy, answers with a redirect. htmx cannot tell. */
export async function isRedirected() {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch("/kit/", { method: "HEAD", redirect: "manual", signal }).catch(() => null);
  return response?.type === "opaqueredirect";
}

/** For a request that swaps no HTML. It continues after the page closes. @param {string} url @param {any} fields */
export function postWithFetch(url, fields) {
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return fetch(url, { method: "POST", body: new URLSearchParams(fields), headers, keepalive: true, signal });
}
