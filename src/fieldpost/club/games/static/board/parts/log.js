/** A turn told line by line. A line shows its place on the map, and a battle its dice. */

import { h } from "../dom.js";
import { placeOf } from "../reports.js";
import { capitalised } from "../words.js";
import { outcomeOf, titleOf } from "./battle.js";
import { isResearch, researchCard } from "./dice.js";
import { luckLine } from "./gauge.js";

/** @import { Board } from "../board.js" */
/** @import { Item } from "../reports.js" */

/** @param {Board} board @param {Item[]} items Of one turn. */
export function log(board, items) {
  return [...new Set(items.map(({ section }) => section))].map((section) =>
    h(
      "section.log",
      { "data-key": section },
      h("h3", {}, capitalised(section)),
      h(
        "ul",
        {},
        items
          .filter((item) => item.section === section)
          .map((item) => h("li", { "data-undone": item.undone }, line(board, item))),
      ),
    ),
  );
}

/** @param {Board} board @param {Item} item */
function line(board, item) {
  if ("report" in item) {
    const { report } = item;
    const onclick = () => (report.over ? board.showReport(report) : board.panel.open("turn"));
    return h(
      "button.log-report",
      { onclick, ...board.pointsAt(report.space) },
      h("b", {}, titleOf(report)),
      h("span", {}, outcomeOf(report)),
      luckLine(board, report),
    );
  }
  const { event, sentence } = item.happening;
  if (isResearch(event)) return researchCard(board.view, event);
  const space = placeOf(event);
  if (!space) return h("p", {}, sentence);
  return h("button", { onclick: () => board.show(space), ...board.pointsAt(space) }, sentence);
}
