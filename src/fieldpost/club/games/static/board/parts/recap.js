/** For a player who comes back to the game: the last turn's battles and captures. */

import { h } from "../dom.js";
import { itemsOf } from "../reports.js";
import { log } from "./log.js";

/** @import { Board } from "../board.js" */

/** @param {Board} board */
export function recap(board) {
  const { power, round } = board.view;
  const earlier = itemsOf(board.game.entries).filter(
    ({ chapter }) => chapter !== `${power} turn ${round}`,
  );
  const chapter = earlier.at(-1)?.chapter;
  const items = earlier.filter((item) => item.chapter === chapter);
  const summary = h("summary", {}, `What happened in ${chapter === "Bids" ? "the bids" : chapter}`);
  return chapter && h("details.recap", {}, summary, log(board, items));
}
