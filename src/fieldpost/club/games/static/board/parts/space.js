/** One space and what stands in it. */

import { h } from "../dom.js";
import { counterOf, factsOf } from "../position.js";
import { iconButton } from "./controls.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Stack } from "../types.js" */

/** @param {Board} board @param {string} space */
export function spaceCard(board, space) {
  const { stacks = [] } = board.view.spaces[space] ?? {};
  const close = () => {
    board.inspected = null;
    board.draw();
  };
  return h(
    "section.card",
    { "aria-label": space, "data-key": "inspected" },
    spaceHeading(board, space, iconButton("Close", "close", close)),
    stacks.length ? pieces(board, stacks) : h("p.hint", {}, "No units."),
    board.forms.drawStanding(space),
  );
}

/** @param {Board} board @param {string} space @param {Content[]} controls */
export function spaceHeading({ view }, space, ...controls) {
  const signs = view.markers.filter((marker) => marker.space === space);
  const notes = signs.map(({ text }) => h("p.hint", {}, text));
  const name = h("div", {}, h("h3", {}, space), h("small", {}, factsOf(view, space)), notes);
  return h("header.space-heading", {}, name, ...controls);
}

/** @param {Board} board @param {Stack[]} stacks */
export function pieces({ pictures }, stacks) {
  return h(
    "div.pieces",
    {},
    stacks.map((stack) => {
      const title = [`${stack.power} ${pictures.nameOf(stack.kind)}`, ...notesOn(stack)].join(", ");
      return h("span.piece", { title }, pictures.counter(counterOf(stack)));
    }),
  );
}

/** @param {Stack} stack */
export function notesOn({ range_left, damaged, submerged, bombing, landing, commander }) {
  return [
    range_left && `${range_left} left to move`,
    commander && `commanded by ${commander}`,
    damaged && "damaged",
    submerged && "submerged",
    bombing && "bombing",
    landing && `landing in ${landing}`,
  ].filter(Boolean);
}
