/** The game so far, turn by turn, the latest first. */

import { h } from "../dom.js";
import { button, hint } from "../parts/controls.js";
import { log } from "../parts/log.js";
import { itemsOf } from "../reports.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */

const OPEN_TURNS = 2;

export class HistoryTab {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @returns {Sheet} */
  sheet() {
    const { game } = this.#board;
    const items = itemsOf(game.entries);
    const chapters = [...new Set(items.map(({ chapter }) => chapter))].reverse();
    const turns = chapters.map((chapter, index) =>
      h(
        "details.chapter",
        { "data-key": chapter, open: index < OPEN_TURNS },
        h("summary", {}, chapter),
        log(
          this.#board,
          items.filter((item) => item.chapter === chapter),
        ),
      ),
    );
    return {
      key: "history",
      size: "tall",
      body: [
        turns.length ? turns : hint("Nothing has happened yet."),
        game.hasOlderEntries && button("Earlier turns", () => game.fetchOlderEntries()),
      ],
    };
  }
}
