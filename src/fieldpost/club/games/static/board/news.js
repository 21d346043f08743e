/** What has just happened: dice that were rolled, and the other player's latest orders. */

import { happeningsOf, itemsOf, placeOf, reportsOf } from "./reports.js";

/** @import { Board } from "./board.js" */
/** @import { Report } from "./reports.js" */
/** @import { Notice, State } from "./types.js" */

const FLASH_MS = 7000;
const MOST_FLASHED = 3;
/** The battle view and the victory banner tell these better. */
const TOLD_ELSEWHERE = ["Fired", "Lost", "Damaged", "BattleEnded", "Won"];

export class News {
  /** @type {Report[]} Finished, and shown until the viewer goes on. */
  reports = [];
  /** @type {Notice[]} Shown over the map for a moment. */
  flash = [];
  #board;
  #timer = 0;
  /** @type {string[]} The reports that have been shown and may yet be undone. */
  #open;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#open = this.#finishedAfter(board.game.state).map(({ key }) => key);
  }

  /** @param {State} before @param {boolean} own */
  hear(before, own) {
    const { game, view } = this.#board;
    const raided = view.battle?.kind === "raid" ? view.battle.space : null;
    const fresh = this.#finishedAfter(before).filter(
      ({ key, space, cutShort }) => !this.#open.includes(key) && space !== raided && !cutShort,
    );
    this.#open = this.#finishedAfter(game.state).map(({ key }) => key);
    const passed = own || view.battle || view.power !== before.view.power;
    if (fresh.length || passed) this.reports = fresh;
    if (own) this.flash = [];
    this.#flash(own ? this.#announcedSince(before) : this.#sentencesSince(before));
  }

  /** @param {State} state */
  #finishedAfter({ last_entry }) {
    return reportsOf(this.#board.game.entries).filter((one) => one.over && one.latest > last_entry);
  }

  /** What rules and their dice made of the viewer's own orders. @param {State} before */
  #announcedSince({ last_entry, open_entries }) {
    const known = open_entries.flatMap(({ report }) => report);
    return itemsOf(this.#board.game.entries).flatMap((item) => {
      if (!("happening" in item) || (item.number ?? 0) <= last_entry) return [];
      const { event, sentence } = item.happening;
      const isNews = ["Announced", "Declined"].includes(event.event) && !known.includes(sentence);
      return isNews ? [{ text: sentence, space: null }] : [];
    });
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
      .filter(({ event }) => !TOLD_ELSEWHERE.includes(event.event))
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
