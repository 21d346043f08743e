/** The board in a game's past. */

import { byId } from "../board/dom.js";
import { openBoard } from "../board/opening.js";
import { GameTab } from "../board/tabs/game.js";
import { Past } from "./past.js";
import { GRAINS, StepScene } from "./step.js";

const { game = "", token = "", name = "", title = "", after, entry } = byId("board").dataset;
const coming = Past.at(game, token, { name, title, after: Number(after), entry: Number(entry) });
const board = await openBoard(coming, {
  name: "History",
  labels: { turn: "This step", game: "Powers" },
  tabs: (board) => ({ game: new GameTab(board) }),
  Scene: StepScene,
});
const past = await coming;

past.arrived = () => board.scene instanceof StepScene && board.scene.look();
past.arrived();

/** @param {number} by */
function refine(by) {
  past.grain = GRAINS[GRAINS.indexOf(past.grain) + by] ?? past.grain;
  board.draw();
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => past.go(past.previous),
  ArrowRight: () => past.go(past.next),
  ArrowUp: () => refine(-1),
  ArrowDown: () => refine(1),
  Home: () => past.go(past.stops[0]),
  End: () => past.go(past.stops.at(-1)),
};

// The map, while it has the focus, keeps the arrows for panning.
document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  const inField = target instanceof Element && target.matches("input, select");
  if (!(key in KEYS) || inField || defaultPrevented || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  KEYS[key]();
});
