/** Standing orders: secret answers that the referee gives for a defender who is away. */

import { h } from "../dom.js";
import { choiceButtons, hint, primary, section } from "../parts/controls.js";
import { StandingOrders } from "../parts/standing-orders.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */

const EVERYWHERE = { label: "Ask me in every battle", orders: "Contact me for OOL", space: null };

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
    this.#orders.choose(this.#held().includes(space) ? space : "");
    this.#board.inspected = this.#orders.space || null;
    this.#board.draw();
  }

  /** @returns {Sheet} */
  sheet() {
    const orders = this.#orders;
    const choices = orders.space ? orders.others() : choiceButtons(this.#board, [EVERYWHERE]);
    return {
      key: "standing",
      size: "tall",
      body: [
        hint("The referee follows these when you are attacked. Only you see them."),
        orders.inForce(),
        section("New order", this.#chooser(), orders.losses(), choices),
      ],
      foot: orders.keepLosses(primary),
    };
  }

  #chooser() {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target: { value } }) => {
      this.choose(value);
      if (value) this.#board.map.reveal([value]);
    };
    return h(
      "select",
      { "aria-label": "Space", onchange },
      h("option", { value: "" }, "Choose a space, here or on the map"),
      this.#held().map((name) => h("option", { selected: name === this.#orders.space }, name)),
    );
  }

  /** The spaces in which the viewer has units. */
  #held() {
    const { spaces, seats } = this.#board.view;
    return Object.keys(spaces)
      .filter((name) => spaces[name].stacks?.some(({ power }) => seats.includes(power)))
      .sort(new Intl.Collator("en", { numeric: true }).compare);
  }
}
