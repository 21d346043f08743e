/** The board in a sandbox. */

import { byId, h } from "../board/dom.js";
import { Game } from "../board/game.js";
import { openBoard } from "../board/opening.js";
import { button, confirm, hint } from "../board/parts/controls.js";
import { GameTab } from "../board/tabs/game.js";
import { HistoryTab } from "../board/tabs/history.js";
import { StandingTab } from "../board/tabs/standing.js";
import { TypedTab } from "../board/tabs/typed.js";

/** @import { Listener } from "../board/game.js" */

class Sandbox extends Game {
  /** Nobody else moves here. @param {Listener} listener */
  follow(listener) {
    this.listener = listener;
  }

  /** These dice are nobody's luck. */
  async luck() {
    return [];
  }
}

const { address = "", token = "", game, origin, index, keep } = byId("board").dataset;
const board = await openBoard(Sandbox.open(address, token), {
  name: "Sandbox · practice dice",
  labels: { turn: "Turn", history: "History", typed: "Type", standing: "Standing", game: "Powers" },
  tabs: (board) => ({
    history: new HistoryTab(board),
    typed: new TypedTab(board),
    standing: new StandingTab(board),
    game: new GameTab(board),
  }),
});

function reset() {
  const body = () => hint(`Every move made here is dropped. It goes back to ${origin}.`);
  confirm({ title: "Reset the sandbox?", yes: "Reset", body }, () => board.submit("reset"));
}

const ABOUT =
  "Only you see this, and you move for both sides. Its dice are its own: " +
  "they tell nothing of the game's, and nobody's secret orders are here.";

board.preface = () =>
  h(
    "div.sandbox-bar",
    {},
    h(
      "div.choices",
      {},
      button("Step back", () => board.submit("back")),
      button("Reset", reset),
      keep && h("a.button", { href: keep }, "Keep as a plan"),
      h("a.button", { href: game }, "Leave"),
    ),
    board.game.state.step === 0 && hint(ABOUT, " ", h("a", { href: index }, "Your sandboxes")),
  );
board.draw();
