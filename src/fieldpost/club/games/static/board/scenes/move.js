/** Combat and non-combat movement: pick units, see where they may go, and send them there. */

import { h } from "../dom.js";
import { choiceButtons, hint, noticeList, section } from "../parts/controls.js";
import { plannedAttacks } from "../parts/forecast.js";
import { toneOf } from "../position.js";
import { counted } from "../words.js";
import { chooser } from "./chooser.js";
import { Picks } from "./picks.js";
import { Scene } from "./scene.js";
import { tray } from "./tray.js";

/** @import { Click, Drag, StackClick, Tone } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Offer, Offers, Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

/** @type {Offers} */
const NO_OFFERS = { offers: [], note: "" };

/** @extends {Scene<Prompts["move"]>} */
export class MoveScene extends Scene {
  /** @type {Picks | null} */
  picks = null;
  offered = NO_OFFERS;
  /** @type {{space: string, x: number, y: number, previewed: Offer | null} | null} */
  choosing = null;
  /** @type {Promise<unknown>} */
  #asking = Promise.resolve();

  get #attacking() {
    return this.view.phase === "combat movement";
  }

  follow() {
    this.#pickIn(null);
  }

  /** @returns {Sheet} */
  sheet() {
    const { board, view, picks } = this;
    const { rockets } = this.prompt;
    const airborne = noticeList(view.warnings, "warning", (space) => this.visit(space));
    const battles = Object.values(view.fights).flat().length;
    const attack = battles ? `Go to combat: ${counted(battles, "battle")}` : "End combat moves";
    return {
      key: picks ? `move from ${picks.space}` : "move",
      body: [
        picks ? tray(this, picks) : this.#advice(),
        plannedAttacks(board),
        airborne.length > 0 && section("Still in the air", airborne),
        rockets.length > 0 && section("Rockets", choiceButtons(board, rockets)),
        this.actions(),
        this.orders(),
      ],
      foot: this.endPhase(this.#attacking ? attack : "End moves and place units"),
    };
  }

  /** @param {string | null} hovered @returns {Overlay} */
  overlay(hovered) {
    const { picks, choosing } = this;
    if (!picks) return {};
    /** @type {Record<string, Tone>} */
    const targets = {};
    for (const { destination, tone } of this.offered.offers) targets[destination] ??= toneOf(tone);
    const space = choosing?.space ?? (hovered === picks.space ? null : hovered);
    const offer = choosing?.previewed ?? this.offersTo(space)[0];
    const { power } = this.view;
    return {
      selection: { space: picks.space, stacks: picks.counters },
      targets,
      offer,
      arrows: offer ? [{ route: offer.route, power, tone: toneOf(offer.tone), preview: true }] : [],
    };
  }

  /** @param {string} space */
  actionAt(space) {
    const offers = this.offersTo(space);
    const labels = offers.filter(({ main }) => main).map(({ label }) => label);
    const others = labels.length === 1 && offers.length > 1;
    return labels.join(", or ") + (others ? " · right-click for other routes" : "");
  }

  floating() {
    return this.choosing && chooser(this, this.choosing);
  }

  /** @param {Click | StackClick} click */
  async click(click) {
    const { space } = click;
    this.choosing = null;
    if (space !== this.picks?.space) {
      await this.#asking;
      if (this.go(space, click, click.secondary)) return true;
      this.#pickIn(space);
    } else if (!("stack" in click) && !click.shift) {
      this.#pickIn(null);
      return true;
    }
    const { picks } = this;
    if (!picks) return false;
    if (click.ctrl || click.alt || (click.shift && !("stack" in click))) picks.all();
    else if ("stack" in click) this.#pickCounter(picks, click);
    this.picked();
    return true;
  }

  /** @param {Drag} drag */
  lift({ space, stack, cargo }) {
    if (space !== this.picks?.space) this.#pickIn(space);
    const { picks } = this;
    const lots = picks?.under(stack.key, cargo) ?? [];
    if (!lots.some((lot) => picks?.count(lot))) for (const lot of lots) picks?.set(lot, Infinity);
    this.picked();
  }

  /** @param {Drag} drag */
  async drop(drag) {
    await this.#asking;
    if (drag.over && drag.over !== drag.space) this.go(drag.over, drag);
  }

  cancel() {
    if (this.choosing) this.choosing = null;
    else this.#pickIn(null);
  }

  /** Picks the aircraft that a warning is about. @param {string} space */
  visit(space) {
    this.#pickIn(space);
    if (!this.picks) return super.visit(space);
    if (this.view.warnings.some((warning) => warning.space === space)) this.picks.airborne();
    this.board.panel.open("turn");
    this.picked();
    this.board.map.reveal([space]);
  }

  /** @param {string | null} space */
  offersTo(space) {
    return this.offered.offers.filter(({ destination }) => destination === space);
  }

  /**
   * Sends the picked units to a space, or asks how if there is more than one thing to do there,
   * or a fee to pay.
   * @param {string} space @param {{x: number, y: number}} at @param {boolean} [everyRoute]
   */
  go(space, { x, y }, everyRoute = false) {
    const offers = this.offersTo(space);
    const main = offers.filter((offer) => offer.main);
    if (!offers.length) return false;
    if (main.length === 1 && !main[0].fee && !everyRoute) this.board.send(main[0].orders);
    else this.choosing = { space, x, y, previewed: null };
    this.board.draw();
    if (this.choosing) document.getElementById("chooser")?.focus();
    return true;
  }

  /** Asks where the picked units may go. The old lights stay until then, to spare a flicker. */
  picked() {
    const ids = this.picks?.ids ?? [];
    /** @type {Promise<unknown>} */
    const asking = (ids.length ? this.board.game.offers(ids) : Promise.resolve(NO_OFFERS)).then(
      (offered) => {
        if (this.#asking !== asking) return this.#asking;
        this.offered = offered;
        return this.board.draw();
      },
    );
    this.#asking = asking;
    this.choosing = null;
    this.board.inspected = null;
    this.board.draw();
  }

  /** Resolves when the offers are those of the units now picked. */
  async answered() {
    await this.#asking;
  }

  /** @param {string | null} space */
  #pickIn(space) {
    const picks = space === null ? null : new Picks(this.view, space);
    this.picks = picks?.lots.length ? picks : null;
    this.offered = NO_OFFERS;
    this.choosing = null;
    this.#asking = Promise.resolve();
  }

  /** One more with each click, and none after the last. @param {Picks} picks @param {StackClick} click */
  #pickCounter(picks, { stack, cargo, shift, secondary }) {
    const lots = picks.under(stack.key, cargo);
    for (const lot of lots) {
      const count = picks.count(lot);
      if (shift || (secondary && !count)) picks.set(lot, Infinity);
      else if (secondary) picks.set(lot, count - 1);
      else picks.set(lot, (count + 1) % (lot.stack.ids.length + 1));
    }
  }

  #advice() {
    const goal = hint(
      `Pick units on the map, then ${this.#attacking ? "their target" : "where they go"}.`,
    );
    const special = this.prompt.hints.map((text) => hint(text));
    if (this.view.arrows.length) return [goal, ...special];
    return [
      goal,
      ...special,
      hint("Troops are offered every shore that a transport can take them to."),
      h(
        "p.hint.for-mouse",
        {},
        "Click for one unit, Shift-click for a stack, Ctrl-click for a whole space. Or drag.",
        " With the keyboard, press / and type a space's name.",
      ),
    ];
  }
}
