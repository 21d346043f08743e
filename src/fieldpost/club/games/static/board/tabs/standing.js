/** Standing orders: answers that the referee gives for a defender who is away. */

import { h } from "../dom.js";
import { hint, primary, section, select } from "../parts/controls.js";
import { EVERYWHERE, StandingOrders } from "../parts/standing-orders.js";
import { isHeld } from "../position.js";
import { inOrder } from "../words.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */

export class StandingTab {
  #board;
  #orders;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#orders = new StandingOrders(board);
  }

  /** @param {string} space */
  choose(space) {
    this.#orders.choose(this.#held().includes(space) ? space : EVERYWHERE);
    this.#board.inspected = this.#orders.space || null;
    this.#board.draw();
  }

  /** @returns {Sheet} */
  sheet() {
    const orders = this.#orders;
    if (orders.space === null) orders.choose(EVERYWHERE);
    const losses = orders.losses();
    return {
      key: "standing",
      size: "tall",
      body: [
        hint(
          "The referee follows these when you are attacked, so nobody waits for you. ",
          h("a", { href: "/standing-orders/", target: "_blank" }, "Set them for all your games"),
        ),
        orders.inForce(),
        this.#othersOrders(),
        section("New order", this.#chooser(), orders.terms.draw()),
        this.#board.forms.drawStanding(orders.space ?? EVERYWHERE),
        orders.others(),
        losses && section("Order of losses", losses),
      ],
      foot: orders.keepLosses(primary),
    };
  }

  #othersOrders() {
    const board = this.#board;
    const { public_orders: open, seats } = board.view;
    const lines = open
      .filter(({ text }) => !text.split(":")[0].split(", ").every((power) => seats.includes(power)))
      .map(({ text, space }) => h("li", { "data-key": text, ...board.pointsAt(space) }, text));
    return lines.length > 0 && section("Open orders of others", h("ul.given", {}, lines));
  }

  #chooser() {
    const spaces = Object.fromEntries(this.#held().map((name) => [name, name]));
    const options = { [EVERYWHERE]: "Everywhere (or click a space)", ...spaces };
    return select("Space", options, this.#orders.space ?? EVERYWHERE, (space) => {
      this.choose(space);
      if (space) this.#board.map.reveal([space]);
    });
  }

  /** The spaces in which the viewer has units, or which they own. */
  #held() {
    const { spaces, seats } = this.#board.view;
    return inOrder(Object.keys(spaces)).filter((name) => isHeld(spaces[name], seats));
  }
}
