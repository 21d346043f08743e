/** Research: say what to roll for and pay for dice or tokens, or pass. */

import { h } from "../dom.js";
import { advancesRecap, statusRecap } from "../house/ledger.js";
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

  /** Where chance picks the advance from one chart, there is only a number of dice to choose. */
  get #isPlain() {
    const { what, targets, advances } = this.prompt;
    return what === "die" && targets.length === 1 && !advances.includes(targets[0].label);
  }

  get title() {
    const { power, forms } = this.view;
    const declares = forms.length > 0 && forms.every(({ prefix }) => prefix.startsWith("Declare"));
    return declares && !this.prompt.targets.length ? `${power}: declarations` : super.title;
  }

  follow() {
    this.#target = this.#isPlain ? this.prompt.targets[0] : null;
    this.#count = this.#isPlain || this.prompt.tokens ? 0 : 1;
  }

  /** @returns {Sheet} */
  sheet() {
    const { what, die_cost, tokens, chart, advances, targets } = this.prompt;
    const open = this.view.technologies.filter(({ name }) => advances.includes(name));
    const byLot = open.filter(({ name }) => !targets.some(({ label }) => label === name));
    const price = `${die_cost} IPCs a ${what}`;
    const options = targets.map((target) => this.#option(target, open));
    return {
      key: "research",
      body: [
        recap(this.board),
        statusRecap(this.view),
        this.actions(),
        advancesRecap(this.board),
        tokens > 0 && hint(`You hold ${this.#counted(tokens)}, for chart ${chart}.`),
        targets.length > 0 && [
          hint(`${this.#isPlain ? "Research costs" : "Choose what to roll for, at"} ${price}.`),
          !this.#isPlain && h(byLot.length ? "div.segments" : "div.options", {}, options),
          ...this.#charts(byLot),
        ],
        this.orders(),
      ],
      foot: this.#target ? this.#roll(this.#target) : this.#pass(),
    };
  }

  cancel() {
    this.follow();
  }

  #pass() {
    const { tokens } = this.prompt;
    const idle = this.prompt.targets.length ? "Skip research" : "Go on to purchases";
    const label = tokens ? `Roll for the ${this.#counted(tokens)} in hand` : idle;
    return this.endPhase(label);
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
    const { what, die_cost, most_dice, tokens } = this.prompt;
    const value = Math.min(this.#count, most_dice);
    const chance = Math.round(100 * (1 - (5 / 6) ** (value + tokens)));
    const range = { value, least: tokens || this.#isPlain ? 0 : 1, most: most_dice };
    const set = this.edit((/** @type {number} */ count) => (this.#count = count));
    const send = () => this.board.send(`${orders.replace("{n}", String(value))}\nEnd phase`);
    const note = `${chance}% chance${tokens ? `, with ${tokens} in hand` : ""}`;
    const name = what === "die" ? "Dice" : "New tokens";
    const rows = h(
      "ul.rows",
      {},
      row(null, this.#isPlain ? name : titled(label), note, stepper(name, range, set)),
    );
    if (!value && !tokens) return [rows, ...this.#pass()];
    const cancel = this.edit(() => this.cancel());
    return [
      rows,
      button("Cancel", cancel),
      primary(`Roll ${this.#counted(value + tokens)} for ${value * die_cost} IPCs`, send),
    ];
  }

  /** @param {number} count */
  #counted(count) {
    const { what } = this.prompt;
    return counted(count, what, what === "die" ? "dice" : undefined);
  }
}
