/** The shop. Nothing is sent until the player buys the whole cart. */

import { h } from "../dom.js";
import { hint, noticeList, row, section, stepper } from "../parts/controls.js";
import { isResearch, researchCard } from "../parts/dice.js";
import { recap } from "../parts/recap.js";
import { armyText, counted, sum } from "../words.js";
import { NO_LIMIT } from "./placing.js";
import { Scene } from "./scene.js";

/** @import { Sheet } from "../panel.js" */
/** @import { Army, DamagedFactory, Notice, Prompts, UnitType } from "../types.js" */

/** @extends {Scene<Prompts["purchase"]>} */
export class PurchaseScene extends Scene {
  /** @type {Army} */
  #cart = {};
  /** @type {Record<string, number>} Points, by territory. */
  #repairs = {};

  get #cost() {
    return this.#costOf(this.#cart);
  }

  /** With the repairs, and less what it saves. @param {Army} cart */
  #costOf(cart) {
    const { repairs, savings } = this.prompt;
    const units = this.view.units.map(({ kind, cost }) => cost * (cart[kind] ?? 0));
    const saved = savings.filter(({ on }) => earns(cart, on)).map(({ cash }) => -cash);
    return sum([...units, ...saved, ...repairs.map((one) => one.costs[this.#points(one)])]);
  }

  /** @param {string} kind */
  #most(kind) {
    const { cash, most: limits, savings } = this.prompt;
    const price = this.board.pictures.typeOf(kind)?.cost || 1;
    const means = cash + sum(savings.map((saving) => saving.cash));
    let most = Math.min(Math.floor(means / price), limits[kind] ?? Infinity);
    while (most > 0 && this.#costOf({ ...this.#cart, [kind]: most }) > cash) most -= 1;
    return most;
  }

  /** What the factories can build once they are repaired. */
  get #output() {
    const { output, repairs } = this.prompt;
    return output + sum(repairs.map((one) => one.outputs[this.#points(one)] - one.outputs[0]));
  }

  get #reserve() {
    return this.view.powers.find(({ name }) => name === this.view.power)?.reserve ?? {};
  }

  /** How many units the factories would have to build. A factory is the unit that cannot move. */
  get #load() {
    const built = this.view.units.filter(({ move }) => move > 0);
    return sum(built.map(({ kind }) => (this.#cart[kind] ?? 0) + (this.#reserve[kind] ?? 0)));
  }

  follow() {
    const overdrawn = Object.keys(this.#cart).some((kind) => this.#cart[kind] > this.#most(kind));
    if (overdrawn || this.#cost > this.prompt.cash) [this.#cart, this.#repairs] = [{}, {}];
  }

  /** @returns {Sheet} */
  sheet() {
    const { board, view, prompt } = this;
    const count = sum(Object.values(this.#cart));
    const waiting = board.pictures.forces({ [view.power]: this.#reserve });
    const warnings = this.#warnings();
    const factories = prompt.repairs.map((factory) => this.#repair(factory));
    const repairs = prompt.repairs
      .filter((factory) => this.#points(factory))
      .map((factory) => factory.orders.replace("{n}", String(this.#points(factory))));
    const goods = [count && counted(count, "unit"), repairs.length && "repairs"].filter(Boolean);
    const nothing = waiting.length ? "Buy no more" : "Buy nothing";
    const label = `Buy ${goods.join(" and ")} for ${counted(this.#cost, "IPC")}`;
    return {
      key: "purchase",
      size: "tall",
      body: [
        recap(board),
        this.#research(),
        this.actions(),
        factories.length > 0 && section("Repairs", h("ul.rows", {}, factories)),
        prompt.savings.map((saving) => this.#saving(saving)),
        prompt.closed ? hint(prompt.closed) : this.#shop(),
        waiting.length > 0 && section("Waiting to be placed", h("div.pieces", {}, waiting)),
        this.orders(),
      ],
      foot: [
        noticeList(warnings, "warning", (space) => this.visit(space)),
        h(
          "div.tallies",
          {},
          h("p.tally", {}, h("b", {}, prompt.cash - this.#cost), ` of ${prompt.cash} IPCs left`),
          h(
            "p.tally",
            {},
            h("b", {}, this.#load),
            prompt.output < NO_LIMIT && ` of ${this.#output}`,
            " to place",
          ),
        ),
        this.endPhase(goods.length ? label : nothing, {
          before: [...repairs, armyText(this.#cart)].join("\n"),
          warnings: [...view.warnings, ...warnings],
        }),
      ],
    };
  }

  #shop() {
    const goods = this.view.units.filter(({ for_sale }) => for_sale);
    return h(
      "ul.rows.shop",
      {},
      goods.map((type) => this.#shelf(type)),
    );
  }

  /** @param {UnitType} type */
  #shelf({ kind, cost, attack, defence, move }) {
    const { pictures } = this.board;
    const name = pictures.nameOf(kind);
    const value = this.#cart[kind] ?? 0;
    const most = this.#most(kind);
    const limit = this.prompt.most[kind];
    const values = [attack && `Att ${attack}`, defence && `Def ${defence}`, move && `Move ${move}`];
    values.push(limit && `at most ${limit}`);
    return row(
      pictures.unit(this.view.power, kind),
      name,
      values.filter(Boolean).join(" · "),
      h("span.price", { title: `${cost} IPCs each` }, cost),
      stepper(
        name,
        { value, most },
        this.edit((count) => (this.#cart[kind] = count)),
      ),
    );
  }

  /** @param {Prompts["purchase"]["savings"][number]} saving */
  #saving({ cash, on }) {
    const ways = Object.entries(on).map(([kind, count]) => `${count} ${kind}`);
    const saved = counted(cash, "IPC");
    return hint(
      earns(this.#cart, on) ? `✓ ${saved} saved.` : `Buy ${ways.join(" or ")} to save ${saved}.`,
    );
  }

  /** @param {DamagedFactory} factory */
  #points({ space, costs }) {
    return Math.min(this.#repairs[space] ?? 0, costs.length - 1);
  }

  /** @param {DamagedFactory} factory */
  #repair(factory) {
    const { space, costs, outputs } = factory;
    const value = this.#points(factory);
    const means = this.prompt.cash - this.#cost + costs[value];
    const most = costs.findLastIndex((cost) => cost <= means);
    const set = this.edit((/** @type {number} */ points) => (this.#repairs[space] = points));
    return row(
      null,
      space,
      `${costs.length - 1 - value} damage · builds ${outputs[value]}`,
      stepper(`Repair ${space}`, { value, most }, set),
    );
  }

  /** @returns {Notice[]} */
  #warnings() {
    const { placeable } = this.prompt;
    const output = this.#output;
    const homeless = Object.keys(this.#cart).filter((k) => this.#cart[k] && !placeable.includes(k));
    const texts = homeless.map(
      (kind) => `${this.board.pictures.nameOf(kind)}: nowhere to place it.`,
    );
    if (this.#load > output) {
      texts.push(`That is ${this.#load - output} more than your factories can build this turn.`);
    }
    return texts.map((text) => ({ text, space: null }));
  }

  /** This turn's research dice. */
  #research() {
    const events = this.board.game.entries.flatMap((entry) => entry.events);
    const turn = events.slice(events.findLastIndex(({ event }) => event === "TurnBegan") + 1);
    return turn.filter(isResearch).map((event) => researchCard(this.view, event));
  }
}

/** Whether a cart has enough of any one of these kinds. @param {Army} cart @param {Army} on */
function earns(cart, on) {
  return Object.entries(on).some(([kind, count]) => (cart[kind] ?? 0) >= count);
}
