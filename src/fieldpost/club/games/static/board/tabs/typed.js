/** Orders typed as in a letter: one line or a whole turn. */

import { h } from "../dom.js";
import { hint, primary, refusalNote } from "../parts/controls.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Refusal } from "../types.js" */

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
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @returns {Sheet} */
  sheet() {
    const { scene, view } = this.#board;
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
        field,
        this.#note(),
        hint(`One order a line. The start of a name is enough. Units: ${kinds}. Ctrl-Enter sends.`),
        scene.orders(),
      ],
      foot: primary("Send orders", () => this.#send()),
    };
  }

  #note() {
    const answer = this.#answer;
    if (!answer) return null;
    if (answer === "accepted") return h("p.notice.success", { role: "status" }, "Orders accepted.");
    return [
      refusalNote(answer.refusal, answer.line),
      answer.inPart && hint("The lines before it were played, and have been taken out of the box."),
    ];
  }

  async #send() {
    const { game } = this.#board;
    if (game.isSending || !this.#text.trim()) return;
    const lines = this.#text.split("\n");
    const { step } = game.state;
    const refusal = await game.order(this.#text);
    const index = (refusal?.line ?? 0) - 1;
    const inPart = index > 0 && game.state.step !== step;
    this.#answer = refusal ? { refusal, line: lines[index]?.trim(), inPart } : "accepted";
    if (!refusal || inPart) this.#text = refusal ? lines.slice(index).join("\n") : "";
    this.#board.draw();
    if (index >= 0) selectLine(lines.slice(inPart ? index : 0, index + 1));
  }
}

/** @param {string[]} lines The box's lines, up to the one to select. */
function selectLine(lines) {
  const field = document.getElementById("typed");
  if (!(field instanceof HTMLTextAreaElement)) return;
  const end = lines.join("\n").length;
  field.focus();
  field.setSelectionRange(end - lines[lines.length - 1].length, end);
}
