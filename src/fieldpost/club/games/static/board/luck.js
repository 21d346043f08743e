/** How the dice of each battle fell. It is fetched when something is about to show it. */

/** @import { Board } from "./board.js" */
/** @import { Report } from "./reports.js" */
/** @import { Luck as Told } from "./types.js" */

export class Luck {
  /** @type {Map<number, Told>} By the entry in which it ended. */
  #told = new Map();
  /** The entries that have been asked about: after the first, up to the second. */
  #covered = [Infinity, 0];
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {Report} report */
  of({ over, kind, latest }) {
    if (!over || kind === "gunfire" || latest === Infinity) return undefined;
    const [after, upTo] = this.#covered;
    if (latest <= after) this.#fetch((this.#board.game.entries[0].number ?? 1) - 1);
    else if (latest > upTo) this.#fetch(upTo);
    return this.#told.get(latest);
  }

  /** @param {number} after */
  async #fetch(after) {
    const { game } = this.#board;
    this.#covered = [Math.min(after, this.#covered[0]), game.state.last_entry];
    for (const told of await game.luck(after)) this.#told.set(told.entry, told);
    this.#board.draw();
  }
}
