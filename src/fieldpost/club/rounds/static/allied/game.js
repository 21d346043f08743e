/** The game as this viewer knows it, kept in step with the club. */

import { Line, reloadIfRestored } from "../board/line.js";

/** @import { Refusal } from "../board/types.js" */
/** @import { State, View } from "./types.js" */

export class Game {
  /** @type {(before: State) => void} */
  #changed = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Map<number, View>} */
  #past = new Map();
  #line;

  /** @param {string} address @param {string} token */
  static async open(address, token) {
    /** @type {Game | undefined} */
    let game;
    const line = new Line(address, token, () => game && game.#changed(game.state));
    const state = await line.ask("rounds/state");
    if (!state.view) throw new Error(state.refusal.message);
    return (game = new Game(address, line, state));
  }

  /** @param {string} address @param {Line} line @param {State} state */
  constructor(address, line, state) {
    this.address = address;
    this.state = state;
    this.#line = line;
  }

  get isOffline() {
    return this.#line.isDown;
  }

  /** @param {(before: State) => void} changed */
  follow(changed) {
    this.#changed = changed;
    this.#line.listen(async (news) => {
      if (news && reloadIfRestored(this.state, news)) return;
      await this.#queue;
      const { step, stage } = this.state;
      if (!news || news.step > step || news.stage !== stage) this.ask("state");
    });
    // Orders sent by mail or from another window take no step, so the stream says nothing of them.
    addEventListener("focus", () => this.ask("state"));
    document.addEventListener("visibilitychange", () => document.hidden || this.ask("state"));
  }

  /**
   * One at a time, so that an older state never follows a newer one.
   * @param {string} route One that answers with the state.
   * @param {object} [body]
   * @returns {Promise<Refusal | null>}
   */
  ask(route, body) {
    const asked = this.#queue.then(async () => {
      const sent = body && { ...body, step: this.state.step };
      const answer = await this.#line.ask(`rounds/${route}`, sent);
      const fresh = answer.view || !body ? answer : await this.#line.ask("rounds/state");
      if (fresh.view && !reloadIfRestored(this.state, fresh)) this.#accept(fresh);
      return answer.refusal ?? null;
    });
    this.#queue = asked.catch(() => {});
    return asked;
  }

  /** As a round opened, if that has been fetched. @param {number} round */
  viewOf(round) {
    return round === this.state.round ? this.state.view : this.#past.get(round);
  }

  /** @param {number} round @returns {Promise<Refusal | null>} */
  async recall(round) {
    if (this.viewOf(round)) return null;
    const { view, refusal = null } = await this.#line.ask(`rounds/${round}/state`);
    if (view) this.#past.set(round, view);
    return refusal;
  }

  /** @param {State} state */
  #accept(state) {
    const before = this.state;
    if (state.seat !== before.seat) this.#past.clear();
    this.state = state;
    this.#changed(before);
  }
}
