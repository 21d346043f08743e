/** The rest of the viewer's turn, which waits for a defender or could not go on. */

import { h } from "../dom.js";
import { button, hint } from "./controls.js";

/** @import { Board } from "../board.js" */

/** @param {Board} board */
export function keptCard(board) {
  const { kept } = board.view;
  if (!kept) return null;
  const why = kept.stopped_by;
  const edit = () => board.panel.type(kept.text);
  return h(
    "section.card",
    { "data-key": "kept", "aria-label": "Your kept orders" },
    h("h3", {}, why ? "Your orders stopped here" : "Your orders wait"),
    why
      ? h("p.notice.warning", {}, why)
      : hint("They go on by themselves once the defender has answered. Only your side sees them."),
    h("pre.script", {}, kept.text),
    h(
      "div.choices",
      {},
      button("Change them", edit),
      !why && button("Withdraw them", () => board.send("Combat:")),
    ),
  );
}
