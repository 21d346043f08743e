/** What the browser keeps for one player of one game, so that a reload loses nothing. */

/** @import { State } from "./types.js" */

/** @param {State} state @param {string} name @returns {any} */
export function recall(state, name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(state, name)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {State} state @param {string} name @param {unknown} value Null forgets it. */
export function keep(state, name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(state, name));
    else localStorage.setItem(keyOf(state, name), JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The page works without it.
  }
}

/** @param {State} state @param {string} name */
function keyOf({ game, seat, holders }, name) {
  const member = holders.find((holder) => holder.seat === seat)?.member ?? "";
  return `allied/${game}/${member}/${name}`;
}
