/** The game at large: powers, how it is won, the unit reference, its papers, and resigning. */

import { h } from "../dom.js";
import { advances, incomes, rulesInForce } from "../house/ledger.js";
import { titleOf } from "../house/rules.js";
import { button, confirm, hint, section } from "../parts/controls.js";
import { prizesOf, sidesOf } from "../standings.js";
import { armyText, capitalised, counted, sum } from "../words.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Power } from "../types.js" */

export class GameTab {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @returns {Sheet} */
  sheet() {
    const { view, game, root, venue } = this.#board;
    const { ending } = game.state;
    const terms = [`Game ${game.state.game}`, view.title, root.dataset.options];
    const timed = !view.over && !game.state.computers.length;
    const links = [
      h("a.button", { href: root.dataset.rules, target: "_blank" }, "Read the rules"),
      h("a.button", { href: `${game.address}record.txt` }, "Export the record"),
      h("a.button", { href: `${game.address}dice` }, "Check the dice"),
      h("a.button", { href: `${game.address}luck/` }, "See each side's luck"),
      h("a.button", { href: `${game.address}charts/` }, "Chart income and armies"),
      h("a.button", { href: `${game.address}corrections/` }, "Corrections and take-backs"),
      h("a.button", { href: `${game.address}about` }, "Players and result"),
      timed && h("a.button", { href: `${game.address}about#clock` }, "See the clock"),
      !view.over && this.#playersButtons(),
    ];
    return {
      key: "game",
      size: "tall",
      body: [
        hint(terms.filter(Boolean).join(" · ")),
        ending && h("p", {}, h("b", {}, `${ending.result}. `), `${ending.how}. ${ending.note}`),
        h("div.choices", {}, venue ? links[0] : links),
        view.standings.map((line) => h("p", {}, line)),
        rulesInForce(view),
        sidesOf(view).map((side) => this.#side(side)),
        incomes(this.#board),
        advances(this.#board),
        view.powers.map((power) => this.#objectives(power)),
        section(`Units, as ${view.power} has them`, this.#reference()),
      ],
    };
  }

  #playersButtons() {
    const { view, game } = this.#board;
    if (!game.state.partners.length) {
      return view.seats.length > 0 && button("Resign", () => this.#resign());
    }
    return [
      h("a.button", { href: `${game.address}team` }, "Divide your powers"),
      h("a.button", { href: `${game.address}concede` }, "Resign"),
    ];
  }

  /** @param {string} side */
  #side(side) {
    const board = this.#board;
    const powers = board.view.powers.filter((power) => power.side === side && power.plays);
    const figures = powers.map((power) => [power.cash, power.income, this.#worth(power)]);
    const totals = figures[0].map((_, column) => sum(figures.map((line) => line[column])));
    const prizes = board.view.cities_to_win ? "Victory cities" : "Capitals";
    const cities = prizesOf(board.view, side).map(({ name, space }) =>
      h(
        "button.place",
        { onclick: () => board.show(space), ...board.pointsAt(space) },
        `★ ${name}`,
      ),
    );
    return section(
      `${side}: ${board.game.state.teams[side].join(", ")}`,
      table(
        ["Power", "Cash", "Income", "Army"],
        [
          ...powers.map((power, index) => [this.#name(power), ...figures[index]]),
          ["Together", ...totals],
        ],
      ),
      h("div.places", { role: "group", "aria-label": `${prizes} of the ${side}` }, cities),
    );
  }

  /** @param {Power} power */
  #objectives({ name, objectives }) {
    const lines = objectives.map(({ text, pays, met }) =>
      h(
        "li",
        { "data-met": met },
        h("span", {}, capitalised(text)),
        h("b", {}, met ? `✓ +${pays}` : pays, h("span.unseen", {}, met ? ", met" : ", not met")),
      ),
    );
    return lines.length > 0 && section(`${name}'s objectives`, h("ul.given.objectives", {}, lines));
  }

  /** @param {Power} power */
  #name({ name, holds_capital, technology, perks, tokens, reserve }) {
    const waiting = armyText(reserve);
    const notes = [
      !holds_capital && "No capital",
      ...[...technology, ...perks].map(titleOf),
      tokens && counted(tokens, "research token"),
      waiting && `To place: ${waiting}`,
    ];
    return [
      this.#board.pictures.mark(name),
      h("span.row-name", {}, name, h("small", {}, notes.filter(Boolean).join(" · "))),
    ];
  }

  /** What a power's units on the map cost. @param {Power} power */
  #worth({ name }) {
    const { view, pictures } = this.#board;
    const stacks = Object.values(view.spaces)
      .flatMap((space) => space.stacks ?? [])
      .flatMap((stack) => [stack, ...(stack.cargo ?? [])])
      .filter(({ power }) => power === name);
    return sum(stacks.map(({ kind, ids }) => ids.length * (pictures.typeOf(kind)?.cost ?? 0)));
  }

  #reference() {
    const { view, pictures } = this.#board;
    return table(
      ["Unit", "Cost", "Att", "Def", "Move"],
      view.units.map(({ kind, cost, attack, defence, move }) => [
        [
          pictures.unit(view.power, kind),
          h("span.row-name", {}, pictures.nameOf(kind), h("small", {}, kind)),
        ],
        ...[cost, attack, defence, move].map((value) => value || "–"),
      ]),
    );
  }

  #resign() {
    const board = this.#board;
    const body = () => hint("The other side wins at once. This cannot be undone.");
    confirm({ title: "Resign this game?", yes: "Resign", body }, async () => {
      await board.send("Resign");
      board.panel.open("turn");
    });
  }
}

/** @param {string[]} headings @param {Content[][]} rows */
function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, name)),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table.figures", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}
