/** An order of losses that can be rearranged with buttons: by mouse, finger or keyboard. */

import { h } from "../dom.js";
import { iconButton, row } from "./controls.js";

/** @import { Board } from "../board.js" */
/** @import { Mention } from "../types.js" */

export class LossOrder {
  /** @type {(Mention & {count: number, key: number})[]} Like units that are lost one after another. */
  #runs = [];
  #board;

  /** @param {Board} board @param {Mention[]} units One for each unit. */
  constructor(board, units) {
    this.#board = board;
    for (const unit of units) {
      const last = this.#runs.at(-1);
      if (last && alike(last, unit)) last.count += 1;
      else this.#runs.push({ ...unit, count: 1, key: this.#runs.length });
    }
  }

  /** A kind's last mention stands for all the rest of it, so it needs no count. */
  get text() {
    const mentions = this.#runs.map((run) => {
      const isLast = this.#runs.findLast((other) => alike(other, run)) === run;
      return [run.power, !isLast && run.count, run.kind].filter(Boolean).join(" ");
    });
    return mentions.join(", ");
  }

  draw() {
    const { pictures, view } = this.#board;
    const owner = view.seats.includes(view.power) ? view.power : view.seats[0];
    const runs = this.#runs;
    const mixed = new Set(runs.map(({ power }) => power)).size > 1;
    const rows = runs.map(({ kind, power = "", count, key }, index) => {
      const name = pictures.nameOf(kind);
      const label = `${power} ${name}`.trim();
      const split = { onclick: () => this.#split(index), "aria-label": `Split: ${label}` };
      const line = row(
        pictures.counter({ power: power || owner, kind, count }),
        name,
        mixed && power,
        count > 1 && h("button.link", split, "Split"),
        iconButton(`Sooner: ${label}`, "up", () => this.#swap(index - 1), index === 0),
        iconButton(`Later: ${label}`, "down", () => this.#swap(index), index === runs.length - 1),
      );
      line.dataset.key = String(key);
      return line;
    });
    return h("ol.rows.numbered", { "aria-label": "Order of losses" }, rows);
  }

  /** @param {number} index */
  #swap(index) {
    this.#runs.splice(index, 2, this.#runs[index + 1], this.#runs[index]);
    this.#board.draw();
  }

  /** Sets one unit apart, or adds it to those already set apart below. @param {number} index */
  #split(index) {
    const [run, next] = this.#runs.slice(index);
    run.count -= 1;
    if (next && alike(next, run)) next.count += 1;
    else this.#runs.splice(index + 1, 0, { ...run, count: 1, key: this.#runs.length });
    this.#board.draw();
  }
}

/** @param {Mention} a @param {Mention} b */
function alike(a, b) {
  return a.kind === b.kind && a.power === b.power;
}
