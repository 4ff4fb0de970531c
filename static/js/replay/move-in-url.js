/** Keeps a replay's move in the address, so that Back, a reload and a bookmark all find it. */

// Browsers refuse a page that rewrites its address too often: Safari, past 100 times in 30 s.
const BURST = 30;
const REFILL_MS = 500;
let credit = BURST;
let counted = performance.now();
let wanted = 0;
let timer = 0;

/** Undefined if the address names no move. */
export function moveInUrl() {
  const text = new URLSearchParams(location.search).get("move");
  return text ? Math.floor(Number(text)) || 0 : undefined;
}

function save() {
  clearTimeout(timer);
  timer = 0;
  if (wanted === moveInUrl()) return;
  const url = new URL(location.href);
  url.searchParams.set("move", `${wanted}`);
  credit--;
  history.replaceState(history.state, "", url);
}

/** @param {number} moveCount @param {boolean} passing Whether another move will follow at once. */
export function keepMoveInUrl(moveCount, passing = false) {
  const now = performance.now();
  credit = Math.min(credit + (now - counted) / REFILL_MS, BURST);
  [wanted, counted] = [moveCount, now];
  if (credit >= 1 && !passing) save();
  else timer ||= setTimeout(save, 2 * REFILL_MS);
}

for (const name of ["submit", "click"]) addEventListener(name, () => timer && save(), { capture: true });
