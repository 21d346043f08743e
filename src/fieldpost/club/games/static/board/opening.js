/** Fetches the map while a game is on its way, and opens the board. */

import { Board } from "./board.js";
import { byId } from "./dom.js";

/** @import { Venue } from "./board.js" */
/** @import { Game } from "./game.js" */

/** @param {Promise<Game>} coming @param {Venue} [venue] */
export async function openBoard(coming, venue) {
  const root = byId("board");
  const { map, layout, units } = root.dataset;
  try {
    const [game, baseSvg, layoutJson, unitsSvg] = await Promise.all([
      coming,
      text(map),
      text(layout),
      text(units),
    ]);
    const board = new Board(root, game, { baseSvg, layout: layoutJson, unitsSvg }, venue);
    board.start();
    return board;
  } catch (error) {
    const note = document.getElementById("loading");
    if (note) note.textContent = "The game could not be loaded. Reload the page to try again.";
    throw error;
  }
}

/** @param {string} [path] */
async function text(path = "") {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched.`);
  return response.text();
}
