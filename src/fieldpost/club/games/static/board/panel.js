/** The side panel, which on a phone is a bottom sheet: whose move it is, the tabs, and one of them. */

import { byId, h, patch } from "./dom.js";
import { refusalNote } from "./parts/controls.js";
import { icon } from "./parts/icons.js";
import { keptCard } from "./parts/kept.js";
import { spaceCard } from "./parts/space.js";
import { GameTab } from "./tabs/game.js";
import { HistoryTab } from "./tabs/history.js";
import { StandingTab } from "./tabs/standing.js";
import { TalkTab } from "./tabs/talk.js";
import { TypedTab } from "./tabs/typed.js";

/** @import { Board } from "./board.js" */
/** @import { Content } from "./dom.js" */

/**
 * What a tab or a scene puts in the panel.
 * @typedef {object} Sheet
 * @property {string} key The body's scroll is kept for as long as this stays the same.
 * @property {Content} body
 * @property {Content} [foot] Always in view, with the primary button last.
 * @property {"low" | "tall" | "wide"} [size] Low leaves a phone's map in view; wide is for battles.
 */

const LABELS = {
  turn: "Turn",
  history: "History",
  typed: "Type",
  standing: "Standing",
  talk: "Talk",
  game: "Game",
};
/** @typedef {string} Tab */

const PHONE = matchMedia("(max-width: 760px)");
const USUAL_SHEET = 0.45;

export class Panel {
  /** @type {Tab} */
  #tab = "turn";
  /** @type {string | null} The sheet that was folded away. The next one opens by itself. */
  #folded = null;
  #key = "";
  #board;
  #element;
  /** @type {Record<Tab, {sheet: () => Sheet}> & {typed?: TypedTab, standing?: StandingTab, talk?: TalkTab}} */
  #tabs;

  /** @param {Board} board @param {HTMLElement} element */
  constructor(board, element) {
    this.#board = board;
    this.#element = element;
    this.#tabs = board.venue?.tabs(board) ?? {
      history: new HistoryTab(board),
      typed: new TypedTab(board),
      standing: new StandingTab(board),
      talk: new TalkTab(board),
      game: new GameTab(board),
    };
    new ResizeObserver(() => this.#measure()).observe(element);
  }

  /** @param {Tab} tab */
  open(tab) {
    this.#tab = tab;
    if (tab === "talk") this.#tabs.talk?.open();
    this.#folded = null;
    this.#board.draw();
  }

  /** Puts the keyboard at the top of the open tab. */
  focus() {
    /** @type {HTMLElement | null} */ (this.#element.querySelector(".panel-body"))?.focus();
  }

  /** Opens the Type tab with these orders in its box. @param {string} text */
  type(text) {
    this.#tabs.typed?.load(text);
    this.open("typed");
  }

  /** The game waits for the viewer, who is left alone only while typing; or it is over. */
  callToPlay() {
    const typesOrders = this.#tab === "typed" && !this.#board.view.over;
    const talks = this.#tab === "talk" && this.#tabs.talk?.isTyping;
    if (!typesOrders && !talks) this.#tab = "turn";
    this.#folded = null;
  }

  /** On a phone, gets out of the way of something that the map is about to show. */
  makeRoom() {
    if (PHONE.matches && this.#element.dataset.size !== "low") this.#folded = this.#key;
  }

  /** What it hides of the map while units move: a taller sheet is only there for a while. */
  get usualInsets() {
    return PHONE.matches ? { bottom: USUAL_SHEET * byId("map").clientHeight } : {};
  }

  /** @param {{x: number, y: number}} point */
  covers({ x, y }) {
    return this.#element.contains(document.elementFromPoint(x, y));
  }

  /** Whether the open tab has a use for a click on the map. @param {string} space */
  takesSpace(space) {
    if (this.#tab === "standing") this.#tabs.standing?.choose(space);
    else if (this.#tab !== "typed") this.#tab = "turn";
    return this.#tab === "standing";
  }

  draw() {
    const board = this.#board;
    board.forms.hide();
    const sheet = this.#tab === "turn" ? board.scene.sheet() : this.#tabs[this.#tab].sheet();
    const folded = this.#folded === sheet.key;
    const hadFocus = this.#element.contains(document.activeElement);
    const inspected = this.#tab === "turn" && sheet.size !== "wide" && board.inspected;
    this.#key = sheet.key;
    this.#element.dataset.size = folded ? "folded" : (sheet.size ?? "low");
    this.#element.dataset.sheet = sheet.key;
    patch(
      this.#element,
      this.#head(folded),
      h("nav.tabs", { "aria-label": "Panels" }, this.#tabButtons()),
      h(
        "div.panel-body",
        { "data-key": sheet.key, tabindex: 0 },
        board.preface(this.#tab),
        inspected && spaceCard(board, inspected),
        this.#tab === "turn" && keptCard(board),
        sheet.body,
      ),
      h(
        "div.panel-foot",
        {},
        board.refusal && refusalNote(board.refusal),
        board.forms.foot() ?? sheet.foot,
      ),
    );
    const body = /** @type {HTMLElement} */ (this.#element.querySelector(".panel-body"));
    if (board.forms.hasJustOpened())
      body.querySelector(".form")?.scrollIntoView({ block: "nearest" });
    // The control that was used has gone: the keyboard carries on from the top of the panel.
    if (hadFocus && document.activeElement === document.body) body.focus();
    this.#tabs.talk?.drawn(this.#tab === "talk" && !folded ? body : null);
    this.#measure();
  }

  /** @param {boolean} folded */
  #head(folded) {
    const { view, game, scene, pictures, venue } = this.#board;
    const [power] = view.waiting_for;
    const thinks = !venue && !view.prompt && game.state.computers.includes(game.state.waiting_for[0]);
    const waiting = thinks ? "The computer is thinking" : `Waiting for ${game.state.players[power] ?? power}`;
    const whose = view.over ? "Game over" : view.prompt ? "Your move" : waiting;
    const onclick = () => {
      this.#folded = folded ? null : this.#key;
      this.draw();
    };
    return h(
      "header.panel-head",
      { "data-yours": !!view.prompt && !venue },
      scene.power && pictures.mark(scene.power),
      h(
        "div",
        { "aria-live": "polite" },
        h("p.whose", { "data-thinking": thinks }, venue?.name ?? whose),
        h("h2", {}, scene.title),
      ),
      h(
        "button.fold",
        { onclick, "aria-label": "Fold the panel", "aria-pressed": folded },
        icon(folded ? "up" : "down"),
      ),
    );
  }

  #tabButtons() {
    const { seats, over } = this.#board.view;
    const plays = seats.length > 0 && !over;
    /** @type {Record<Tab, string>} */
    const labels = this.#board.venue?.labels ?? LABELS;
    return Object.keys(labels)
      .filter((tab) => plays || !["typed", "standing"].includes(tab))
      .map((tab) =>
        h(
          "button",
          { "data-key": tab, "aria-pressed": tab === this.#tab, onclick: () => this.open(tab) },
          labels[tab],
          tab === "talk" && this.#tabs.talk?.mark,
        ),
      );
  }

  /** Tells the map how much of it the panel hides. */
  #measure() {
    const [map, panel] = [byId("map"), this.#element].map((one) => one.getBoundingClientRect());
    const bottom = PHONE.matches ? Math.max(0, map.bottom - panel.top) : 0;
    const right = PHONE.matches ? 0 : Math.max(0, map.right - panel.left);
    this.#board.map.setInsets({ bottom, right });
    byId("over-map").style.margin = `0 ${right}px ${bottom}px 0`;
  }
}
