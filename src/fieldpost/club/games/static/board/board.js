/** The page: one game, its map, and the scene that answers what the game asks. */

import { byId } from "./dom.js";
import { addFinder } from "./finder.js";
import { Forms } from "./house/forms.js";
import { Luck } from "./luck.js";
import { createMap } from "./map/index.js";
import { News } from "./news.js";
import { Odds } from "./odds.js";
import { drawOverMap } from "./over-map.js";
import { Panel } from "./panel.js";
import { Pictures } from "./parts/pictures.js";
import { arrowsOf, homeOf, markersOf, positionOf } from "./position.js";
import { Scenes } from "./scenes/index.js";
import { drawStandings } from "./standings.js";

/** @import { Content } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Click, Handlers, Layout } from "./map/types.js" */
/** @import { Sheet } from "./panel.js" */
/** @import { Report } from "./reports.js" */
/** @import { Scene } from "./scenes/scene.js" */
/** @import { Refusal, State } from "./types.js" */

/**
 * Where the board stands if not at the game itself: in its history, or in a sandbox.
 * @typedef {object} Venue
 * @property {string} name
 * @property {Record<string, string>} labels Of its tabs, `turn` first.
 * @property {(board: Board) => Record<string, {sheet: () => Sheet}>} tabs All but `turn`.
 * @property {new (board: Board) => Scene} [Scene] Shown whatever the game asks.
 */

/** Boards are drawn to different scales. A turn opens with a middling territory this wide. */
const TERRITORY_PIXELS = 165;

export class Board {
  /** @type {Refusal | null} Of the last order given by a control. */
  refusal = null;
  /** @type {string | null} The space that is being looked into. */
  inspected = null;
  /** @type {string | null} The space under the mouse. */
  hovered = null;
  /** @type {(tab: string) => Content} What a part that was loaded later puts above a tab. */
  preface = () => null;
  /** @type {string | null} The space of the panel's control that the mouse or the focus is on. */
  #pointed = null;
  /** @type {Promise<unknown>} */
  #clicks = Promise.resolve();
  /** @type {Record<string, string>} */
  #onMap = {};
  #scenes;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {{baseSvg: string, layout: string, unitsSvg: string}} drawings
   * @param {Venue} [venue]
   */
  constructor(root, game, drawings, venue) {
    this.root = root;
    this.game = game;
    this.venue = venue;
    this.map = createMap(byId("map"), { ...drawings, handlers: this.#handlers() });
    /** @type {Pictures} */
    this.pictures = new Pictures(this);
    /** @type {News} */
    this.news = new News(this);
    /** @type {Odds} */
    this.odds = new Odds(this);
    /** @type {Luck} */
    this.luck = new Luck(this);
    /** @type {Forms} */
    this.forms = new Forms(this);
    /** @type {Panel} */
    this.panel = new Panel(this, byId("panel"));
    this.#scenes = new Scenes(this);
  }

  get view() {
    return this.game.state.view;
  }

  /** @returns {Scene} */
  get scene() {
    return this.#scenes.current;
  }

  start() {
    this.game.follow({
      moved: (before, own) => this.#moved(before, own),
      changed: () => this.draw(),
    });
    document.addEventListener("keydown", (event) => this.#key(event));
    addFinder(this);
    this.map.show(positionOf(this.view));
    this.odds.follow();
    this.draw();
    this.#lookHome();
  }

  /** Does nothing while earlier orders are on their way. @param {string} orders */
  async send(orders) {
    if (!this.game.isSending) this.#answered(await this.game.order(orders));
  }

  /** @param {string} route @param {object} [fields] */
  async submit(route, fields = {}) {
    if (!this.game.isSending) this.#answered(await this.game.submit(route, fields));
  }

  /** @param {number} number */
  async undo(number) {
    if (!this.game.isSending) this.#answered(await this.game.undo(number));
  }

  /** Brings a space into view, and says what is in it. @param {string} space */
  show(space) {
    this.inspected = space;
    this.panel.makeRoom();
    this.draw();
    this.map.reveal([space]);
  }

  /** Opens a space as a click on its name would, but sends no units there. @param {string} space */
  choose(space) {
    this.refusal = null;
    if (!this.forms.takes(space) && !this.panel.takesSpace(space)) {
      this.panel.open("turn");
      this.scene.visit(space);
    }
    this.draw();
    this.map.reveal([space]);
  }

  /** @param {Report} report */
  showReport(report) {
    this.news.reports = [report];
    this.panel.open("turn");
    this.map.reveal([report.space]);
  }

  /** Attributes that make a control outline its space on the map. @param {string | null} space */
  pointsAt(space) {
    /** @param {string | null} to */
    const point = (to) => () => {
      this.#pointed = to;
      this.#drawOnMap();
    };
    const [on, off] = [point(space), point(null)];
    return space ? { onmouseenter: on, onmouseleave: off, onfocus: on, onblur: off } : {};
  }

  draw() {
    const { game, view } = this;
    const lead = this.venue?.name ?? (view.prompt ? "● Your move" : game.state.status);
    document.title = `${lead} · Game ${game.state.game} · Fieldpost`;
    this.root.dataset.step = String(game.state.step);
    this.root.ariaBusy = String(game.isSending);
    const wasOverMap = byId("over-map").contains(document.activeElement);
    drawStandings(this);
    this.panel.draw();
    this.#drawOnMap();
    // A chooser has closed under the keyboard.
    if (wasOverMap && document.activeElement === document.body) this.panel.focus();
  }

  #drawOnMap() {
    const { map, view } = this;
    const overlay = this.forms.overlay() ?? this.scene.overlay(this.#pointed ?? this.hovered);
    const { selection, targets, arrows = [] } = overlay;
    this.odds.consider(overlay.offer);
    const space = this.#pointed ?? this.inspected ?? view.battle?.space;
    /** The map repaints whatever it is handed. @type {<T>(name: string, value: T, set: (value: T) => void) => void} */
    const hand = (name, value, set) => {
      const text = JSON.stringify(value);
      if (this.#onMap[name] !== text) set(value);
      this.#onMap[name] = text;
    };
    hand("selection", selection ?? (space ? { space } : null), map.setSelection);
    hand("targets", targets ?? null, map.setTargets);
    hand("arrows", [...arrowsOf(view), ...arrows], map.setArrows);
    hand("markers", markersOf(view, this.odds), map.setMarkers);
    drawOverMap(this);
  }

  /** @param {Refusal | null} refusal */
  #answered(refusal) {
    this.refusal = refusal;
    this.draw();
  }

  /** @param {State} before @param {boolean} own */
  #moved(before, own) {
    const { view } = this;
    this.refusal = this.#pointed = null;
    if (view.prompt) this.inspected = null;
    this.news.hear(before, own);
    this.forms.follow(own);
    this.#scenes.follow();
    this.odds.follow();
    this.map.show(positionOf(view));
    if (view.over || (view.prompt && !before.view.prompt)) this.panel.callToPlay();
    this.draw();
    const fought = view.battle?.space;
    if (fought && fought !== before.view.battle?.space) this.map.reveal([fought]);
    else if (!fought && view.prompt?.prompt === "choice" && view.forms.length)
      this.map.reveal(Object.keys(view.fights));
    else if (own && view.phase === "placing" && before.view.phase !== "placing") this.#lookHome();
    else if (view.prompt && turnOf(before) !== turnOf(this.game.state)) this.#lookHome();
  }

  #lookHome() {
    const { view } = this;
    const power = view.phase === "bid" ? view.waiting_for[0] : view.power;
    const space = view.battle?.space ?? homeOf(view, power);
    const insets = view.battle ? undefined : this.panel.usualInsets;
    if (space) this.map.focus([space], insets, homeScale(this.map.layout));
  }

  /** @returns {Handlers} */
  #handlers() {
    /**
     * A quick player clicks again before the club has answered: each click waits its turn.
     * @type {<T>(handle: (click: T) => unknown) => (click: T) => void}
     */
    const inTurn = (handle) => (click) => {
      if (this.game.isOffline && this.game.isSending) return;
      const next = this.#clicks.then(() => this.game.settled()).then(() => handle(click));
      this.#clicks = next.catch(reportError);
    };
    /** @param {Click} click */
    const clicked = async (click) => {
      this.refusal = null;
      this.news.flash = [];
      if (!this.forms.takes(click.space) && !this.panel.takesSpace(click.space)) {
        const taken = await this.scene.click(click);
        this.inspected = taken || this.inspected === click.space ? null : click.space;
      }
      this.draw();
      // A phone's sheet may have grown over the very counter that was tapped.
      if (this.panel.covers(click)) this.map.reveal([click.space]);
    };
    return {
      onSpace: inTurn(clicked),
      onStack: inTurn(clicked),
      onDragStart: (drag) => this.scene.lift(drag),
      onDrop: inTurn((drag) => this.scene.drop(drag)),
      onDragOver: ({ over }) => this.#hover(over),
      onHover: (space) => this.#hover(space),
    };
  }

  /** @param {string | null} space */
  #hover(space) {
    this.hovered = space;
    // A control that went while it was pointed at never says that it was left.
    if (space) this.#pointed = null;
    this.#drawOnMap();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    if (target instanceof Element && target.closest("textarea, dialog")) return;
    const latest = this.view.undo.at(-1);
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey && latest) {
      event.preventDefault();
      this.undo(latest.number);
    } else if (key === "Escape" && !event.defaultPrevented) {
      if (!this.forms.close()) {
        this.inspected = this.#pointed = null;
        this.scene.cancel();
      }
      this.draw();
    }
  }
}

/** @param {Layout} layout */
function homeScale({ spaces }) {
  const lands = Object.values(spaces).filter(({ sea }) => !sea);
  const widths = lands.map(({ box }) => Math.sqrt(box[2] * box[3])).sort((a, b) => a - b);
  return TERRITORY_PIXELS / widths[widths.length >> 1];
}

/** @param {State} state */
function turnOf({ view }) {
  return view.phase === "bid" ? view.waiting_for.join() : `${view.power} ${view.round}`;
}
