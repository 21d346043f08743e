/** What floats over the map: zoom buttons, the last order given, a caption and the result. */

import { byId, h, patch } from "../board/dom.js";
import { icon } from "../board/parts/icons.js";
import { repeated } from "./lines.js";
import { faultOf } from "./tabs/order-list.js";

/** @import { Page } from "./page.js" */

/** @param {Page} page */
export function drawOverMap(page) {
  const { game, state, chart, shown, view } = page;
  /** @type {[string, Parameters<typeof icon>[0], () => void][]} */
  const zooms = [
    ["Zoom in", "plus", chart.map.zoomIn],
    ["Zoom out", "minus", chart.map.zoomOut],
    ["Show the whole world", "world", chart.map.fit],
  ];
  const buttons = zooms.map(([title, name, onclick]) =>
    h("button", { title, "aria-label": title, onclick }, icon(name)),
  );
  patch(
    byId("over-map"),
    h("div.zoom", {}, buttons),
    h(
      "div.flashes",
      { role: "status" },
      state.ending && shown === view && h("p.banner", {}, state.ending.result),
      shown !== view && h("p.flash.past", {}, `Looking back: ${shown.report.title}`),
      game.isOffline && h("p.flash.offline", {}, "The connection is lost. Trying again…"),
      receipt(page),
    ),
    caption(page) ?? (page.panel.tab === "report" && shown.report.arrows.length > 0 && legend()),
  );
}

/** The list of orders may be out of view. @param {Page} page */
function receipt({ receipt, draft }) {
  const index = draft.lines.findLastIndex((line) => repeated(line, 1) === receipt);
  if (index < 0) return null;
  const fault = faultOf(draft.verdictOf(index));
  return h(
    "p.flash.receipt",
    { "data-key": receipt, "data-fault": !!fault },
    h("code", {}, draft.lines[index]),
    fault && ` ${fault}`,
    h("button", { onclick: () => draft.undo() }, "Undo"),
  );
}

function legend() {
  const arrows = {
    attack: "attack",
    move: "move",
    board: "board",
    land: "help",
    place: "bombard",
    failed: "failed",
  };
  const keys = Object.entries(arrows).map(([tone, name]) => h("span", { "data-tone": tone }, name));
  return h("p.caption.legend", { "aria-hidden": true }, keys);
}

/** @param {Page} page */
function caption({ hovered, shown, chart, seats }) {
  if (!hovered) return null;
  const { owner, bonus } = shown.fields[hovered];
  return h(
    "p.caption",
    { "aria-hidden": true },
    h("strong", {}, `${hovered} ${chart.nameOf(hovered)}`),
    owner && h("span", {}, seats.name(owner)),
    bonus && [h("em", {}, bonus), h("span", {}, shown.bonuses[bonus])],
  );
}
