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
    const { game, venue } = this.#board;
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
        !venue && this.#ways(),
        turns.length ? turns : hint("Nothing has happened yet."),
        game.hasOlderEntries && button("Earlier turns", () => game.fetchOlderEntries()),
      ],
    };
  }

  #ways() {
    const { game, view } = this.#board;
    const plays = view.seats.length + game.state.partners.length > 0 && !view.over;
    return h(
      "div.choices",
      {},
      h("a.button", { href: `${game.address}history/` }, "Step through the game"),
      h("a.button", { href: `${game.address}charts/` }, "Charts"),
      !view.winner && sandboxButton(this.#board, "now"),
      plays && h("a.button", { href: `${game.address}plans/` }, "Your plans"),
    );
  }
}

/** Only a member has sandboxes. @param {Board} board @param {string} position */
export function sandboxButton({ root }, position) {
  const { sandbox, token } = root.dataset;
  if (!sandbox) return null;
  return h(
    "form",
    { method: "post", action: sandbox },
    h("input", { type: "hidden", name: "csrfmiddlewaretoken", value: token }),
    h("input", { type: "hidden", name: "at", value: position }),
    h("button.button", {}, "Try moves in a sandbox"),
  );
}
