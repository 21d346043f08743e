/** A battle, raid or rocket that is still to come. */

import { h } from "../dom.js";
import { capitalised } from "../words.js";
import { KINDS, forecastView } from "./forecast.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Fight } from "../types.js" */

/**
 * @param {Board} board
 * @param {Fight} fight
 * @param {{chosen: boolean, later?: boolean, choose: () => void}} how
 * @param {Content[]} controls
 */
export function fightCard(board, fight, { chosen, later, choose }, ...controls) {
  const { kind, space, attackers, defenders, landing } = fight;
  const name = KINDS[kind] ?? capitalised(kind);
  const atSea = board.pictures.forces({ [board.view.power]: landing });
  const onclick = () => {
    choose();
    board.draw();
    board.map.reveal([space]);
  };
  return h(
    "section.card.fight",
    { "data-key": `${kind} ${space}`, "aria-label": `${name}: ${space}`, "data-next": chosen },
    h(
      "button.fight-name",
      { onclick, ...board.pointsAt(space) },
      h("b", {}, space),
      h("small", {}, later ? `${name}, later` : name),
    ),
    h(
      "div.versus",
      {},
      h("div.pieces", {}, board.pictures.forces(attackers), atSea),
      h("small", {}, "vs"),
      h("div.pieces", {}, board.pictures.forces(defenders)),
    ),
    forecastView(board, kind, space),
    ...controls,
  );
}
