/** Line icons for buttons, which carry their own labels. */

import { svg } from "../map/svg.js";

const PATHS = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  close: "M5 5l10 10M15 5 5 15",
  up: "M4 13l6-6 6 6",
  down: "M4 7l6 6 6-6",
  undo: "M7 3 3 7l4 4M3 7h9a4.5 4.5 0 0 1 0 9H8",
  world:
    "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15c-4.5 4-4.5 11 0 15 4.5-4 4.5-11 0-15M2.5 10h15",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
