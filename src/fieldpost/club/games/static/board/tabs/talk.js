/** Talk in the game: for everyone, and within the viewer's team. */

import { h } from "../dom.js";
import { Line } from "../line.js";
import { hint, toggle } from "../parts/controls.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */

/**
 * @typedef {object} Remark
 * @property {number} number
 * @property {string} author
 * @property {boolean} own
 * @property {string} time
 * @property {[text: string, link: string][]} pieces
 * @property {string} hidden_for
 */

/**
 * @typedef {object} Channel
 * @property {"public" | "team"} name
 * @property {string} address
 * @property {string[]} players
 * @property {number} unread
 * @property {string} silence Why the viewer cannot write.
 * @property {Remark[]} remarks The latest.
 */

const LABELS = { public: "Everyone", team: "Your team" };
const OPEN_POLL_MS = 2500;
const CLOSED_POLL_MS = 8000;
const NEAR_THE_END_PIXELS = 80;

export class TalkTab {
  /** @type {Channel[]} */
  #channels = [];
  /** @type {Channel["name"]} */
  #chosen = "public";
  /** One for each, so that words for the team are never sent to everyone. */
  #drafts = { public: "", team: "" };
  #version = "";
  #refusal = "";
  #isSending = false;
  #isMarking = false;
  #isInView = false;
  #keepsToTheEnd = true;
  /** Counts requests, since the answer to an earlier one may come last. */
  #asked = 0;
  #answered = 0;
  #timer = 0;
  #board;
  #line;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#line = new Line(`${board.game.address}talk/`, board.root.dataset.token ?? "", () => {});
    const href = new URL("../styles/talk.css", import.meta.url).href;
    document.head.append(h("link", { rel: "stylesheet", href }));
    document.addEventListener("visibilitychange", () => this.#poll());
    this.#poll();
  }

  get isTyping() {
    return this.#drafts[this.#chosen] !== "";
  }

  get mark() {
    return unreadMark(this.#channels.reduce((sum, { unread }) => sum + unread, 0));
  }

  /** @returns {Channel | undefined} */
  get #channel() {
    return this.#channels.find(({ name }) => name === this.#chosen) ?? this.#channels[0];
  }

  /** Turns to the team's news. It never turns to everyone unasked: a plan might follow. */
  open() {
    const hasNews = this.#channels.some(({ name, unread }) => name === "team" && unread);
    if (hasNews && !this.isTyping) this.#chosen = "team";
    this.#keepsToTheEnd = true;
    this.#poll();
  }

  /** @returns {Sheet} */
  sheet() {
    const channel = this.#channel;
    if (!channel) return { key: "talk", size: "tall", body: hint("Fetching the talk…") };
    const { name, address, remarks } = channel;
    const page = remarks[0]?.number > 1 ? "Earlier talk" : "Open as a page";
    return {
      key: `talk ${name}`,
      size: "tall",
      body: remarks.length
        ? [h("a.talk-page", { href: address }, page), h("ol.remarks", {}, remarks.map(remarkItem))]
        : hint("Nothing has been said yet."),
      foot: [this.#switch(channel), this.#form(channel)],
    };
  }

  /** @param {HTMLElement | null} body The panel's, if it now shows this tab. */
  drawn(body) {
    this.#isInView = body !== null;
    if (!body) {
      this.#keepsToTheEnd = true;
      return;
    }
    body.onscroll = () => {
      const below = body.scrollHeight - body.scrollTop - body.clientHeight;
      this.#keepsToTheEnd = below < NEAR_THE_END_PIXELS;
    };
    if (this.#keepsToTheEnd) body.scrollTop = body.scrollHeight;
    this.#markRead();
  }

  /** @param {Channel} current */
  #switch(current) {
    const toggles = this.#channels.map(({ name, unread }) =>
      toggle([LABELS[name], unreadMark(unread)], name === current.name, () => {
        this.#chosen = name;
        this.#refusal = "";
        this.#keepsToTheEnd = true;
        this.#board.panel.draw();
      }),
    );
    return toggles.length > 1 && h("div.segments", {}, toggles);
  }

  /** @param {Channel} channel */
  #form({ name, silence, players }) {
    const draft = this.#drafts[name];
    if (silence && !draft) return hint(silence);
    const isPublic = name === "public";
    const field = h(
      "textarea",
      {
        "aria-label": isPublic ? "Say something" : "Say to your team",
        placeholder: isPublic ? "To everyone" : "To your team",
        rows: 2,
        oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
          (this.#drafts[name] = target.value),
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          this.#send(name);
        },
      },
      draft,
    );
    const fault = silence || this.#refusal;
    return h(
      "div.say",
      { "data-key": name },
      fault && h("p.notice.error", { role: "alert" }, fault),
      field,
      h("button.button", { onclick: () => this.#send(name) }, this.#isSending ? "Sending" : "Send"),
      hint(isPublic ? "Anyone can read this." : `Only for your team: ${players.join(", ")}.`),
    );
  }

  /** @param {Channel["name"]} channel */
  async #send(channel) {
    const text = this.#drafts[channel];
    if (this.#isSending || !text.trim()) return;
    this.#isSending = this.#keepsToTheEnd = true;
    this.#board.panel.draw();
    const { refusal } = await this.#ask("say", { channel, text, key: newKey() });
    this.#isSending = false;
    this.#refusal = refusal?.message ?? "";
    // Whatever was typed in the meantime stays in the box.
    const draft = this.#drafts[channel];
    if (!refusal && draft.startsWith(text)) this.#drafts[channel] = draft.slice(text.length);
    this.#board.panel.draw();
  }

  async #markRead() {
    const channel = this.#channel;
    if (!channel?.unread || !this.#isInView || this.#isMarking || document.hidden) return;
    this.#isMarking = true;
    await this.#ask("seen", { channel: channel.name, number: channel.remarks.at(-1)?.number });
    this.#isMarking = false;
  }

  async #poll() {
    clearTimeout(this.#timer);
    if (document.hidden) return;
    await this.#ask(`state?have=${this.#version}`);
    this.#markRead();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), this.#isInView ? OPEN_POLL_MS : CLOSED_POLL_MS);
  }

  /** @param {string} route @param {object} [body] */
  async #ask(route, body) {
    const turn = ++this.#asked;
    const answer = await this.#line.ask(route, body);
    if (answer.channels && turn > this.#answered) {
      this.#answered = turn;
      this.#version = answer.version;
      this.#channels = answer.channels;
      this.#board.panel.draw();
    }
    return answer;
  }
}

/** @param {Remark} remark */
function remarkItem({ number, author, own, time, pieces, hidden_for }) {
  const words = pieces.map(([text, href]) =>
    href ? h("a", { href, rel: "nofollow ugc noopener", target: "_blank" }, text) : text,
  );
  return h(
    "li",
    { "data-key": number, "data-own": own },
    h("p", {}, h("b", {}, author), " ", h("small", {}, time)),
    hidden_for && hint(`Hidden by a moderator: ${hidden_for}`),
    h("p.said", {}, words),
  );
}

/** @param {number} count */
function unreadMark(count) {
  return count > 0 && h("span.unread", {}, count, h("span.unseen", {}, " unread"));
}

/** Not `randomUUID`, which a club served over plain HTTP would lack. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
