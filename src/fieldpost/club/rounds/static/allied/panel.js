/** The side panel, which on a phone is a sheet over the foot of the map. */

import { byId, h, patch } from "../board/dom.js";
import { icon } from "../board/parts/icons.js";
import { CardsTab } from "./tabs/cards.js";
import { gameSheet } from "./tabs/game.js";
import { OrdersTab } from "./tabs/orders.js";
import { playersSheet } from "./tabs/players.js";
import { ReportTab } from "./tabs/report.js";
import { TalkTab, badge } from "./tabs/talk.js";

/** @import { Page } from "./page.js" */
/** @import { Sheet } from "./types.js" */

const LABELS = {
  orders: "Orders",
  cards: "Cards",
  report: "Report",
  players: "Players",
  talk: "Talk",
  game: "Game",
};
/** @typedef {keyof typeof LABELS} Tab */

const PHONE = matchMedia("(max-width: 760px)");

export class Panel {
  /** @type {Tab} */
  tab = "orders";
  #isFolded = false;
  #page;
  #element;
  /** @type {Record<Tab, {sheet: () => Sheet}>} */
  #tabs;

  /** @param {Page} page @param {HTMLElement} element */
  constructor(page, element) {
    this.#page = page;
    this.#element = element;
    /** @type {ReportTab} */
    this.report = new ReportTab(page);
    /** @type {TalkTab} */
    this.talk = new TalkTab(page);
    this.#tabs = {
      orders: new OrdersTab(page),
      cards: new CardsTab(page),
      report: this.report,
      players: { sheet: () => playersSheet(page) },
      talk: this.talk,
      game: { sheet: () => gameSheet(page) },
    };
    new ResizeObserver(() => this.#measure()).observe(element);
  }

  /** @param {Tab} tab */
  turnTo(tab) {
    if (tab !== "orders") this.#page.marching = null;
    this.#page.pointed = [];
    this.#page.refusal = null;
    this.tab = tab;
    this.#isFolded = false;
    this.#page.draw();
  }

  /** Turns to the news, unless a message is being written. @param {Tab} tab */
  greet(tab) {
    this.report.catchUp();
    if (this.tab !== "talk" || !this.talk.isTyping) this.tab = tab;
    this.#isFolded = false;
  }

  draw() {
    const element = this.#element;
    const { key, body, foot, size = "low" } = this.#tabs[this.tab].sheet();
    const refusal = this.#page.refusal ?? this.#page.draft.refusal;
    const hadFocus = element.contains(document.activeElement);
    const tabs = /** @type {Tab[]} */ (Object.keys(LABELS)).map((tab) => this.#tabButton(tab));
    const fresh = h("div.panel-body", { "data-key": key, tabindex: 0 }, body);
    element.dataset.size = this.#isFolded ? "folded" : size;
    element.dataset.tab = this.tab;
    patch(
      element,
      this.#head(),
      h("nav.tabs", { "aria-label": "Panels" }, tabs),
      fresh,
      h(
        "div.panel-foot",
        {},
        refusal && h("p.notice.error", { role: "alert" }, refusal.message),
        foot,
      ),
    );
    const shown = /** @type {HTMLElement} */ (element.querySelector(".panel-body"));
    // The control that was used has gone: the keyboard carries on from the top of the panel.
    if (hadFocus && document.activeElement === document.body) shown.focus({ preventScroll: true });
    this.talk.drawn(this.tab === "talk" && !this.#isFolded ? shown : null);
    this.#measure();
  }

  #head() {
    const { state, draft, seats } = this.#page;
    const onclick = () => {
      this.#isFolded = !this.#isFolded;
      this.draw();
    };
    const fold = { onclick, "aria-label": "Fold the panel", "aria-pressed": this.#isFolded };
    return h(
      "header.panel-head",
      { "data-yours": !!state.draft && !draft.isReady },
      state.seat && seats.mark(state.seat),
      h(
        "div",
        { "aria-live": "polite" },
        h("p.whose", {}, state.seat ? seats.name(state.seat) : "You are watching"),
        h("h2", {}, this.#title()),
      ),
      h("button.fold", fold, icon(this.#isFolded ? "up" : "down")),
    );
  }

  #title() {
    const { state, draft } = this.#page;
    if (state.ending) return "The game is over";
    if (state.draft && !draft.isReady)
      return state.round ? `Your orders for round ${state.round}` : "Set up your provinces";
    if (state.paused) return "The game is paused";
    const awaited = state.holders.filter(
      ({ playing, member, ready }) => playing && member && !ready,
    );
    const names = awaited.map(({ member }) => member).join(" and ");
    return `Waiting for ${awaited.length > 2 ? `${awaited.length} players` : names}`;
  }

  /** @param {Tab} tab */
  #tabButton(tab) {
    const { state, view } = this.#page;
    const facing = view.laid.filter(({ target }) => target === state.seat);
    const votes = state.ballots.filter(
      ({ ayes }) => ayes.length && !ayes.includes(state.seat ?? ""),
    );
    const onclick = () => {
      this.#page.marching = null;
      this.turnTo(tab);
    };
    return h(
      "button",
      { "data-key": tab, "aria-pressed": tab === this.tab, onclick },
      LABELS[tab],
      tab === "cards" &&
        view.hand.length > 0 &&
        !facing.length &&
        h("small.held", {}, " ", view.hand.length),
      tab === "cards" && state.draft && badge(facing.length, "against you"),
      tab === "talk" && badge(this.talk.unread, "unread"),
      tab === "game" && state.draft && badge(votes.length, "to vote on"),
    );
  }

  /** Tells the map how much of it the panel hides. */
  #measure() {
    const [map, panel] = [byId("map"), this.#element].map((one) => one.getBoundingClientRect());
    const hidden = PHONE.matches
      ? { bottom: map.bottom - panel.top }
      : { right: map.right - panel.left };
    const { bottom = 0, right = 0 } = hidden;
    this.#page.chart.map.setInsets({ bottom, right });
    byId("over-map").style.margin = `0 ${right}px ${bottom}px 0`;
  }
}
