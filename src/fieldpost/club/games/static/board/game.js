/** The game as this viewer knows it, kept in step with the club. */

import { Line, reloadIfRestored } from "./line.js";

/** @import { Entry, Forecasts, Luck, Offers, Refusal, Review, StandingChoices, State } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(before: State, own: boolean) => void} moved A new state came.
 * @property {() => void} changed Anything else worth drawing, such as a lost connection.
 */

export class Game {
  /** @type {Listener | null} */
  listener = null;
  /** @type {Entry[]} The locked entries that have been fetched, with no gaps. */
  #locked;
  /** @type {Promise<unknown> | null} */
  #sending = null;
  #line;

  /**
   * @template {Game} G
   * @this {new (address: string, line: Line, state: State) => G}
   * @param {string} address @param {string} token
   */
  static async open(address, token) {
    /** @type {G | undefined} */
    let game;
    const line = new Line(address, token, () => game?.listener?.changed());
    const state = await line.ask("state");
    if (!state.view) throw new Error(state.refusal.message);
    game = new this(address, line, state);
    return game;
  }

  /** @param {string} address @param {Line} line @param {State} state */
  constructor(address, line, state) {
    this.address = address;
    this.state = state;
    this.#line = line;
    this.#locked = state.entries;
  }

  get entries() {
    return [...this.#locked, ...this.state.open_entries];
  }

  get hasOlderEntries() {
    return (this.#locked[0]?.number ?? 1) > 1;
  }

  get isSending() {
    return this.#sending !== null;
  }

  get isOffline() {
    return this.#line.isDown;
  }

  /** Resolves when no orders are on their way. */
  async settled() {
    while (this.#sending) await this.#sending;
  }

  /** @param {Listener} listener */
  follow(listener) {
    this.listener = listener;
    this.#line.listen(async (news) => {
      if (news && reloadIfRestored(this.state, news)) return;
      await this.settled();
      if (!news || this.#isBehind(news)) await this.#refresh();
    });
  }

  /** @param {string} text */
  order(text) {
    return this.submit("orders", { text });
  }

  /** @param {number} number */
  undo(number) {
    return this.submit("undo", { number });
  }

  /** Tries orders without playing them. @param {string} text @returns {Promise<Review>} */
  async check(text) {
    const answer = await this.#line.ask("check", { text });
    return answer.refusal ? { faults: [answer.refusal], notes: [], reading: "" } : answer;
  }

  /** @param {number[]} units @returns {Promise<Offers>} */
  async offers(units) {
    const answer = await this.#line.ask(`offers?units=${units}`);
    return answer.refusal ? { offers: [], note: answer.refusal.message } : answer;
  }

  /** @param {string} space @returns {Promise<StandingChoices | null>} */
  async standingChoices(space) {
    const answer = await this.#line.ask(`standing?space=${encodeURIComponent(space)}`);
    return answer.refusal ? null : answer;
  }

  /**
   * The odds of the attacks, as they stand or as they would after some moves.
   * @param {string} [moves]
   * @returns {Promise<Forecasts | null>}
   */
  async odds(moves) {
    const trial = moves ? `?step=${this.state.step}&moves=${encodeURIComponent(moves)}` : "";
    const answer = await this.#line.ask(`odds${trial}`);
    return answer.refusal ? null : answer;
  }

  /** Of what has ended since an entry. @param {number} after @returns {Promise<Luck[]>} */
  async luck(after) {
    return (await this.#line.ask(`luck.json?after=${after}`)).reports ?? [];
  }

  async fetchOlderEntries() {
    const before = this.#locked[0]?.number;
    const { entries = [] } = await this.#line.ask(`history?before=${before}`);
    if (this.#locked[0]?.number === before) this.#locked = [...entries, ...this.#locked];
    this.listener?.changed();
  }

  /** @param {string} route */
  ask(route) {
    return this.#line.ask(route);
  }

  /** @param {string} route @param {object} fields @returns {Promise<Refusal | null>} */
  async submit(route, fields) {
    const { step, last_entry } = this.state;
    const asked = this.#line.ask(`${route}?after=${last_entry}`, {
      ...fields,
      step,
      key: newKey(),
    });
    this.#sending = asked;
    this.listener?.changed();
    const answer = await asked;
    this.#sending = null;
    if (answer.view) this.#accept(answer, true);
    else if (["stale", "game-over"].includes(answer.refusal.rule)) await this.#refresh();
    return answer.refusal;
  }

  /** A forfeit or a ruling takes no step. @param {{step: number, stage: string}} news */
  #isBehind({ step, stage }) {
    return step > this.state.step || (step === this.state.step && stage !== this.state.stage);
  }

  async #refresh() {
    const answer = await this.#line.ask(`state?after=${this.state.last_entry}`);
    if (!answer.view || reloadIfRestored(this.state, answer)) return;
    if (this.#isBehind(answer)) this.#accept(answer, false);
  }

  /** @param {State} state @param {boolean} own */
  #accept(state, own) {
    const before = this.state;
    if (state.step < before.step) return;
    // In a sandbox even a locked entry can be taken back.
    this.#locked = this.#locked.filter(({ number = 0 }) => number <= state.last_entry);
    this.#locked.push(...state.entries.filter(({ number = 0 }) => number > before.last_entry));
    this.state = state;
    this.listener?.moved(before, own);
  }
}

/** Not `randomUUID`, which a club served over plain HTTP would lack. */
function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}
