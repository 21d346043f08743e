/** The battle view. Everyone sees the same dice; whoever must decide gets the controls beneath. */

import { h } from "../dom.js";
import { descriptionOf, ruleLink } from "../house/rules.js";
import { reportView, titleOf } from "../parts/battle.js";
import { choiceButtons, hint, primary, row, stepper, toggle } from "../parts/controls.js";
import { fightingOn, plannedAttacks } from "../parts/forecast.js";
import { LossOrder } from "../parts/loss-order.js";
import { reportOf, reportsOf } from "../reports.js";
import { counted, sum } from "../words.js";
import { END_COMBAT } from "./combat.js";
import { Scene } from "./scene.js";

/** @import { Content } from "../dom.js" */
/** @import { Click, Drag } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Choice, Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

/** @template [P=unknown] @extends {Scene<P>} */
export class BattleScene extends Scene {
  /** Outside a battle, the gunfire whose losses are being chosen. */
  get #gunfire() {
    return reportsOf(this.board.game.entries).find(({ over }) => !over);
  }

  get title() {
    const { battle } = this.view;
    if (!battle) return this.#gunfire ? titleOf(this.#gunfire) : super.title;
    const title = titleOf(reportOf(this.board.game.entries, battle));
    return battle.kind === "battle" ? `${title}, round ${battle.round}` : title;
  }

  /** @returns {Sheet} */
  sheet() {
    const { battle } = this.view;
    const foot = this.decision();
    if (!battle) {
      const dice = this.#gunfire && reportView(this.board, this.#gunfire);
      return { key: "decision", body: [dice, this.answers(), this.orders()], foot };
    }
    const report = reportOf(this.board.game.entries, battle);
    return {
      key: `battle in ${battle.space}, round ${battle.round}`,
      size: "wide",
      body: [this.answers(), reportView(this.board, report, battle), this.orders()],
      foot,
    };
  }

  /** What will not fit beneath. @returns {HTMLElement[]} */
  answers() {
    return [];
  }

  /** @returns {Content} */
  decision() {
    return hint(`${this.view.waiting_for.join(" and ")} must decide.`);
  }
}

/** @extends {BattleScene<Prompts["choice"]>} */
export class ChoiceScene extends BattleScene {
  /** Of the choices that are for a number of units, only those for so many are shown. */
  #count = 0;

  get #most() {
    return Math.max(0, ...this.prompt.choices.map(({ count }) => count ?? 0));
  }

  follow() {
    this.#count = this.#most;
  }

  /** A house rule's question has buttons for its answers, if they are few and need no filling in. */
  get #forms() {
    const { forms } = this.view;
    return sum(forms.map(({ rows }) => rows.length)) < this.prompt.choices.length ? [] : forms;
  }

  answers() {
    const { board, view } = this;
    const [form] = view.forms;
    if (!form) return [];
    const answer = board.forms.draw(this.#forms, "Your answer");
    const rule = hint(ruleLink(form.rule), ": ", descriptionOf(form.rule));
    return [answer || rule, !view.battle && plannedAttacks(board, true)].filter((part) => !!part);
  }

  decision() {
    const { text, choices } = this.prompt;
    const [first, ...others] = choices.filter(({ count }) => !count);
    const numbered = choices.filter(({ count }) => count === this.#count);
    const range = { value: this.#count, least: 1, most: this.#most };
    const set = this.edit((/** @type {number} */ count) => (this.#count = count));
    return [
      h("p.asked", {}, text),
      fightingOn(this.board),
      choiceButtons(this.board, others),
      choiceButtons(this.board, numbered, range.most > 1 && stepper("How many", range, set)),
      primary(first.label, () => this.board.send(first.orders)),
    ];
  }

  /** Fighters without a carrier choose on the map; a retreat is too grave for a stray click. */
  get #onMap() {
    return this.prompt.on_map ? this.prompt.choices : [];
  }

  /** @returns {Overlay} */
  overlay() {
    return { targets: Object.fromEntries(this.#onMap.map(({ space }) => [space, "land"])) };
  }

  /** @param {Click} click */
  click({ space }) {
    const choice = this.#onMap.find((one) => one.space === space);
    if (choice) this.board.send(choice.orders);
    return !!choice;
  }
}

/** @extends {BattleScene<Prompts["losses"]>} */
export class LossesScene extends BattleScene {
  /** @type {number[]} For each of the prompt's groups. */
  #counts = [];

  follow() {
    this.#counts = this.prompt.units.map(({ suggested }) => suggested);
  }

  decision() {
    const { pictures } = this.board;
    const { count, units, choices } = this.prompt;
    const mixed = new Set(units.map(({ power }) => power)).size > 1;
    const rows = units.map(({ kind, power, ids, cargo }, index) =>
      row(
        pictures.counter({ power, kind, count: ids.length }),
        pictures.nameOf(kind),
        [mixed && power, cargo && `carrying ${cargo}`].filter(Boolean).join(", "),
        stepper(
          pictures.nameOf(kind),
          { value: this.#counts[index], most: Math.min(ids.length, count) },
          this.edit((value) => this.#set(index, value)),
        ),
      ),
    );
    const missing = count - sum(this.#counts);
    const label = missing ? `Choose ${missing} more` : `Lose ${this.#chosen(false)}`;
    const exceeded = this.#exceeded();
    return [
      h("p.asked", {}, `Choose ${counted(count, "casualty", "casualties")}.`),
      h("ul.rows.casualties", { "aria-label": "Casualties" }, rows),
      exceeded.map(({ kinds, most }) =>
        h("p.notice.error", {}, `At most ${most} of these hits can fall on ${kinds.join(", ")}.`),
      ),
      choiceButtons(this.board, choices),
      primary(label, () => this.#send(), missing > 0 || exceeded.length > 0),
    ];
  }

  #exceeded() {
    const { caps, units } = this.prompt;
    /** @param {string[]} kinds */
    const chosen = (kinds) =>
      sum(this.#counts.filter((_, index) => kinds.includes(units[index].kind)));
    return caps.filter(({ kinds, most }) => chosen(kinds) > most);
  }

  /** One more of these spares one of the others, the dearest first. @param {number} index @param {number} value */
  #set(index, value) {
    const counts = this.#counts;
    counts[index] = value;
    while (sum(counts) > this.prompt.count) {
      counts[counts.findLastIndex((count, other) => count > 0 && other !== index)] -= 1;
    }
  }

  /** @param {boolean} withPowers */
  #chosen(withPowers) {
    const lots = this.prompt.units.map(({ power, kind }, index) => {
      const count = this.#counts[index];
      return count && `${withPowers ? `${power} ` : ""}${count} ${kind}`;
    });
    return lots.filter(Boolean).join(", ");
  }

  #send() {
    const { prefix, units } = this.prompt;
    const ids = units.flatMap((group, index) => group.ids.slice(0, this.#counts[index]));
    this.board.send(`${prefix}${this.#chosen(true)} using ${ids.join(", ")}`);
  }
}

/** @extends {BattleScene<Prompts["lossOrder"]>} */
export class LossOrderScene extends BattleScene {
  #order = new LossOrder(this.board, []);
  /** @type {Choice | null} */
  #submarines = null;

  follow() {
    this.#order = new LossOrder(this.board, this.prompt.units);
    this.#submarines = null;
  }

  decision() {
    const { prefix, choices, submarines } = this.prompt;
    /** @param {string} orders */
    const withSubmarines = (orders) => `${this.#submarines?.orders ?? ""}\n${orders}`.trim();
    const plans = [null, ...submarines].map((choice) =>
      toggle(
        choice?.label ?? "Ask me about my submarines",
        choice === this.#submarines,
        this.edit(() => (this.#submarines = choice)),
      ),
    );
    return [
      h("p.asked", {}, "You are attacked. In what order will you take losses?"),
      this.#order.draw(),
      submarines.length > 0 && h("div.segments", {}, plans),
      choiceButtons(
        this.board,
        choices.map((choice) => ({ ...choice, orders: withSubmarines(choice.orders) })),
      ),
      primary("Defend in this order", () =>
        this.board.send(withSubmarines(prefix + this.#order.text)),
      ),
    ];
  }
}

/** Dice that have been rolled stay in view until the viewer goes on. */
export class ResultScene extends Scene {
  get title() {
    const { reports } = this.board.news;
    return reports.length > 1 ? counted(reports.length, "result") : titleOf(reports[0]);
  }

  /** @returns {Sheet} */
  sheet() {
    const { reports } = this.board.news;
    return {
      key: `result of ${reports[0].key}`,
      size: reports.some(({ kind }) => kind === "battle") ? "wide" : "low",
      body: [reports.map((report) => reportView(this.board, report)), this.orders()],
      foot: this.#onward(),
    };
  }

  #onward() {
    const { prompt } = this.view;
    const close = this.edit(() => this.cancel());
    if (prompt?.prompt !== "combat") return primary("Continue", close);
    const left = prompt.fights.length;
    if (!left && this.view.forms.length) return primary("Continue", close);
    return left ? primary(`Continue: ${left} more to fight`, close) : this.endPhase(END_COMBAT);
  }

  /** @returns {Overlay} */
  overlay() {
    return { selection: { space: this.board.news.reports[0].space } };
  }

  /** Turning to the map is going on. @param {Click} click */
  click(click) {
    this.cancel();
    return this.board.scene.click(click);
  }

  /** @param {Drag} drag */
  lift(drag) {
    this.cancel();
    this.board.scene.lift(drag);
  }

  cancel() {
    this.board.news.reports = [];
  }
}
