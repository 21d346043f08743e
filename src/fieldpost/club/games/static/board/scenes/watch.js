/** Waiting for the other player, watching as a spectator, or looking at a finished game. */

import { h } from "../dom.js";
import { hint } from "../parts/controls.js";
import { plannedAttacks } from "../parts/forecast.js";
import { log } from "../parts/log.js";
import { itemsOf } from "../reports.js";
import { Scene } from "./scene.js";

/** @import { Sheet } from "../panel.js" */

export class WatchScene extends Scene {
  get title() {
    const { winner, over, phase } = this.view;
    if (winner) return `The ${winner} have won`;
    if (over) return "No result";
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
        this.view.over ? this.#verdict() : hint(this.#advice()),
        this.orders(),
        plannedAttacks(this.board),
        chapter &&
          h("section", {}, h("h3", {}, `${chapter}, latest first`), log(this.board, latest)),
      ],
    };
  }

  #advice() {
    const { computers, waiting_for } = this.board.game.state;
    if (this.view.seats.length && computers.includes(waiting_for[0])) {
      return "Its moves appear as it makes them. Afterwards, “Since my last turn” steps through them.";
    }
    if (!this.view.seats.length && this.board.game.state.partners.length) {
      return "A partner plays your team's next turn. You will get a letter when it is yours.";
    }
    return this.view.seats.length
      ? "Moves appear here as they are made. Meanwhile, standing orders can answer for you in battles."
      : "You are watching. Moves appear as they are made; click a space to see what is in it.";
  }

  #verdict() {
    const { game, venue } = this.board;
    const { winner } = this.view;
    const { ending, teams } = game.state;
    const lastWords = game.entries.flatMap(({ report }) => report).at(-1);
    return h(
      "div.card.verdict",
      {},
      winner ? h("span.stamp.good", {}, "Victory") : h("span.stamp.plain", {}, ending?.result),
      winner && h("h3", {}, teams[winner].join(" and ")),
      h("p", {}, ending?.at_the_table ? lastWords : `${ending?.how}. ${ending?.note}`),
      !venue && h("a.button", { href: `${game.address}record.txt` }, "The game's record"),
    );
  }
}
