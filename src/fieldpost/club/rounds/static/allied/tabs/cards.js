/** The Cards tab: the hand, the cards that lie before players, the event and escalation. */

import { h } from "../../board/dom.js";
import { button, hint, section, select } from "../../board/parts/controls.js";
import { counted } from "../../board/words.js";
import { giving, playing } from "../lines.js";
import { hasEvent } from "../top-bar.js";
import { budgetFoot } from "./budget.js";
import { faultOf } from "./order-list.js";

/** @import { Page } from "../page.js" */
/** @import { Blank, HeldCard, LaidCard, Sheet, Verdict } from "../types.js" */

const WHEN = {
  positive: "",
  negative: "acts a round later",
  laid: "acts now",
  event: "for everyone",
};

export class CardsTab {
  /** The card for which a taker is being chosen. */
  #given = "";
  /** @type {Map<string, string[]>} What is filled in on each card. */
  #forms = new Map();
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** @returns {Sheet} */
  sheet() {
    const page = this.#page;
    const { view, state } = page;
    const facing = view.laid.filter(({ target }) => target === state.seat);
    const elsewhere = view.laid.filter((card) => !facing.includes(card));
    const hand = view.hand.map((card, index) => {
      const copy = view.hand.slice(0, index).filter(({ name }) => name === card.name).length;
      return this.#held(card, copy);
    });
    const none = state.round ? "You hold no card." : "You draw your first card in round 1.";
    return {
      key: "cards",
      size: "tall",
      body: [
        facing.length > 0 &&
          section(
            "Against you this round",
            facing.map((card) => this.#laid(card)),
          ),
        state.seat && section("Your hand", hand.length ? hand : hint(none)),
        elsewhere.length > 0 &&
          section(
            "Before other players",
            elsewhere.map((card) => this.#laid(card)),
          ),
        section(
          "Event",
          view.event && hasEvent(view)
            ? face("event", view.event)
            : hint("There is none this round."),
        ),
        section("Escalation", hint(escalationOf(page))),
        piles(page),
      ],
      foot: budgetFoot(page),
    };
  }

  /** @param {LaidCard} card */
  #laid(card) {
    const where = card.field && `, in ${card.field}`;
    const note = `Played by ${card.user} on ${card.target}${where}.`;
    return face("laid", card, h("p.hint", {}, this.#page.seats.coloured(note)));
  }

  /** @param {HeldCard} card @param {number} copy Which of its name it is. */
  #held(card, copy) {
    const { draft, state } = this.#page;
    const used = draft.verdicts.filter(({ mark }) => mark?.thing === card.name)[copy];
    const form = used ? this.#used(used) : this.#form(card, `${card.name} ${copy} ${state.round}`);
    return face(card.negative ? "negative" : "positive", card, state.draft && form);
  }

  /** @param {Verdict} used */
  #used(used) {
    const { draft } = this.#page;
    const fault = faultOf(used);
    return h(
      "div.used",
      {},
      h("code", {}, used.order),
      h(
        "button.link",
        { onclick: () => draft.replace((_, verdict) => verdict?.line === used.line) },
        "Take back",
      ),
      fault && h("p.notice.warning", {}, fault),
    );
  }

  /** @param {HeldCard} card @param {string} key */
  #form(card, key) {
    const page = this.#page;
    const values = this.#forms.get(key) ?? card.blanks.map(() => "");
    const blanks = card.blanks.map((blank, index) => {
      const choose = (/** @type {string} */ value) => {
        this.#forms.set(key, values.with(index, value));
        page.draw();
      };
      const list = select(blank.label, this.#options(blank), values[index], choose);
      return blank.choices.length > 0 && h("label", {}, h("span", {}, blank.label), list);
    });
    const isComplete = card.blanks.every(({ optional }, index) => optional || values[index]);
    const fallsBack =
      card.fallback && card.blanks.some(({ optional }, index) => optional && !values[index]);
    const play = {
      disabled: !isComplete || !page.draft.isSaved,
      onclick: () => page.give(playing(card, values)),
    };
    const isGiven = this.#given === key;
    const offer = () => {
      this.#given = isGiven ? "" : key;
      page.draw();
    };
    const takers = Object.entries(page.seats.rivals).map(([seat, name]) =>
      h("button.place", { onclick: () => page.give(giving(card.name, seat)) }, `To ${name}`),
    );
    return [
      blanks.some(Boolean) && h("div.blanks", {}, blanks),
      fallsBack && h("small", {}, `Left open: ${card.fallback}.`),
      h(
        "div.choices",
        {},
        h("button.button.play", play, "Play"),
        !card.negative &&
          h("button.button", { onclick: offer, "aria-expanded": isGiven }, "Give away"),
        button("Discard", () => page.give(card.discard)),
      ),
      isGiven && h("div.places", {}, takers),
    ];
  }

  /** @param {Blank} blank */
  #options({ kind, choices, optional }) {
    const { seats, chart, view } = this.#page;
    /** @param {string} choice */
    const label = (choice) => {
      if (kind === "player") return seats.name(choice);
      const holding = view.fields[choice];
      return holding
        ? `${choice} ${chart.nameOf(choice)}${holding.owner ? ` (${holding.owner})` : ""}`
        : choice;
    };
    const listed = choices.map((choice) => [choice, label(choice)]);
    return { "": optional ? "Leave open" : "Choose…", ...Object.fromEntries(listed) };
  }
}

/**
 * @param {keyof typeof WHEN} kind
 * @param {{name: string, text: string}} card
 * @param {import("../../board/dom.js").Content} [more]
 */
function face(kind, { name, text }, more) {
  return h(
    "article.playing-card",
    { "data-kind": kind, "aria-label": name },
    h("header", {}, h("h4", {}, name), h("small", {}, WHEN[kind])),
    h("p", {}, text),
    more,
  );
}

/** @param {Page} page */
function escalationOf({ view: { level, reckonings, settings } }) {
  return (
    `The level is ${level}. At ${settings.reckoning_level} comes a Reckoning, in which provinces ` +
    `and capitals score. There ${reckonings === 1 ? "has" : "have"} been ${reckonings || "none"} so far.` +
    (settings.reckoning_interval
      ? ` One also comes every ${counted(settings.reckoning_interval, "round")}.`
      : "")
  );
}

/** @param {Page} page */
function piles({ view: { deck, discards } }) {
  const summary = `${counted(deck, "card")} in the deck, ${discards.length} discarded`;
  return h("details.recap", {}, h("summary", {}, summary), hint(discards.toSorted().join(", ")));
}
