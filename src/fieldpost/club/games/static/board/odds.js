/** The odds of the attacks. They follow the game at their own pace: no order waits for them. */

import { armyText } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Report } from "./reports.js" */
/** @import { Forecast, Forecasts, Offer, View } from "./types.js" */

const RETRY_MS = 1000;
/** A mouse that is only passing over a space asks nothing. */
const LINGER_MS = 120;

export class Odds {
  /** @type {Forecast | undefined} What the offer that is pointed at would lead to. */
  preview;
  /** Why they are late. */
  delay = "";
  /** @type {Forecasts} */
  #known = { step: -1, attacks: [], delay: "" };
  #phase = "";
  #asking = false;
  #considered = "";
  /** @type {Map<string, Forecast>} The last that was shown of each battle before its first die. */
  #foretold = new Map();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** Whether they are those of the position on the board. */
  get areFresh() {
    return this.#known.step === this.#board.game.state.step;
  }

  /**
   * Until the new ones come the old ones stay, to spare a flicker; but not past a die.
   * @param {string} kind @param {string} space
   */
  of(kind, space) {
    const { view } = this.#board;
    const outdated = this.delay || view.battle?.space === space || phaseOf(view) !== this.#phase;
    if (outdated && !this.areFresh) return undefined;
    return this.#known.attacks.find((one) => one.kind === kind && one.space === space);
  }

  /** The odds that this page showed of a battle, if it was then fought so. @param {Report} report */
  foretold({ kind, chapter, space, attackers }) {
    const shown = this.#foretold.get(`${chapter}/${space}`);
    if (kind !== "battle" || !shown || shown.refusal || shown.caveats.length) return undefined;
    const [army] = Object.values(attackers);
    return armyText(army) === armyText(shown.attackers) ? shown : undefined;
  }

  /** One question at a time: an answer for an earlier step is dropped, and it is asked again. */
  async follow() {
    if (this.#asking) return;
    const { game } = this.#board;
    this.#asking = true;
    while (!this.areFresh && !game.state.view.over && Object.keys(game.state.view.fights).length) {
      const { step } = game.state;
      const answer = (await game.odds()) ?? { step, attacks: [], delay: "" };
      this.delay = answer.delay;
      if (!answer.delay && answer.step === game.state.step) this.#learn(answer);
      this.#board.draw();
      if (answer.delay) await pause(RETRY_MS);
      else if (answer.step > game.state.step) break; // The move is on its way, and will ask.
    }
    this.#asking = false;
  }

  /** The player is pointing at an offer, or at none. @param {Offer} [offer] */
  async consider(offer) {
    const { game } = this.#board;
    const attacks = offer && ["attack", "raid"].includes(offer.tone);
    const considered = attacks ? `${game.state.step} ${offer.orders}` : "";
    if (considered === this.#considered) return;
    this.#considered = considered;
    this.preview = undefined;
    if (!attacks) return;
    let answer;
    do {
      await pause(answer ? RETRY_MS : LINGER_MS);
      if (considered !== this.#considered) return;
      answer = await game.odds(offer.orders);
    } while (answer?.delay);
    if (considered !== this.#considered || answer?.step !== game.state.step) return;
    const raids = offer.tone === "raid";
    this.preview = answer.attacks.find((one) => !one.refusal && (one.kind === "raid") === raids);
    if (this.preview) this.#board.draw();
  }

  /** @param {Forecasts} answer */
  #learn(answer) {
    const { view } = this.#board;
    this.#known = answer;
    this.#phase = phaseOf(view);
    for (const one of answer.attacks.filter(({ kind, begun }) => kind !== "raid" && !begun)) {
      this.#foretold.set(`${view.power} turn ${view.round}/${one.space}`, one);
    }
  }
}

/** @param {View} view */
function phaseOf({ power, round, phase }) {
  return `${power} ${round} ${phase}`;
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((wake) => setTimeout(wake, ms));
}
