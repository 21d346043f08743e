/** For a player who comes back to the game: the turns since their last, with battles and captures. */

import { h } from "../dom.js";
import { itemsOf } from "../reports.js";
import { log } from "./log.js";

/** @import { Board } from "../board.js" */

/** @param {Board} board */
export function recap(board) {
  const { power, round, seats } = board.view;
  const earlier = itemsOf(board.game.entries).filter(
    ({ chapter }) => chapter !== `${power} turn ${round}`,
  );
  const chapters = [...new Set(earlier.map(({ chapter }) => chapter))];
  const own = chapters.map((one) => seats.includes(one.split(" turn ")[0])).lastIndexOf(true);
  return chapters.slice(Math.min(own + 1, chapters.length - 1)).map((chapter) => {
    const items = earlier.filter((item) => item.chapter === chapter);
    const summary = `What happened in ${chapter === "Bids" ? "the bids" : chapter}`;
    return h("details.recap", { "data-key": chapter }, h("summary", {}, summary), log(board, items));
  });
}
