/** Dice, with their hits marked. */

import { h } from "../dom.js";
import { titleOf } from "../house/rules.js";
import { svg } from "../map/svg.js";

/** @import { GameEvent, View } from "../types.js" */

/** @typedef {Extract<GameEvent, {event: "Researched" | "Discovered"}>} Research */

/** The places of each face's pips, on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face @param {boolean} hit */
export function die(face, hit = false) {
  const pips = PIPS[face].map((place) =>
    svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.1 }),
  );
  const label = hit ? `${face}, a hit` : String(face);
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": label, "data-hit": hit },
    svg("rect", { x: 0.75, y: 0.75, width: 22.5, height: 22.5, rx: 4.5 }),
    ...pips,
  );
}

/** The dice for a breakthrough, or those that then choose the advance. @param {View} view @param {Research} event */
export function researchCard(view, event) {
  const { power, technology, faces } = event;
  const found = event.event === "Discovered" || event.found;
  const wanted =
    view.technologies.find(({ name }) => name === technology)?.number ?? PIPS.length - 1;
  const result =
    event.event === "Discovered" ? "Discovery" : found ? "Breakthrough" : "No breakthrough";
  const dice = faces.map((face) => die(face, found && face === wanted));
  return h(
    "div.card.research",
    {},
    h("b", {}, `${result} for ${power}`),
    technology && h("small", {}, ` · ${titleOf(technology)}`),
    h("div.dice", {}, dice),
  );
}

/** @param {GameEvent} event @returns {event is Research} */
export function isResearch(event) {
  return event.event === "Researched" || event.event === "Discovered";
}
