/** The page: one game, its map, the viewer's orders, and the panel. */

import { byId } from "../board/dom.js";
import { withdrawQuestion } from "../board/parts/controls.js";
import { Draft } from "./draft.js";
import { keep, recall } from "./kept.js";
import { repeated } from "./lines.js";
import { Chart } from "./map/chart.js";
import { Marching } from "./marching.js";
import { drawOverMap } from "./over-map.js";
import { Panel } from "./panel.js";
import { Seats } from "./seats.js";
import { drawTopBar } from "./top-bar.js";

/** @import { Click, Handlers, StackClick } from "../board/map/types.js" */
/** @import { Refusal } from "../board/types.js" */
/** @import { Game } from "./game.js" */
/** @import { State } from "./types.js" */

const CLOCK_MS = 20_000;
const RECEIPT_MS = 7000;

export class Page {
  /** @type {Marching | null} Of the field that is open in the panel. */
  marching = null;
  /** @type {string | null} The field under the mouse. */
  hovered = null;
  /** @type {string[]} The fields of the line that the mouse or the focus is on. */
  pointed = [];
  /** @type {Refusal | null} Of the last vote or the like. */
  refusal = null;
  /** @type {string | null} The order that the last click gave, for one piece. */
  receipt = null;
  #receiptTimer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {{baseSvg: string, layout: string, unitsSvg: string}} drawings
   */
  constructor(root, game, drawings) {
    this.root = root;
    this.game = game;
    this.draft = new Draft(game, () => this.draw());
    /** @type {Chart} */
    this.chart = new Chart(this, byId("map"), drawings, this.#handlers());
    /** @type {Seats} */
    this.seats = new Seats(this);
    /** @type {Panel} */
    this.panel = new Panel(this, byId("panel"));
  }

  get state() {
    return this.game.state;
  }

  get view() {
    return this.state.view;
  }

  /** What the map shows, which is an earlier round while its report is read. */
  get shown() {
    return this.panel.tab === "report" ? this.panel.report.view : this.view;
  }

  get field() {
    return this.marching?.field ?? null;
  }

  start() {
    this.game.follow((before) => this.#changed(before));
    document.addEventListener("keydown", (event) => this.#key(event));
    setInterval(() => drawTopBar(this), CLOCK_MS);
    this.#greet(recall(this.state, "round") !== this.state.round);
    this.draw();
    this.chart.lookHome();
  }

  draw() {
    const { state, draft } = this;
    const lead = state.draft && !draft.isReady ? "● Your orders" : state.status;
    document.title = `${lead} · Game ${state.game} · Fieldpost`;
    this.root.dataset.round = String(state.round);
    this.root.dataset.saved = String(draft.isSaved);
    drawTopBar(this);
    this.panel.draw();
    this.#drawMap();
  }

  /** Adds orders that were given by a click. @param {string[]} lines */
  give(...lines) {
    this.receipt = repeated(lines[lines.length - 1], 1);
    clearTimeout(this.#receiptTimer);
    this.#receiptTimer = setTimeout(() => {
      this.receipt = null;
      drawOverMap(this);
    }, RECEIPT_MS);
    this.draft.add(...lines);
  }

  /** Opens a field in the panel, or closes it. @param {string | null} field */
  open(field) {
    this.marching = field ? new Marching(this, field) : null;
    this.pointed = [];
    if (field && this.panel.tab !== "report") this.panel.turnTo("orders");
    else this.draw();
    if (field) this.chart.reveal([field]);
  }

  /** @param {string} route @param {object} body */
  async submit(route, body) {
    this.refusal = await this.game.ask(route, body);
    this.draw();
  }

  /** Attributes that make a line of the panel light its fields. @param {string[]} fields */
  pointsAt(fields) {
    const [on, off] = [() => this.point(fields), () => this.point([])];
    return fields.length ? { onmouseenter: on, onmouseleave: off, onfocus: on, onblur: off } : {};
  }

  /** @param {string[]} fields */
  point(fields) {
    this.pointed = fields;
    this.#drawMap();
  }

  #drawMap() {
    this.chart.draw();
    drawOverMap(this);
  }

  /** @param {State} before */
  #changed(before) {
    const { round, ending, seat } = this.state;
    this.draft.follow(before);
    if (round !== before.round || seat !== before.seat || !ending !== !before.ending) {
      this.marching = this.refusal = this.receipt = null;
      this.pointed = [];
      withdrawQuestion();
      this.#greet(round !== before.round);
    }
    this.draw();
  }

  /** A round begins with the report of the one before. @param {boolean} isNews */
  #greet(isNews) {
    const { round, ending, draft } = this.state;
    keep(this.state, "round", round);
    this.panel.greet(!ending && round > 0 && (isNews || !draft) ? "report" : "orders");
  }

  /** @returns {Handlers} */
  #handlers() {
    return {
      onSpace: (click) => this.#clicked(click),
      onStack: (click) => this.#clicked(click),
      onDragStart: ({ space, stack }) => {
        const marching = this.#marchingFrom(space);
        if (!marching.count || marching.thing !== stack.key) marching.pick(stack.key, Infinity);
        this.draw();
      },
      onDrop: ({ over }) => {
        if (over && this.marching?.count && over in this.marching.targets) this.marching.goTo(over);
      },
      onDragOver: ({ over }) => this.#hover(over),
      onHover: (field) => this.#hover(field),
    };
  }

  /** @param {Click & Partial<StackClick>} click */
  #clicked({ space, stack, shift, secondary, x, y }) {
    const { marching } = this;
    if (marching?.count && space in marching.targets) return marching.goTo(space);
    if (!stack?.movable) return this.open(space === this.field ? null : space);
    this.#marchingFrom(space).pickMore(stack.key, secondary ? -1 : shift ? Infinity : 1);
    this.panel.turnTo("orders");
    this.chart.uncover(space, x, y);
  }

  /** @param {string} field */
  #marchingFrom(field) {
    if (this.marching?.field !== field) this.marching = new Marching(this, field);
    return this.marching;
  }

  /** @param {string | null} field */
  #hover(field) {
    this.hovered = field;
    // A line that went while it was pointed at never says that it was left.
    this.point(field ? [] : this.pointed);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    if (target instanceof Element && target.closest("textarea, dialog")) return;
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey) {
      event.preventDefault();
      this.draft.undo();
    } else if (key === "Escape" && !event.defaultPrevented) {
      this.open(null);
    }
  }
}
