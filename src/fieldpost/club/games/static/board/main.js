/** The board at the game itself. What only some viewers need is loaded for them alone. */

import { byId } from "./dom.js";
import { Game } from "./game.js";
import { openBoard } from "./opening.js";

const { game = "", token = "", plans } = byId("board").dataset;
const board = await openBoard(Game.open(game, token));
if (plans) (await import(plans)).offerPlans(board);
