/**
 * The viewer's orders: one list of lines, however they were given. Every change is saved at the
 * club, which answers with what the lines come to. Until then the browser keeps it.
 */

import { keep, recall } from "./kept.js";
import { linesOf, withLine } from "./lines.js";

/** @import { Refusal } from "../board/types.js" */
/** @import { Game } from "./game.js" */
/** @import { State, Verdict } from "./types.js" */

/** @typedef {{round: number, base: string, text: string}} Unsaved `base` is what the club had. */

const TYPING_PAUSE_MS = 500;

export class Draft {
  text = "";
  /** @type {{why: string, text: string} | null} Lines that were overtaken before they were saved. */
  aside = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** Whether a change has taken the player's "ready" back. */
  isReopened = false;
  /** @type {string[]} */
  #earlier = [];
  /** @type {string | null} The text that is on its way. */
  #sent = null;
  /** @type {Promise<void> | null} */
  #saving = null;
  #isTyping = false;
  #timer = 0;
  #game;
  #changed;

  /** @param {Game} game @param {() => void} changed */
  constructor(game, changed) {
    this.#game = game;
    this.#changed = changed;
    this.#take(recall(game.state, "orders"));
    if (!this.isSaved) this.#saveIn(0);
    document.addEventListener("visibilitychange", () => this.save());
  }

  get lines() {
    return linesOf(this.text);
  }

  get isSaved() {
    return this.text === this.#stored;
  }

  get isReady() {
    return this.isSaved && !!this.#game.state.draft?.ready;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Of the saved lines. */
  get verdicts() {
    return this.#game.state.draft?.preview.lines ?? [];
  }

  get faults() {
    return this.verdicts.filter(({ status }) => status !== "done");
  }

  get #stored() {
    return this.#game.state.draft?.text ?? "";
  }

  /** A line that has only moved keeps its verdict until the next comes. @param {number} index */
  verdictOf(index) {
    const [line, judged] = [this.lines[index], linesOf(this.#stored)];
    const place = judged[index] === line ? index : judged.indexOf(line);
    return this.verdicts.find((verdict) => verdict.line === place + 1);
  }

  /** @param {string[]} lines */
  add(...lines) {
    this.replace(() => false, ...lines);
  }

  /** @param {(line: string, verdict?: Verdict) => boolean} goes @param {string[]} lines */
  replace(goes, ...lines) {
    const left = this.lines.filter((line, index) => !goes(line, this.verdictOf(index)));
    this.set(lines.reduce(withLine, left));
  }

  /** @param {string[]} lines */
  set(lines) {
    this.#earlier.push(this.text);
    this.#write(lines.join("\n"), false);
  }

  /** A run of keystrokes is undone as one. @param {string} text */
  type(text) {
    if (!this.#isTyping) this.#earlier.push(this.text);
    this.#write(text, true);
  }

  undo() {
    const text = this.#earlier.pop();
    if (text !== undefined) this.#write(text, false);
  }

  /** @param {boolean} wanted Whether the lines that were set aside join the orders. */
  settleAside(wanted) {
    const lines = linesOf(this.aside?.text ?? "").filter((line) => !this.lines.includes(line));
    this.aside = null;
    this.#keep();
    if (wanted) this.set([...this.lines, ...lines]);
    else this.#changed();
  }

  /** Resolves once the club has the orders, or has refused them. */
  save() {
    clearTimeout(this.#timer);
    return (this.#saving ??= this.#saveAll().finally(() => {
      this.#saving = null;
      this.#changed();
    }));
  }

  /** @param {boolean} ready @param {number} round The one that the player was looking at. */
  async declare(ready, round) {
    await this.save();
    if (!this.isSaved) return;
    this.isReopened = false;
    this.refusal = await this.#game.ask("orders", { round, ready });
    this.#changed();
  }

  /** A new state came. @param {State} before */
  follow(before) {
    const { round, seat } = this.#game.state;
    const base = before.draft?.text ?? "";
    const isSameDesk = round === before.round && seat === before.seat;
    if (isSameDesk && (this.#stored === base || this.#stored === this.#sent)) return this.#keep();
    const unsaved = { round: before.round, base, text: this.text };
    this.#earlier = [];
    this.#isTyping = this.isReopened = false;
    this.refusal = null;
    this.#take({ aside: this.aside, unsaved: this.text === base ? null : unsaved });
  }

  /**
   * The club's orders count, unless ours grew from just those.
   * @param {{aside: Draft["aside"], unsaved: Unsaved | null} | null} own
   */
  #take(own) {
    const { round, draft } = this.#game.state;
    const unsaved = draft && own?.unsaved;
    this.text = this.#stored;
    this.aside = (draft && own?.aside) ?? null;
    if (unsaved && unsaved.round === round && unsaved.base === this.#stored) {
      this.text = unsaved.text;
    } else if (unsaved?.text.trim() && unsaved.text !== this.#stored) {
      const why =
        unsaved.round === round
          ? "Your orders were changed by mail or in another window before these were saved."
          : `Round ${unsaved.round} was evaluated before these were saved.`;
      this.aside = { why, text: unsaved.text };
    }
    this.#keep();
  }

  /** @param {string} text @param {boolean} isTyping */
  #write(text, isTyping) {
    this.isReopened ||= this.isReady;
    this.text = text.replaceAll("\0", "");
    this.#isTyping = isTyping;
    this.#keep();
    this.#saveIn(isTyping ? TYPING_PAUSE_MS : 0);
    this.#changed();
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  /** A change takes "ready" back, so that half-made orders are not evaluated early. */
  async #saveAll() {
    this.refusal = null;
    while (!this.isSaved && !this.refusal && this.#sent !== this.text) {
      const { round } = this.#game.state;
      this.#sent = this.text;
      this.refusal = await this.#game.ask("orders", { round, text: this.text, ready: false });
    }
    this.#sent = null;
  }

  #keep() {
    const { state } = this.#game;
    const unsaved = this.isSaved
      ? null
      : { round: state.round, base: this.#stored, text: this.text };
    keep(state, "orders", unsaved || this.aside ? { unsaved, aside: this.aside } : null);
  }
}
