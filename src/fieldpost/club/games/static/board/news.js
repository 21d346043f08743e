/** What has just happened: dice that were rolled, and the other player's latest orders. */

import { happeningsOf, placeOf, reportsOf } from "./reports.js";

/** @import { Board } from "./board.js" */
/** @import { Report } from "./reports.js" */
/** @import { Notice, State } from "./types.js" */

const FLASH_MS = 7000;
const MOST_FLASHED = 3;
/** The battle view tells these better. */
const IN_BATTLE = ["Fired", "Lost", "Damaged", "BattleEnded"];

export class News {
  /** @type {Report[]} Finished, and shown until the viewer goes on. */
  reports = [];
  /** @type {Notice[]} Shown over the map for a moment. */
  flash = [];
  #board;
  #timer = 0;
  #known;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#known = this.#finished().at(-1)?.key;
  }

  /** @param {State} before @param {boolean} own */
  hear(before, own) {
    const { view } = this.#board;
    const finished = this.#finished();
    const known = finished.findLastIndex(({ key }) => key === this.#known);
    const undone = this.#known !== undefined && known < 0;
    const fresh = undone ? [] : finished.slice(known + 1);
    this.#known = finished.at(-1)?.key;
    const passed = own || view.battle || view.power !== before.view.power;
    if (fresh.length || passed) this.reports = fresh;
    if (own) this.flash = [];
    else this.#flash(this.#sentencesSince(before));
  }

  #finished() {
    return reportsOf(this.#board.game.entries).filter(({ over }) => over);
  }

  /** @param {State} before @returns {Notice[]} */
  #sentencesSince(before) {
    const { entries, state } = this.#board.game;
    const told = before.open_entries.flatMap(({ report }) => report);
    const happenings = entries
      .filter(({ number = Infinity }) => number > before.last_entry)
      .flatMap(happeningsOf);
    if (happenings.length < told.length) {
      return [{ text: `${state.view.power} took an order back.`, space: null }];
    }
    return happenings
      .slice(told.length)
      .filter(({ event }) => !IN_BATTLE.includes(event.event))
      .map(({ event, sentence }) => ({ text: sentence, space: placeOf(event) }));
  }

  /** @param {Notice[]} notices */
  #flash(notices) {
    if (!notices.length) return;
    this.flash = [...this.flash, ...notices].slice(-MOST_FLASHED);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.flash = [];
      this.#board.draw();
    }, FLASH_MS);
  }
}
