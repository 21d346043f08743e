/** Units and powers as the panels show them. */

import { h } from "../dom.js";
import { coloursOf, markOf } from "../map/counter.js";
import { drawCounter } from "../map/index.js";
import { svg } from "../map/svg.js";
import { capitalised } from "../words.js";

/** @import { Board } from "../board.js" */
/** @import { Stack as Counter } from "../map/types.js" */
/** @import { Forces } from "../types.js" */

export class Pictures {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} kind */
  typeOf(kind) {
    return this.#board.view.units.find((type) => type.kind === kind);
  }

  /** @param {string} kind */
  nameOf(kind) {
    return capitalised(this.typeOf(kind)?.name ?? kind);
  }

  /** @param {Omit<Counter, "key">} stack */
  counter(stack) {
    return drawCounter(stack, this.#board.map.layout);
  }

  /** Beside its name, so hidden from screen readers. @param {string} power @param {string} kind */
  unit(power, kind, count = 1) {
    const picture = this.counter({ power, kind, count });
    picture.ariaHidden = "true";
    return picture;
  }

  /** @param {Forces} forces @param {Forces} [damaged] Those of them to draw apart, in flames. */
  forces(forces, damaged = {}) {
    const stacks = Object.entries(forces).flatMap(([power, army]) =>
      Object.entries(army).flatMap(([kind, count]) => {
        const burning = Math.min(count, damaged[power]?.[kind] ?? 0);
        return [
          { power, kind, count: count - burning },
          { power, kind, count: burning, damaged: true },
        ];
      }),
    );
    return stacks
      .filter(({ count }) => count)
      .map((stack) => {
        const title = `${stack.power} ${this.nameOf(stack.kind)}`;
        return h("span.piece", { title }, this.counter(stack));
      });
  }

  /** A power's roundel. @param {string} power */
  mark(power) {
    const { layout } = this.#board.map;
    const { counter, bright } = coloursOf(power, layout);
    return svg(
      "svg",
      { class: "mark", viewBox: "0 0 24 24", "aria-hidden": "true" },
      svg("circle", { cx: 12, cy: 12, r: 11.3, fill: counter, stroke: bright }),
      svg("use", { href: markOf(power, layout), x: 5, y: 5, width: 14, height: 14, color: bright }),
    );
  }
}
