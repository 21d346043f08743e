/** A game that is looked back on, one step at a time. */

import { Game } from "../board/game.js";
import { Line } from "../board/line.js";

/** @import { Listener } from "../board/game.js" */
/** @import { State } from "../board/types.js" */

/** @typedef {{name: string, title: string, after: number, entry: number, eventful?: boolean}} Stop */
/** @typedef {{start: Stop, turns: Stop[], phases: Stop[], orders: number[], last: number}} Outline */
/** @typedef {{state: State, missed: number}} Step */
/** @typedef {"turn" | "phase" | "order"} Grain */

export class Past extends Game {
  /** @type {Grain} */
  grain = "phase";
  /** @type {() => void} Called when a step is on the board. */
  arrived = () => {};
  #outline;
  /** @type {Record<Grain, Stop[]>} */
  #stops;
  #fetching = false;

  /** @param {string} address The game's. @param {string} token @param {Stop} stop */
  static async at(address, token, stop) {
    /** @type {Past | undefined} */
    let past;
    const line = new Line(address, token, () => past?.listener?.changed());
    const [step, outline] = await Promise.all([
      line.ask(routeOf(stop, "state")),
      line.ask("history/outline"),
    ]);
    if (!step.state) throw new Error(step.refusal.message);
    past = new Past(address, line, step, outline, stop);
    return past;
  }

  /** @param {string} address @param {Line} line @param {Step} step @param {Outline} outline @param {Stop} stop */
  constructor(address, line, step, outline, stop) {
    super(address, line, step.state);
    this.#outline = outline;
    const { start, turns, phases, orders } = outline;
    this.#stops = {
      turn: [start, ...turns],
      phase: [start, ...phases.filter(({ eventful }) => eventful)],
      order: [start, ...orders.map((entry) => orderStop(entry))],
    };
    /** The step on the board. */
    this.stop = stop;
    /** The step that was last asked for, which may still be on its way. */
    this.goal = stop;
    this.missed = step.missed;
    if (turns.some(({ name }) => name === stop.name)) this.grain = "turn";
    else if (/^\d+$/.test(stop.name)) this.grain = "order";
  }

  get entries() {
    return this.state.entries;
  }

  get stops() {
    return this.#stops[this.grain];
  }

  get turns() {
    return this.#stops.turn;
  }

  get previous() {
    return this.stops.findLast(({ entry }) => entry < this.goal.entry);
  }

  /** From a long stretch, such as "since my last turn", this is the first step within it. */
  get next() {
    const { name, after, entry } = this.goal;
    return this.stops.find((stop) => stop.entry > (name === "since" ? after : entry));
  }

  get title() {
    const { title, entry } = this.stop;
    return title || (this.#outline.phases.find((one) => one.entry >= entry)?.title ?? "Now");
  }

  /** The past does not move, so there is nothing to listen for. @param {Listener} listener */
  follow(listener) {
    this.listener = listener;
  }

  /** One question at a time, so that a held key skips what it has passed. @param {Stop} [stop] */
  async go(stop) {
    if (!stop) return;
    this.goal = stop;
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.stop !== this.goal) {
      const { goal, state: before } = this;
      /** @type {Step} */
      const { state, missed } = await this.ask(routeOf(goal, "state"));
      if (!state) return location.reload(); // An open order has been taken back.
      Object.assign(this, { stop: goal, state, missed });
      this.listener?.moved(before, true);
    }
    this.#fetching = false;
    this.arrived();
    history.replaceState(null, "", `${this.address}history/${this.stop.name}`);
  }

  /** @returns {ReturnType<Game["odds"]>} */
  async odds() {
    const { stop } = this;
    const answer = await this.ask(routeOf(stop, "odds"));
    if (stop !== this.stop) return this.odds();
    return answer.refusal ? null : answer;
  }
}

/** @param {Stop} stop @param {string} route */
function routeOf({ after, entry }, route) {
  return `history/${after}-${entry}/${route}`;
}

/** @param {number} entry @returns {Stop} */
function orderStop(entry) {
  return { name: String(entry), title: "", after: entry - 1, entry };
}
