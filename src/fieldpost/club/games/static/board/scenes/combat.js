/** The list of battles, raids and rockets still to be settled. */

import { BattlePlan } from "../parts/battle-plan.js";
import { button, choiceButtons, confirm, hint, primary } from "../parts/controls.js";
import { fightCard } from "../parts/fight.js";
import { Scene } from "./scene.js";

/** @import { Click } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Fight, Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

export const END_COMBAT = "Continue to non-combat moves";

/** @extends {Scene<Prompts["combat"]>} */
export class CombatScene extends Scene {
  /** @type {Fight | undefined} The one that the primary button begins. */
  #next;
  /** @type {Map<string, BattlePlan>} */
  #plans = new Map();

  get #ready() {
    return this.prompt.fights.filter(({ choices }) => choices.length);
  }

  follow() {
    [this.#next] = this.#ready;
  }

  /** @returns {Sheet} */
  sheet() {
    const { board } = this;
    const { fights } = this.prompt;
    const next = this.#next;
    const body = () => hint("Each is fought to the end, and your cheapest units are lost first.");
    const fightAll = () =>
      confirm({ title: "Fight every battle?", yes: "Fight them all", body }, () =>
        board.send("End phase"),
      );
    return {
      key: "combat",
      body: [
        fights.length > 1 && hint("Choose the next battle here or on the map."),
        fights.map((fight) => this.#card(fight)),
        this.actions(),
        this.orders(),
      ],
      foot: next
        ? [
            fights.length > 1 && button("Fight all", fightAll),
            this.#begin(next),
          ]
        : this.endPhase(END_COMBAT),
    };
  }

  /** @param {string | null} hovered @returns {Overlay} */
  overlay(hovered) {
    const listed = this.prompt.fights.find(({ space }) => space === hovered);
    const space = (listed ?? this.#next)?.space;
    return space ? { selection: { space } } : {};
  }

  /** @param {Click} click */
  click({ space }) {
    const fight = this.#ready.find((one) => one.space === space);
    this.#next = fight ?? this.#next;
    return !!fight;
  }

  /** @param {Fight} fight */
  #card(fight) {
    const later = !fight.choices.length;
    const choose = () => (this.#next = later ? this.#next : fight);
    const how = { chosen: fight === this.#next, later, choose };
    const plan = how.chosen && ["land", "sea"].includes(fight.kind) && this.#plan(fight).draw();
    return fightCard(this.board, fight, how, choiceButtons(this.board, fight.choices), plan);
  }

  /** @param {Fight} fight */
  #begin(fight) {
    const plan = this.#plan(fight);
    const planned = { label: "Fight as planned", orders: plan.orders };
    const { label, orders } = plan.isMade ? planned : fight.choices[0];
    return primary(`${label}: ${fight.space}`, () => this.board.send(orders));
  }

  /** @param {Fight} fight */
  #plan(fight) {
    const key = JSON.stringify([fight.space, fight.attackers, fight.landing]);
    const plan = this.#plans.get(key) ?? new BattlePlan(this.board, fight);
    this.#plans.set(key, plan);
    return plan;
  }
}
