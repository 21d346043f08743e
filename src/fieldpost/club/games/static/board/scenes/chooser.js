/** The small menu at a destination that can be reached in more than one way. */

import { byId, h } from "../dom.js";
import { iconButton } from "../parts/controls.js";
import { previewLine } from "../parts/forecast.js";
import { toneOf } from "../position.js";

/** @import { Offer } from "../types.js" */
/** @import { MoveScene } from "./move.js" */

const WIDTH = 280;
const GAP = 12;

/** @param {MoveScene} scene @param {NonNullable<MoveScene["choosing"]>} choosing */
export function chooser(scene, choosing) {
  const { space, x, y } = choosing;
  const offers = scene.offersTo(space).sort((a, b) => Number(b.main) - Number(a.main));
  const room = byId("board").getBoundingClientRect();
  const left = Math.max(GAP, Math.min(x + GAP, room.width - WIDTH - GAP));
  const edge = y < room.height / 2 ? `top: ${y + GAP}px` : `bottom: ${room.bottom - y + GAP}px`;

  /** @param {Offer} offer */
  const option = (offer) => {
    const preview = scene.edit(() => (choosing.previewed = offer));
    const via = offer.route.slice(1, -1).join(", ");
    return h(
      "button.place",
      {
        "data-tone": toneOf(offer.tone),
        onclick: () => scene.board.send(offer.orders),
        onmouseenter: preview,
        onfocus: preview,
      },
      h("span.row-name", {}, h("b", {}, offer.label), via && h("small", {}, `via ${via}`)),
    );
  };
  const close = scene.edit(() => scene.cancel());
  return h(
    "div.chooser",
    {
      id: "chooser",
      role: "dialog",
      tabindex: -1,
      "aria-label": `Orders for ${space}`,
      style: `left: ${left}px; width: ${WIDTH}px; ${edge}`,
    },
    h("header", {}, h("h3", {}, space), iconButton("Close", "close", close)),
    offers.map(option),
    previewLine(scene.board),
  );
}
