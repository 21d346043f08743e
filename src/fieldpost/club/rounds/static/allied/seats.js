/** Players and pieces as the panel shows them. */

import { h } from "../board/dom.js";
import { coloursOf, markOf } from "../board/map/counter.js";
import { svg } from "../board/map/svg.js";

/** @import { Layout } from "../board/map/types.js" */
/** @import { Page } from "./page.js" */

export class Seats {
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** Everyone else who is still in the game, as the options of a list. */
  get rivals() {
    const { holders, seat } = this.#page.state;
    const others = holders.filter((holder) => holder.playing && holder.seat !== seat);
    return Object.fromEntries(others.map((holder) => [holder.seat, this.name(holder.seat)]));
  }

  /** @param {string} seat */
  member(seat) {
    return this.#page.state.holders.find((holder) => holder.seat === seat)?.member ?? null;
  }

  /** Such as "Red (demo)". @param {string} seat */
  name(seat) {
    const member = this.member(seat);
    // The computer's level stands in brackets itself.
    return member ? `${seat} (${member.replace(/ \((.*)\)/, ", $1")})` : seat;
  }

  /** @param {string} seat */
  mark(seat) {
    const attributes = { class: "mark", viewBox: "-12 -12 24 24", "aria-hidden": "true" };
    return svg("svg", attributes, ...roundel(seat, this.#page.chart.layout));
  }

  /** A sentence with each seat in its colour. @param {string} text */
  coloured(text) {
    const seats = this.#page.state.holders.map(({ seat }) => seat).join("|");
    return text.split(new RegExp(`\\b(${seats})\\b(?! Worker)`)).map((part, index) => {
      if (index % 2 === 0) return part;
      const style = `--seat: ${coloursOf(part, this.#page.chart.layout).lands[0]}`;
      return h("b.seat", { style, title: this.member(part) }, part);
    });
  }
}

/** A seat's initial on its colour, 24 wide around the origin. @param {string} seat @param {Layout} layout */
export function roundel(seat, layout) {
  const { counter, bright } = coloursOf(seat, layout);
  return [
    svg("circle", { r: 11.3, fill: counter, stroke: bright }),
    svg("use", { href: markOf(seat, layout), x: -6, y: -6, width: 12, height: 12, color: "#fff" }),
  ];
}

/** A piece's silhouette, beside its name. @param {string} thing */
export function figure(thing) {
  const use = svg("use", { href: `#unit-${thing.replace("manned ", "")}`, width: 40, height: 24 });
  return svg("svg", { class: "figure", viewBox: "0 0 40 24", "aria-hidden": "true" }, use);
}
