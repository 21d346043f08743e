/** What floats over the map: zoom buttons, a caption, news, a chooser and the victory banner. */

import { byId, h, patch } from "./dom.js";
import { headline } from "./parts/forecast.js";
import { icon } from "./parts/icons.js";
import { factsOf } from "./position.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board */
export function drawOverMap(board) {
  const { map, game, news } = board;
  /** @param {string} label @param {Parameters<typeof icon>[0]} name @param {() => void} onclick */
  const zoom = (label, name, onclick) =>
    h("button", { "aria-label": label, title: label, onclick }, icon(name));
  patch(
    byId("over-map"),
    h(
      "div.zoom",
      {},
      zoom("Zoom in", "plus", map.zoomIn),
      zoom("Zoom out", "minus", map.zoomOut),
      zoom("Show the whole world", "world", map.fit),
    ),
    h(
      "div.flashes",
      { role: "status" },
      banner(board),
      game.isOffline && h("p.flash.offline", {}, "The connection is lost. Trying again…"),
      news.flash.map(({ text, space }) =>
        h("p.flash", { "data-key": text }, text, space && showButton(board, space)),
      ),
    ),
    sinceMyTurn(board),
    caption(board),
    board.scene.floating(),
  );
}

/** @param {Board} board */
function sinceMyTurn({ view, game, venue }) {
  const plays = view.seats.length + game.state.partners.length > 0;
  if (venue || !plays || view.over || view.battle || view.phase === "bid") return null;
  return h("a.since", { href: `${game.address}history/since` }, "Since my last turn");
}

/** @param {Board} board */
function banner({ view, game }) {
  const { ending } = game.state;
  if (!ending) return null;
  return h("p.banner", {}, view.winner ? `Victory for the ${view.winner}` : ending.result);
}

/** @param {Board} board @param {string} space */
function showButton(board, space) {
  return h("button", { onclick: () => board.show(space), "aria-label": `Show ${space}` }, "Show");
}

/** @param {Board} board */
function caption({ hovered, view, scene, odds }) {
  if (!hovered) return null;
  const action = scene.actionAt(hovered);
  return h(
    "p.caption",
    { "aria-hidden": true },
    h("strong", {}, hovered),
    h("span", {}, factsOf(view, hovered)),
    view.markers.map(({ space, text }) => space === hovered && h("span", {}, text)),
    action && h("em", {}, action),
    odds.preview?.space === hovered && h("em", {}, `Then ${headline(odds.preview)}`),
  );
}
