/** Standing orders: secret answers that the referee gives for a defender who is away. */

import { h } from "../dom.js";
import { choiceButtons, hint, iconButton, primary, section } from "../parts/controls.js";
import { LossOrder } from "../parts/loss-order.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Choice } from "../types.js" */

const EVERYWHERE = { label: "Ask me in every battle", orders: "Contact me for OOL", space: null };

export class StandingTab {
  #space = "";
  /** @type {{prefix: string, order: LossOrder | null, choices: Choice[]} | null} */
  #draft = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} space */
  async choose(space) {
    const board = this.#board;
    this.#space = this.#held().includes(space) ? space : "";
    this.#draft = null;
    board.inspected = this.#space || null;
    board.draw();
    const offered = this.#space ? await board.game.standingChoices(space) : null;
    if (!offered || this.#space !== space) return;
    const { prefix, units, choices } = offered;
    this.#draft = { prefix, order: units.length ? new LossOrder(board, units) : null, choices };
    board.draw();
  }

  /** @returns {Sheet} */
  sheet() {
    const board = this.#board;
    const { prefix, order, choices = this.#space ? [] : [EVERYWHERE] } = this.#draft ?? {};
    const given = board.view.standing.map(({ text, cancel, space }) =>
      h(
        "li",
        { "data-key": text, ...board.pointsAt(space) },
        h("span", {}, text),
        iconButton(cancel, "close", () => board.send(cancel)),
      ),
    );
    return {
      key: "standing",
      size: "tall",
      body: [
        hint("The referee follows these when you are attacked. Only you see them."),
        given.length > 0 && section("In force", h("ul.given", {}, given)),
        section("New order", this.#chooser(), order?.draw(), choiceButtons(board, choices)),
      ],
      foot: order && primary("Keep this order of losses", () => board.send(prefix + order.text)),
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
      this.#held().map((name) => h("option", { selected: name === this.#space }, name)),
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
