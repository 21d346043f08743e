/** One step of the past: what happened in it, its arrows, and the controls that lead on. */

import { h } from "../board/dom.js";
import { reportView } from "../board/parts/battle.js";
import { hint, toggle } from "../board/parts/controls.js";
import { log } from "../board/parts/log.js";
import { itemsOf, placeOf } from "../board/reports.js";
import { Scene } from "../board/scenes/scene.js";
import { sandboxButton } from "../board/tabs/history.js";
import { capitalised } from "../board/words.js";

/** @import { Arrow } from "../board/map/types.js" */
/** @import { Sheet } from "../board/panel.js" */
/** @import { Overlay } from "../board/scenes/scene.js" */
/** @import { Grain, Past, Stop } from "./past.js" */

/** @type {Grain[]} */
export const GRAINS = ["turn", "phase", "order"];

export class StepScene extends Scene {
  get #past() {
    return /** @type {Past} */ (this.board.game);
  }

  get #entries() {
    const { entries, stop } = this.#past;
    return entries.filter(({ number = 0 }) => number > stop.after);
  }

  /** With the whole of a battle that began before the step. */
  get #items() {
    const { entries, stop } = this.#past;
    const earlier = itemsOf(entries.filter(({ number = 0 }) => number <= stop.after)).length;
    return itemsOf(entries).filter(
      (item, index) => index >= earlier || ("report" in item && item.report.latest > stop.after),
    );
  }

  get title() {
    return this.#past.title;
  }

  get power() {
    return this.view.powers.find(({ name }) => this.title.startsWith(`${name} `))?.name;
  }

  /** The step tells its own battles. */
  follow() {
    this.board.news.reports = [];
  }

  /** Brings all that happened into view. */
  look() {
    const ends = this.#entries.flatMap(({ events }) => events.map(placeOf));
    const spaces = [...ends, ...this.#arrows().map(({ route }) => route[0])];
    this.board.map.reveal([...new Set(spaces)].filter((space) => space !== null));
  }

  /** @returns {Overlay} */
  overlay() {
    return { arrows: this.#arrows() };
  }

  /** @returns {Sheet} */
  sheet() {
    const { stop, missed } = this.#past;
    const changed =
      "The rules have been mended since this turn, and it can no longer be set up in full. " +
      "The words and arrows are right; the pieces stand as they did a little earlier.";
    return {
      key: `step ${stop.name}`,
      body: [missed > 0 && h("p.notice.warning", {}, changed), ...this.#told(), this.#links()],
      foot: this.#controls(),
    };
  }

  #told() {
    const { board, view } = this;
    const { stop, grain } = this.#past;
    const items = this.#items;
    const [first] = items;
    if (grain === "order" && items.length === 1 && "report" in first) {
      if (first.report.over || view.battle) return [reportView(board, first.report, view.battle)];
    }
    const chapters = [...new Set(items.map(({ chapter }) => chapter))];
    const notices = this.#entries.flatMap(({ events, report }) => (events.length ? [] : report));
    const turns = chapters.map((chapter) =>
      h(
        "div.told",
        { "data-key": chapter },
        !this.title.startsWith(chapter) && h("h3", {}, chapter),
        log(
          board,
          items.filter((item) => item.chapter === chapter),
        ),
      ),
    );
    const nothing = stop.name === "start" ? "The board before any order." : "Nothing was moved.";
    return [...(turns.length ? turns : [hint(nothing)]), ...notices.map((text) => hint(text))];
  }

  #links() {
    const { board } = this;
    const { address, stop, missed } = this.#past;
    const fleeting = ["now", "since"].includes(stop.name);
    const lasting = fleeting ? `${stop.after}-${stop.entry}` : stop.name;
    const since = "plays" in board.root.dataset && stop.name !== "since";
    return h(
      "div.ways",
      {},
      !missed && !this.view.winner && sandboxButton(board, String(stop.entry)),
      h("a", { href: address }, "Back to the game"),
      h("a", { href: `${address}history/${lasting}` }, `Link to position ${lasting}`),
      since && h("a", { href: `${address}history/since` }, "Since my last turn"),
      h("a", { href: `${address}charts/` }, "Charts"),
    );
  }

  #controls() {
    const past = this.#past;
    const { stops, turns, goal, grain } = past;
    /** @param {Stop[]} list */
    const placeIn = (list) => {
      const index = list.findIndex(({ entry }) => entry >= goal.entry);
      return index < 0 ? list.length - 1 : index;
    };
    /** @param {Stop[]} list */
    const chosenFrom = (list) => (/** @type {{target: HTMLInputElement}} */ event) =>
      past.go(list[Number(event.target.value)]);
    /** @param {string} way @param {string} arrow @param {() => Stop | undefined} find */
    const stepper = (way, arrow, find) => {
      const state = { "aria-label": `${way} ${grain}`, "aria-disabled": !find() };
      return h("button.button", { ...state, onclick: () => past.go(find()) }, arrow);
    };
    const slider = { type: "range", min: 0, max: stops.length - 1, value: placeIn(stops) };
    const now = placeIn(turns);
    return h(
      "div.stepping",
      {},
      stepper("Previous", "←", () => past.previous),
      h(
        "div.segments",
        { role: "group", "aria-label": "Step by" },
        GRAINS.map((one) =>
          toggle(
            capitalised(one),
            one === grain,
            this.edit(() => (past.grain = one)),
          ),
        ),
      ),
      stepper("Next", "→", () => past.next),
      h(
        "div.seeking",
        {},
        h("input", {
          ...slider,
          "aria-label": "Position",
          "aria-valuetext": this.title,
          oninput: chosenFrom(stops),
        }),
        h(
          "select",
          { "aria-label": "Go to a turn", onchange: chosenFrom(turns) },
          turns.map(({ title }, value) => h("option", { value, selected: value === now }, title)),
        ),
      ),
    );
  }

  #arrows() {
    /** @type {Map<string, Arrow>} */
    const arrows = new Map();
    /** @param {Arrow} arrow */
    const add = (arrow) => arrows.set(JSON.stringify(arrow), arrow);
    for (const { events, section } of this.#entries) {
      for (const event of events) {
        if (event.event === "Moved" && event.route.length > 1) {
          const { route, power, how } = event;
          const attack = section === "combat movement";
          add({ route, power, tone: how === "board" ? "board" : attack ? "attack" : "move" });
        } else if (event.event === "Retreated" && event.to) {
          add({ route: [event.space, event.to], power: event.power, tone: "move" });
        }
      }
    }
    return [...arrows.values()];
  }
}
