/** Waiting for the other player, watching as a spectator, or looking at a finished game. */

import { h } from "../dom.js";
import { hint } from "../parts/controls.js";
import { log } from "../parts/log.js";
import { itemsOf } from "../reports.js";
import { Scene } from "./scene.js";

/** @import { Sheet } from "../panel.js" */

export class WatchScene extends Scene {
  get title() {
    const { winner, phase } = this.view;
    if (winner) return `The ${winner} have won`;
    return phase === "bid" ? this.board.game.state.status : super.title;
  }

  /** @returns {Sheet} */
  sheet() {
    const items = itemsOf(this.board.game.entries);
    const chapter = items.at(-1)?.chapter;
    const latest = items.filter((item) => item.chapter === chapter).reverse();
    return {
      key: "watch",
      body: [
        this.view.winner ? this.#verdict() : hint(this.#advice()),
        this.orders(),
        chapter &&
          h("section", {}, h("h3", {}, `${chapter}, latest first`), log(this.board, latest)),
      ],
    };
  }

  #advice() {
    return this.view.seats.length
      ? "Moves appear here as they are made. Meanwhile, standing orders can answer for you in battles."
      : "You are watching. Moves appear as they are made; click a space to see what is in it.";
  }

  #verdict() {
    const { game } = this.board;
    const winners = this.view.powers.filter(({ side }) => side === this.view.winner);
    const names = new Set(winners.map(({ name }) => game.state.players[name]));
    return h(
      "div.card.verdict",
      {},
      h("span.stamp.good", {}, "Victory"),
      h("h3", {}, [...names].join(" and ")),
      h("p", {}, game.entries.flatMap(({ report }) => report).at(-1)),
      h("a.button", { href: `${game.address}record.txt` }, "The game's record"),
    );
  }
}
