/** Fetches the game and its map, and opens the page. */

import { byId } from "../board/dom.js";
import { Game } from "./game.js";
import { Page } from "./page.js";

const root = byId("board");
const { game: address = "", token = "", map, layout, units } = root.dataset;
try {
  const [game, drawings] = await Promise.all([
    Game.open(address, token),
    Promise.all([map, layout, units].map(fetched)),
  ]);
  new Page(root, game, {
    baseSvg: drawings[0],
    layout: drawings[1],
    unitsSvg: drawings[2],
  }).start();
} catch (error) {
  document.getElementById("loading")?.append(" That failed. Reload the page to try again.");
  throw error;
}

/** @param {string} [path] */
async function fetched(path = "") {
  const response = await fetch(path);
  if (response.ok) return response.text();
  throw new Error(`${path} answered ${response.status}.`);
}
