/** Research: say what to roll for and pay for dice or tokens, or pass. */

import { h } from "../dom.js";
import { button, hint, primary, row, stepper } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { recap } from "../parts/recap.js";
import { counted, titled } from "../words.js";
import { Scene } from "./scene.js";

/** @import { Sheet } from "../panel.js" */
/** @import { Choice, Prompts, Technology } from "../types.js" */

/** @extends {Scene<Prompts["research"]>} */
export class ResearchScene extends Scene {
  /** @type {Choice | null} */
  #target = null;
  #count = 1;

  follow() {
    this.#target = null;
  }

  /** @returns {Sheet} */
  sheet() {
    const { what, die_cost, tokens, advances, targets } = this.prompt;
    const open = this.view.technologies.filter(({ name }) => advances.includes(name));
    const byLot = open.filter(({ name }) => !targets.some(({ label }) => label === name));
    const pass = tokens ? `Roll for the ${this.#counted(tokens)} in hand` : "Skip research";
    return {
      key: "research",
      body: [
        recap(this.board),
        targets.length > 0 && [
          hint(`Choose what to roll for, at ${die_cost} IPCs a ${what}, or go on.`),
          h(
            "div.options",
            {},
            targets.map((target) => this.#option(target, open)),
          ),
          ...this.#charts(byLot),
        ],
        this.actions(),
        this.orders(),
      ],
      foot: this.#target ? this.#roll(this.#target) : this.endPhase(pass),
    };
  }

  cancel() {
    this.#target = null;
  }

  /** @param {Choice} target @param {Technology[]} open */
  #option(target, open) {
    const advance = open.find(({ name }) => name === target.label);
    const chosen = target === this.#target;
    const onclick = this.edit(() => (this.#target = chosen ? null : target));
    return h(
      "button.option",
      { "aria-pressed": chosen, onclick },
      advance && die(advance.number),
      h("span.row-name", {}, h("b", {}, titled(target.label)), h("small", {}, advance?.effect)),
    );
  }

  /** What a breakthrough may bring, where the player cannot name it. @param {Technology[]} advances */
  #charts(advances) {
    const charts = new Set(this.view.technologies.map(({ chart }) => chart));
    return [...new Set(advances.map(({ chart }) => chart))].map((chart) => {
      const rows = advances
        .filter((advance) => advance.chart === chart)
        .map(({ name, number, effect }) => row(die(number), titled(name), effect));
      const heading = charts.size > 1 ? `Chart ${chart}` : "Advances";
      return h("section", {}, h("h3", {}, heading), h("ul.rows", {}, rows));
    });
  }

  /** @param {Choice} target */
  #roll({ label, orders }) {
    const { die_cost, most_dice, tokens } = this.prompt;
    const value = Math.min(this.#count, most_dice);
    const chance = Math.round(100 * (1 - (5 / 6) ** (value + tokens)));
    const range = { value, least: tokens ? 0 : 1, most: most_dice };
    const set = this.edit((/** @type {number} */ count) => (this.#count = count));
    const send = () => this.board.send(`${orders.replace("{n}", String(value))}\nEnd phase`);
    const note = `${chance}% chance${tokens ? `, with ${tokens} in hand` : ""}`;
    return [
      h("ul.rows", {}, row(null, titled(label), note, stepper("Dice", range, set))),
      button(
        "Cancel",
        this.edit(() => this.cancel()),
      ),
      primary(`Roll ${this.#counted(value + tokens)} for ${value * die_cost} IPCs`, send),
    ];
  }

  /** @param {number} count */
  #counted(count) {
    const { what } = this.prompt;
    return counted(count, what, what === "die" ? "dice" : undefined);
  }
}
