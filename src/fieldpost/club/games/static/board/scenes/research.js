/** Research: name an advance and pay for dice, or pass. */

import { h } from "../dom.js";
import { button, hint, primary, row, stepper } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { recap } from "../parts/recap.js";
import { counted, titled } from "../words.js";
import { Scene } from "./scene.js";

/** @import { Sheet } from "../panel.js" */
/** @import { Prompts } from "../types.js" */

/** @extends {Scene<Prompts["research"]>} */
export class ResearchScene extends Scene {
  /** @type {string | null} */
  #advance = null;
  #dice = 1;

  follow() {
    this.#advance = null;
  }

  /** @returns {Sheet} */
  sheet() {
    const { die_cost, advances } = this.prompt;
    const open = this.view.technologies.filter(({ name }) => advances.includes(name));
    const options = open.map(({ name, number, effect }) =>
      h(
        "button.option",
        {
          "aria-pressed": name === this.#advance,
          onclick: this.edit(() => (this.#advance = name === this.#advance ? null : name)),
        },
        die(number),
        h("span.row-name", {}, h("b", {}, titled(name)), h("small", {}, effect)),
      ),
    );
    return {
      key: "research",
      body: [
        recap(this.board),
        open.length > 0 &&
          hint(`Choose an advance to roll for, at ${die_cost} IPCs a die, or go on.`),
        h("div.options", {}, options),
        this.actions(),
        this.orders(),
      ],
      foot: this.#advance ? this.#roll(this.#advance) : this.endPhase("Skip research"),
    };
  }

  /** @param {string} advance */
  #roll(advance) {
    const { die_cost, most_dice } = this.prompt;
    const dice = counted(this.#dice, "die", "dice");
    const chance = Math.round(100 * (1 - (5 / 6) ** this.#dice));
    const range = { value: this.#dice, least: 1, most: most_dice };
    const count = stepper(
      "Dice",
      range,
      this.edit((value) => (this.#dice = value)),
    );
    const send = () => this.board.send(`${dice} for ${advance}\nEnd phase`);
    return [
      h("ul.rows", {}, row(null, titled(advance), `${chance}% chance`, count)),
      button(
        "Cancel",
        this.edit(() => this.cancel()),
      ),
      primary(`Roll ${dice} for ${this.#dice * die_cost} IPCs`, send),
    ];
  }

  cancel() {
    this.#advance = null;
  }
}
