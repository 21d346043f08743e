/** The Report tab: what happened in a round, tied to the map, and the rounds before it. */

import { h } from "../../board/dom.js";
import { hint, primary, section, select } from "../../board/parts/controls.js";
import { counted } from "../../board/words.js";
import { fieldCard } from "./field.js";
import { withCode } from "./order-list.js";

/** @import { Page } from "../page.js" */
/** @import { Outcome, Report, Sentence, Sheet } from "../types.js" */

/** A step with nothing else is folded away. */
const ROUTINE = ["Budget", "Earned", "Gained", "Fed"];
/** What comes of these is told by other sentences. */
const MOVES = ["Moved", "Fired"];

export class ReportTab {
  /** @type {number | null} The round that was opened by the report on show, unless it is the latest. */
  #earlier = null;
  /** @type {number | null} The one that is being fetched. */
  #wanted = null;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  get view() {
    const { game, state } = this.#page;
    return game.viewOf(this.#earlier ?? state.round) ?? state.view;
  }

  catchUp() {
    this.#earlier = this.#wanted = null;
  }

  /** @returns {Sheet} */
  sheet() {
    const page = this.#page;
    const { state, field } = page;
    const { report, round } = this.view;
    const failed = report.orders.filter(
      ({ player, status }) => player === state.seat && status !== "done",
    );
    const steps = report.sections.map((step) => this.#step(step));
    const told = report.sections.flatMap(({ sentences }) => sentences);
    const there = told.filter(({ fields }) => fields.includes(field ?? ""));
    const named = new RegExp(`\\b${state.seat}\\b(?! Worker)`);
    const own = told.filter(
      (one) => state.seat && isNews(one) && !MOVES.includes(one.kind) && named.test(one.text),
    );
    const body = field
      ? [
          fieldCard(page, field),
          section(
            `${report.title} in ${field}`,
            there.length ? this.#sentences(there) : hint("Nothing happened here."),
          ),
        ]
      : [
          own.length > 0 && section(`${report.title} for you`, this.#sentences(own)),
          failed.length > 0 &&
            section(
              "Your orders that failed",
              h(
                "ul.outcomes",
                {},
                failed.map((one) => this.#outcome(one)),
              ),
            ),
          section(`${report.title}, step by step`, h("div.steps", {}, steps, this.#orders(report))),
        ];
    const write =
      state.draft &&
      !page.draft.isReady &&
      primary("Write orders", () => {
        page.marching = null;
        page.panel.turnTo("orders");
      });
    return { key: `report ${round} ${field}`, body, foot: [this.#stepper(), write] };
  }

  #stepper() {
    const latest = this.#page.state.round;
    const at = this.#wanted ?? this.#earlier ?? latest;
    const titles = Array.from({ length: latest + 1 }, (_, n) => [
      n,
      n ? `Round ${n - 1}` : "The deal",
    ]);
    /** @param {string} label @param {string} sign @param {number} to */
    const step = (label, sign, to) => {
      const state =
        to < 0 || to > latest ? { "aria-disabled": true } : { onclick: () => this.#go(to) };
      return h("button.icon-button", { "aria-label": label, title: label, ...state }, sign);
    };
    return h(
      "div.rounds",
      {},
      step("Earlier round", "‹", at - 1),
      select("Round", Object.fromEntries(titles), String(at), (round) => this.#go(Number(round))),
      step("Later round", "›", at + 1),
    );
  }

  /** @param {number} round */
  async #go(round) {
    const page = this.#page;
    this.#wanted = round;
    page.refusal = await page.game.recall(round);
    if (this.#wanted !== round) return;
    if (!page.refusal) this.#earlier = round;
    this.#wanted = null;
    page.pointed = [];
    page.draw();
  }

  /** @param {Report["sections"][number]} step */
  #step({ title, sentences }) {
    const summary = h("summary", {}, title);
    return h(
      "details.step",
      { "data-key": title, open: sentences.some(isNews) },
      summary,
      this.#sentences(sentences),
    );
  }

  /** @param {Sentence[]} sentences */
  #sentences(sentences) {
    const items = sentences.map(({ text, kind, fields, private: isSecret }) =>
      h(
        "li",
        { "data-kind": kind },
        this.#pointer(
          fields,
          this.#page.seats.coloured(text),
          isSecret && h("small.secret", {}, " secret"),
        ),
      ),
    );
    return h("ul.told", {}, items);
  }

  /** @param {Report} report */
  #orders({ orders }) {
    const { seats } = this.#page;
    return [...new Set(orders.map(({ player }) => player))].map((seat) => {
      const given = orders.filter(({ player }) => player === seat);
      const failed = given.filter(({ status }) => status !== "done").length;
      const note = counted(given.length, "order") + (failed ? `, ${failed} failed` : "");
      return h(
        "details.step",
        { "data-key": seat },
        h("summary", {}, `Orders of ${seats.name(seat)} `, h("small", {}, note)),
        h(
          "ul.outcomes",
          {},
          given.map((outcome) => this.#outcome(outcome)),
        ),
      );
    });
  }

  /** @param {Outcome} outcome */
  #outcome({ text, status, reason, done, count }) {
    const fields = (text.match(/\b[A-Z]{3}\b/g) ?? []).filter((code) => code in this.view.fields);
    const share = done > 0 && done < count ? ` (${done} of ${count})` : "";
    const verdict =
      status !== "done" && h("small", {}, h("b", {}, status + share), ": ", withCode(reason));
    return h("li", { "data-status": status }, this.#pointer(fields, h("code", {}, text), verdict));
  }

  /** Words that show their fields on the map. @param {string[]} fields @param {import("../../board/dom.js").Content[]} words */
  #pointer(fields, ...words) {
    const page = this.#page;
    const onclick = () => {
      page.point(fields);
      page.chart.reveal(fields);
    };
    return fields.length
      ? h("button", { ...page.pointsAt(fields), onclick }, ...words)
      : h("p", {}, ...words);
  }
}

/** @param {Sentence} sentence */
function isNews({ kind, text }) {
  return !ROUTINE.includes(kind) || text.includes("out of supply");
}
