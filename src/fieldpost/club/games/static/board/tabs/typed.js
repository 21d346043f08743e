/** Orders typed as in a letter: one line or a whole turn. */

import { h } from "../dom.js";
import { button, hint, primary, refusalNote } from "../parts/controls.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Note, Refusal, Review } from "../types.js" */

const FORMS = `Purchases: UNITS
Combat movement:
  UNITS from A to B [via X] [bombing]
Combat:
  B: retreat after round 2 [to A]
Non-combat moves:
  UNITS from A to B
Placing:
  UNITS in A
Done`;

export class TypedTab {
  #text = "";
  /** @type {{refusal: Refusal, line?: string, inPart: boolean} | "accepted" | null} */
  #answer = null;
  /** @type {Note[]} On the orders that were last played. */
  #notes = [];
  /** @type {{review: Review, lines: string[]} | null} */
  #check = null;
  /** The stopped orders that have been put in the box. */
  #offered = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} text */
  load(text) {
    this.#text = this.#offered = text;
    this.#answer = this.#check = null;
    this.#notes = [];
  }

  /** @returns {Sheet} */
  sheet() {
    const { scene, view } = this.#board;
    const stopped = view.kept?.stopped_by ? view.kept : null;
    if (stopped && stopped.text !== this.#offered && !this.#text.trim()) this.load(stopped.text);
    const field = h(
      "textarea.typed",
      {
        id: "typed",
        "aria-label": "Typed orders",
        rows: 8,
        spellcheck: "false",
        autocapitalize: "off",
        placeholder: FORMS,
        oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
          (this.#text = target.value),
        onkeydown: (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) this.#send();
        },
      },
      this.#text,
    );
    const kinds = view.units.map(({ kind }) => kind).join(", ");
    return {
      key: "typed",
      size: "tall",
      body: [
        stopped && h("p.notice.warning", {}, `Your orders stopped. ${stopped.stopped_by}`),
        field,
        this.#check ? reviewed(this.#check) : this.#note(),
        (this.#check?.review.notes ?? this.#notes).map(({ line, message }) =>
          h("p.notice.warning", {}, `Line ${line}: ${message}`),
        ),
        hint(`One order a line. The start of a name is enough. Units: ${kinds}. Ctrl-Enter sends.`),
        scene.orders(),
      ],
      foot: [button("Check", () => this.#try()), primary("Send orders", () => this.#send())],
    };
  }

  #note() {
    const answer = this.#answer;
    if (!answer) return null;
    if (answer === "accepted") {
      const { kept } = this.#board.view;
      const rest = kept && !kept.stopped_by && " The rest goes on once the defender has answered.";
      return h("p.notice.success", { role: "status" }, "Orders accepted.", rest);
    }
    return [
      refusalNote(answer.refusal, answer.line),
      answer.inPart && hint("The lines before it were played, and have been taken out of the box."),
    ];
  }

  async #try() {
    const text = this.#text;
    if (!text.trim()) return;
    this.#check = { review: await this.#board.game.check(text), lines: text.split("\n") };
    this.#board.draw();
  }

  async #send() {
    const { game } = this.#board;
    if (game.isSending || !this.#text.trim()) return;
    const lines = this.#text.split("\n");
    const { step } = game.state;
    const refusal = await game.order(this.#text);
    const index = (refusal?.line ?? 0) - 1;
    const inPart = index > 0 && game.state.step !== step;
    this.#check = null;
    this.#notes = !refusal || inPart ? game.state.notes : [];
    this.#answer = refusal ? { refusal, line: lines[index]?.trim(), inPart } : "accepted";
    if (!refusal || inPart) this.#text = refusal ? lines.slice(index).join("\n") : "";
    this.#board.draw();
    if (index >= 0) selectLine(lines.slice(inPart ? index : 0, index + 1));
  }
}

/** @param {{review: Review, lines: string[]}} check */
function reviewed({ review: { faults, reading }, lines }) {
  const clean = "No faults. Nothing has been played, and no die rolled.";
  return [
    !faults.length && h("p.notice.success", { role: "status" }, clean),
    ...faults.map((fault) => {
      const note = refusalNote(fault, lines[(fault.line ?? 0) - 1]?.trim());
      if (fault.remedy) note.append(h("small", {}, fault.remedy));
      return note;
    }),
    reading &&
      h("details.recap", {}, h("summary", {}, "How it was read"), h("pre.script", {}, reading)),
  ];
}

/** @param {string[]} lines The box's lines, up to the one to select. */
function selectLine(lines) {
  const field = document.getElementById("typed");
  if (!(field instanceof HTMLTextAreaElement)) return;
  const end = lines.join("\n").length;
  field.focus();
  field.setSelectionRange(end - lines[lines.length - 1].length, end);
}
