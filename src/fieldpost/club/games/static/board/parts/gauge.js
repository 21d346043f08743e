/** How lucky a battle was: in words, and on a gauge with the attacker at its left. */

import { h } from "../dom.js";
import { headline } from "./forecast.js";

/** @import { Board } from "../board.js" */
/** @import { Report } from "../reports.js" */
/** @import { Luck } from "../types.js" */

/** @param {Board} board @param {Report} report */
export function luckView(board, report) {
  const luck = board.luck.of(report);
  if (!luck) return null;
  const foretold = board.odds.foretold(report);
  return h(
    "div.luck",
    { role: "group", "aria-label": "Luck" },
    h("p", {}, h("b", {}, `${luck.verdict}. `), luck.sentence),
    luck.percentile !== null &&
      h("div.scale", {}, h("small", {}, "Attacker"), gauge(luck), h("small", {}, "Defender")),
    h(
      "div.scores",
      {},
      luck.tallies.map((tally) => h("small", {}, tally)),
    ),
    foretold && h("small", {}, `The board had given ${headline(foretold)}.`),
  );
}

/** For a line of the history. @param {Board} board @param {Report} report */
export function luckLine(board, report) {
  const luck = board.luck.of(report);
  if (!luck || luck.percentile === null) return null;
  return h("span.luck-line", { title: luck.sentence }, gauge(luck), h("small", {}, luck.verdict));
}

/** @param {Luck} luck */
function gauge({ percentile }) {
  const style = `left: ${(100 * (1 - (percentile ?? 0.5))).toFixed(1)}%`;
  return h("span.gauge", { "aria-hidden": true }, h("i", { style }));
}
