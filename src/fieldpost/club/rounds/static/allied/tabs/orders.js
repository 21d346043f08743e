/** The Orders tab: the open field or the viewer's fields, the list of orders, and gifts. */

import { h } from "../../board/dom.js";
import { button, hint, section, select, stepper } from "../../board/parts/controls.js";
import { trading } from "../lines.js";
import { budgetFoot } from "./budget.js";
import { fieldCard } from "./field.js";
import { ending, openSeats } from "./game.js";
import { OrderList } from "./order-list.js";

/** @import { Page } from "../page.js" */
/** @import { Sheet } from "../types.js" */

const MOST_GIVEN = 99;

export class OrdersTab {
  #gift = { amount: 1, resource: "I", to: "" };
  #page;
  #list;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#list = new OrderList(page);
  }

  /** @returns {Sheet} */
  sheet() {
    const page = this.#page;
    const { state, field } = page;
    const key = `orders ${field}`;
    if (!state.draft) {
      const why = state.seat
        ? "You are out of the game, and can watch to its end."
        : "Orders are secret until the round is evaluated.";
      const watching = state.ending
        ? ending(page)
        : [openSeats(page), hint(`${why} Pick a field to look into it.`)];
      return { key, body: field ? fieldCard(page, field) : [watching, this.#fields()] };
    }
    const body = field
      ? [fieldCard(page, field), this.#list.draw()]
      : [this.#aside(), this.#guide(), this.#fields(), this.#list.draw(), this.#gifts()];
    return { key, body, foot: budgetFoot(page) };
  }

  #guide() {
    const { state, draft } = this.#page;
    if (state.round) {
      return (
        !draft.text &&
        hint("Pick your units on the map, then their target. Pick a province to build in it.")
      );
    }
    return hint(
      "Open each province, and fill its cities: farmers feed your units, workers earn industry, " +
        "and both are free. Then spend your industry and choose a capital.",
      !draft.text && " With no orders at all, you get a plain set-up.",
    );
  }

  #aside() {
    const { draft } = this.#page;
    if (!draft.aside) return null;
    return h(
      "section.card",
      { "data-key": "aside" },
      h("p.notice.warning", {}, draft.aside.why),
      h("pre.script", {}, draft.aside.text),
      h(
        "div.choices",
        {},
        button("Add them to my orders", () => draft.settleAside(true)),
        button("Forget them", () => draft.settleAside(false)),
      ),
    );
  }

  /** The way to every field for the keyboard, and to those that are out of view. */
  #fields() {
    const page = this.#page;
    const { view, state, draft, chart } = page;
    /** @param {string} code */
    const place = (code) => {
      const isOrdered = draft.verdicts.some(({ mark }) => mark?.field === code);
      const attributes = { "data-key": code, title: chart.nameOf(code), "data-ordered": isOrdered };
      return h("button.place", { ...attributes, onclick: () => page.open(code) }, code);
    };
    const codes = Object.keys(view.fields);
    const own = codes.filter((code) => state.seat && view.fields[code].owner === state.seat);
    const others = codes.filter((code) => !own.includes(code));
    return h(
      "div.fields",
      {},
      h("div.places", { role: "group", "aria-label": "Your fields" }, own.map(place)),
      h(
        "details.recap",
        {},
        h("summary", {}, own.length ? "Other fields" : "Fields"),
        h("div.places", {}, others.map(place)),
      ),
    );
  }

  #gifts() {
    const page = this.#page;
    const { rivals } = page.seats;
    const { amount, resource } = this.#gift;
    const to = this.#gift.to in rivals ? this.#gift.to : Object.keys(rivals)[0];
    /** @param {object} change */
    const set = (change) => {
      Object.assign(this.#gift, change);
      page.draw();
    };
    const form = h(
      "div.gift",
      {},
      stepper("Amount", { value: amount, least: 1, most: MOST_GIVEN }, (amount) => set({ amount })),
      select("Resource", { I: "industry", N: "nutrition" }, resource, (resource) =>
        set({ resource }),
      ),
      h("span", {}, "to"),
      select("Receiver", rivals, to, (to) => set({ to })),
      button("Give", () => page.give(trading(amount, resource, to))),
    );
    return page.state.round > 0 && section("Trade", form);
  }
}
