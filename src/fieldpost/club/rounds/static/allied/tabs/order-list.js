/** The orders, each a line that can be typed in, with what it would come to. */

import { h } from "../../board/dom.js";
import { hint, iconButton } from "../../board/parts/controls.js";
import { counted } from "../../board/words.js";
import { repeated, timesOf } from "../lines.js";

/** @import { Page } from "../page.js" */
/** @import { Verdict } from "../types.js" */

const AS_TYPED = {
  spellcheck: "false",
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
};
const SYNTAX = {
  "2 A WEU-CEU": "Move or attack, board or land",
  "F(A) NWA-SAT": "Sail a manned fleet",
  "A EEU-CEU for Red": "Help another player",
  "! F MTN-MEA": "Bombard",
  "* A WEU": "Produce an army",
  "* F WEU-MTN": "Launch a fleet",
  "* Mill WEU": "Build",
  "* N WEU": "Train a farmer (N) or worker (I)",
  "N-I WEU": "Retrain",
  "X Mill WEU": "Demolish",
  "# 2 I to Red": "Trade",
  "card: Militia (WEU)": "Play a card",
  "lose A WEU": "Choose a loss",
  "// a note": "Only you see it",
};

export class OrderList {
  #asText = false;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const page = this.#page;
    const { draft } = page;
    const turn = () => {
      this.#asText = !this.#asText;
      page.draw();
    };
    return h(
      "section.order-list",
      { "aria-label": "Your orders" },
      h(
        "header",
        {},
        h("h3", {}, "Your orders"),
        h(
          "small",
          {},
          draft.isSaved ? draft.text && "Saved" : draft.refusal ? "Not saved" : "Saving…",
        ),
        h("button.link", { onclick: turn }, this.#asText ? "As a list" : "As text"),
        iconButton("Undo the last change", "undo", () => draft.undo(), !draft.canUndo),
      ),
      this.#asText
        ? this.#text()
        : h(
            "ol",
            {},
            [...draft.lines, ""].map((line, index) => this.#row(line, index)),
          ),
      syntax(page),
    );
  }

  #text() {
    const { draft } = this.#page;
    /** @param {{target: HTMLTextAreaElement}} event */
    const oninput = ({ target }) => draft.type(target.value);
    return [
      h("textarea.typed", { "aria-label": "Typed orders", ...AS_TYPED, oninput }, draft.text),
      ...draft.faults.map((fault) =>
        h("p.notice.error", {}, h("span", {}, `Line ${fault.line}: `, withCode(faultOf(fault)))),
      ),
    ];
  }

  /** The last row is empty, and becomes an order by being typed in. @param {string} line @param {number} index */
  #row(line, index) {
    const page = this.#page;
    const { draft } = page;
    const isNew = index === draft.lines.length;
    const verdict = isNew ? undefined : draft.verdictOf(index);
    const fault = faultOf(verdict);
    const field = h(
      "textarea",
      {
        ...AS_TYPED,
        ...page.pointsAt(verdict?.arrow?.route ?? []),
        rows: 1,
        enterkeyhint: "next",
        "aria-label": isNew ? "Type an order" : `Order ${index + 1}`,
        "aria-invalid": !!fault,
        "aria-describedby": `verdict-${index}`,
        placeholder: isNew && "Type an order",
        oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
          draft.type(draft.lines.toSpliced(index, 1, target.value).join("\n")),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, index),
      },
      line,
    );
    return h(
      "li",
      { "data-key": index, "data-status": verdict?.status, "data-new": isNew },
      field,
      !isNew && this.#tools(line, index),
      h(
        "small",
        { id: `verdict-${index}` },
        fault ? withCode(fault) : verdict?.mark?.words,
        !fault && costOf(verdict),
      ),
    );
  }

  /** @param {string} line @param {number} index */
  #tools(line, index) {
    const { draft } = this.#page;
    const times = timesOf(line);
    const name = `order ${index + 1}`;
    /** @param {string[]} lines */
    const put = (...lines) => draft.set(draft.lines.toSpliced(index, 1, ...lines));
    return h(
      "span.tools",
      {},
      times > 1 &&
        iconButton(`One fewer in ${name}`, "minus", () => put(repeated(line, times - 1))),
      iconButton(
        `Move ${name} up`,
        "up",
        () => this.#shift(index, -1, '[data-key="up"]'),
        index === 0,
      ),
      iconButton(`Remove ${name}`, "close", () => put()),
    );
  }

  /** @param {KeyboardEvent} event @param {number} index */
  #key(event, index) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step || event.isComposing || (event.shiftKey && event.key !== "Enter")) return;
    event.preventDefault();
    if (event.altKey) this.#shift(index, step, "textarea");
    else this.#focus(index + step, "textarea");
  }

  /** The focus goes with the line. @param {number} index @param {number} step @param {string} control */
  #shift(index, step, control) {
    const { lines } = this.#page.draft;
    const other = index + step;
    if (!(index in lines && other in lines)) return;
    this.#page.draft.set(lines.with(index, lines[other]).with(other, lines[index]));
    this.#focus(other, control);
  }

  /** @param {number} index @param {string} control */
  #focus(index, control) {
    const found = this.#page.root.querySelector(`.order-list li[data-key="${index}"] ${control}`);
    if (found instanceof HTMLElement) found.focus();
  }
}

/** @param {Verdict} [verdict] */
export function faultOf(verdict) {
  if (!verdict || verdict.status === "done") return "";
  const { status, reason, done, mark } = verdict;
  if (status === "rejected") return reason;
  const share = done < (mark?.count ?? 0) ? `Only ${done} of ${mark?.count}` : "Cut short";
  return `${done ? share : `Would be ${status}`}. ${reason}`;
}

/** The club puts orders between backticks. @param {string} text */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {Verdict} [verdict] */
function costOf(verdict) {
  const { actions = 0, industry = 0 } = verdict ?? {};
  const costs = [actions > 0 && counted(actions, "action"), industry > 0 && `${industry} industry`];
  return costs.map((cost) => cost && h("span.cost", {}, ` · ${cost}`));
}

/** @param {Page} page */
function syntax({ root }) {
  const forms = Object.entries(SYNTAX).flatMap(([form, meaning]) => [
    h("dt", {}, h("code", {}, form)),
    h("dd", {}, meaning),
  ]);
  return h(
    "details.recap",
    {},
    h("summary", {}, "How orders are written"),
    h("dl.syntax", {}, forms),
    hint(
      "They are paid for from the top, after the cards. ",
      h("a", { href: `${root.dataset.rules}#orders`, target: "_blank" }, "All the forms"),
    ),
  );
}
