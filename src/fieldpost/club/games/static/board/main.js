/** Fetches the game and its map, and opens the board. */

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";

const root = byId("board");
const { game: address = "", token = "", map, layout, units } = root.dataset;

/** @param {string} [path] */
async function text(path = "") {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched.`);
  return response.text();
}

try {
  const [game, baseSvg, layoutJson, unitsSvg] = await Promise.all([
    Game.open(address, token),
    text(map),
    text(layout),
    text(units),
  ]);
  new Board(root, game, { baseSvg, layout: layoutJson, unitsSvg }).start();
} catch (error) {
  const note = document.getElementById("loading");
  if (note) note.textContent = "The game could not be loaded. Reload the page to try again.";
  throw error;
}
