/** The Talk tab: a channel for everyone, and a private one with each other player. */

import { h } from "../../board/dom.js";
import { Line } from "../../board/line.js";
import { hint, toggle } from "../../board/parts/controls.js";
import { sum } from "../../board/words.js";
import { keep, recall } from "../kept.js";

/** @import { Remark } from "../../board/tabs/talk.js" */
/** @import { Page } from "../page.js" */
/** @import { Sheet } from "../types.js" */

/** @typedef {{name: string, title: string, address: string, unread: number, silence: string, remarks: Remark[]}} Channel */

const POLL_MS = { inView: 2500, elsewhere: 6000 };
const AT_THE_END_PIXELS = 80;

export class TalkTab {
  /** @type {Channel[]} */
  #channels = [];
  /** @type {Record<string, string>} One for each channel, so that no words go to the wrong one. */
  #drafts;
  #chosen;
  #version = "";
  #refusal = "";
  #isSending = false;
  #isInView = false;
  #followsTheEnd = true;
  /** @type {Promise<any>} */
  #queue = Promise.resolve();
  #timer = 0;
  #page;
  #line;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#line = new Line(`${page.game.address}talk/`, page.root.dataset.token ?? "", () => {});
    this.#drafts = recall(page.state, "talk") ?? {};
    this.#chosen = Object.keys(this.#drafts)[0] ?? "public";
    document.addEventListener("visibilitychange", () => this.#poll());
    this.#poll();
  }

  get unread() {
    return sum(this.#channels.map(({ unread }) => unread));
  }

  get isTyping() {
    return this.#chosen in this.#drafts;
  }

  /** @returns {Channel | undefined} */
  get #channel() {
    return this.#channels.find(({ name }) => name === this.#chosen) ?? this.#channels[0];
  }

  /** @param {string} member */
  openWith(member) {
    const channel = this.#channels.find(({ name, title }) => name !== "public" && title === member);
    if (channel) this.#choose(channel);
  }

  /** @returns {Sheet} */
  sheet() {
    const channel = this.#channel;
    if (!channel) return { key: "talk", size: "tall", body: hint("Fetching the talk…") };
    const { name, address, remarks } = channel;
    const body = [
      h(
        "a.talk-page",
        { href: address },
        remarks[0]?.number > 1 ? "Earlier talk" : "Open as a page",
      ),
      h(
        "ol.remarks",
        {},
        remarks.map((remark) => this.#remark(remark)),
      ),
    ];
    return {
      key: `talk ${name}`,
      size: "tall",
      body: remarks.length ? body : hint("Nothing has been said yet. No promise binds anyone."),
      foot: [this.#channels.length > 1 && this.#switch(channel), this.#form(channel)],
    };
  }

  /** @param {HTMLElement | null} body The panel's, if it now shows this tab. */
  drawn(body) {
    const hasOpened = !!body && !this.#isInView;
    this.#isInView = !!body;
    if (!body) return;
    if (hasOpened) this.#poll();
    if (hasOpened || this.#followsTheEnd) body.scrollTop = body.scrollHeight;
    body.onscroll = () => {
      this.#followsTheEnd =
        body.scrollTop + body.clientHeight > body.scrollHeight - AT_THE_END_PIXELS;
    };
  }

  /** @param {Channel} channel */
  #choose({ name }) {
    this.#chosen = name;
    this.#refusal = "";
    this.#followsTheEnd = true;
    this.#page.panel.turnTo("talk");
    this.#poll();
  }

  /** @param {Channel} current */
  #switch(current) {
    const toggles = this.#channels.map((channel) => {
      const label = [
        channel.name !== "public" && this.#markOf(channel.title),
        channel.title,
        badge(channel.unread, "unread"),
      ];
      return toggle(label, channel === current, () => this.#choose(channel));
    });
    return h("div.choices.channels", { role: "group", "aria-label": "Channels" }, toggles);
  }

  /** @param {string} member */
  #markOf(member) {
    const holder = this.#page.state.holders.find((one) => one.member === member);
    return holder && this.#page.seats.mark(holder.seat);
  }

  /** @param {Remark} remark */
  #remark({ number, author, own, time, pieces, hidden_for: reason }) {
    const link = { rel: "nofollow ugc noopener", target: "_blank" };
    return h(
      "li",
      { "data-key": number, "data-own": own },
      h("p.speaker", {}, this.#markOf(author), h("b", {}, author), h("small", {}, time)),
      reason && hint(`Hidden by a moderator: ${reason}`),
      h(
        "p.said",
        {},
        pieces.map(([text, href]) => (href ? h("a", { href, ...link }, text) : text)),
      ),
    );
  }

  /** @param {Channel} channel */
  #form({ name, title, silence }) {
    const draft = this.#drafts[name] ?? "";
    if (silence && !draft) return hint(silence);
    const to = name === "public" ? "To everyone" : `To ${title}`;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
      if (sends) this.#send(name);
      return !sends;
    };
    /** @param {{target: HTMLTextAreaElement}} event */
    const oninput = ({ target }) => this.#note(name, target.value);
    const fault = silence || this.#refusal;
    return h(
      "div.say",
      { "data-key": name, "data-private": name !== "public" },
      fault && h("p.notice.error", { role: "alert" }, fault),
      h("textarea", { "aria-label": to, placeholder: to, rows: 2, oninput, onkeydown }, draft),
      h("button.button", { onclick: () => this.#send(name) }, "Send"),
      hint(name === "public" ? "Anyone can read this." : `Only you and ${title} can read this.`),
    );
  }

  /** @param {string} channel @param {string} text */
  #note(channel, text) {
    if (text) this.#drafts[channel] = text;
    else delete this.#drafts[channel];
    keep(this.#page.state, "talk", Object.keys(this.#drafts).length ? this.#drafts : null);
  }

  /** @param {string} channel */
  async #send(channel) {
    const text = this.#drafts[channel] ?? "";
    if (this.#isSending || !text.trim()) return;
    this.#isSending = this.#followsTheEnd = true;
    const key = Array.from(crypto.getRandomValues(new Uint8Array(32)), (n) =>
      (n % 16).toString(16),
    );
    const { refusal } = await this.#ask("say", { channel, text, key: key.join("") });
    this.#isSending = false;
    this.#refusal = refusal?.message ?? "";
    const now = this.#drafts[channel] ?? "";
    // Whatever was typed in the meantime stays in the box.
    if (!refusal && now.startsWith(text)) this.#note(channel, now.slice(text.length));
    this.#page.panel.draw();
  }

  async #poll() {
    if (document.hidden) return;
    await this.#ask(`state?have=${this.#version}`);
    const channel = this.#channel;
    if (this.#isInView && channel?.unread && !document.hidden) {
      await this.#ask("seen", { channel: channel.name, number: channel.remarks.at(-1)?.number });
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#poll(),
      this.#isInView ? POLL_MS.inView : POLL_MS.elsewhere,
    );
  }

  /** One at a time, so that older talk never follows newer. @param {string} route @param {object} [body] */
  async #ask(route, body) {
    const answer = await (this.#queue = this.#queue.then(() => this.#line.ask(route, body)));
    if (answer.channels) {
      this.#version = answer.version;
      this.#channels = answer.channels;
      this.#page.panel.draw();
    }
    return answer;
  }
}

/** @param {number} count @param {string} meaning */
export function badge(count, meaning) {
  return count > 0 && h("span.unread", {}, count, h("span.unseen", {}, ` ${meaning}`));
}
