/** At the game itself: the plan that the viewer has kept for the turn that has now come. */

import { h } from "../board/dom.js";
import { hint } from "../board/parts/controls.js";

/** @import { Board } from "../board/board.js" */

/**
 * @typedef {object} Plan
 * @property {string} title
 * @property {string} address
 * @property {string} text
 * @property {string} version
 * @property {{line: number, text: string, message: string}[]} misfits
 * @property {string[]} notes
 */

/** @param {Board} board */
export function offerPlans(board) {
  const href = new URL("sandbox.css", import.meta.url).href;
  document.head.append(h("link", { rel: "stylesheet", href }));
  const offer = new Offer(board);
  board.preface = (tab) => tab === "turn" && offer.card();
  board.draw();
}

class Offer {
  /** @type {{step: number, plan: Plan | null}} */
  #due = { step: -1, plan: null };
  #asked = -1;
  /** The turn that has no plan, or whose plan was put aside. */
  #passed = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  card() {
    const { view, game } = this.#board;
    const turn = `${view.power} turn ${view.round}`;
    const moves = view.prompt && view.waiting_for[0] === view.power && view.phase !== "bid";
    if (!moves || view.battle || turn === this.#passed) return null;
    if (this.#asked !== game.state.step) this.#ask(turn);
    const { plan, step } = this.#due;
    if (plan?.title !== turn) return null;
    const { misfits, notes, version } = plan;
    const play = async () => {
      await this.#board.submit("plans/play", { version });
      this.#ask(turn);
    };
    const putAside = () => {
      this.#passed = turn;
      this.#board.draw();
    };
    const orders = h("pre", { tabindex: 0 }, plan.text);
    const stale = step !== game.state.step;
    return h(
      "div.card.plan",
      { role: "group", "aria-label": "Your plan" },
      h("h3", {}, misfits.length ? "Your plan no longer fits" : "Your plan fits the position"),
      misfits.map(({ line, text, message }) =>
        h("div.notice.error", {}, h("code", {}, `Line ${line}: ${text}`), h("span", {}, message)),
      ),
      h("details", { open: !misfits.length }, h("summary", {}, "Its orders"), orders),
      notes.map((note) => hint(note)),
      h(
        "div.choices",
        {},
        !misfits.length &&
          h("button.button.primary", { onclick: play, disabled: stale }, "Play the plan"),
        h("a.button", { href: plan.address }, "Edit it"),
        h("button.button", { onclick: putAside }, "Not now"),
      ),
    );
  }

  /** @param {string} turn */
  async #ask(turn) {
    const { game } = this.#board;
    const asked = (this.#asked = game.state.step);
    const answer = await game.ask("plans/due");
    if (answer.refusal || asked !== this.#asked) return;
    this.#due = answer;
    if (!answer.plan && answer.step === asked) this.#passed = turn;
    this.#board.draw();
  }
}
