/** The line to the club: requests that outlast a lost connection, and word of the other's moves. */

/** @import { Refusal } from "./types.js" */

const PATIENCE_MS = 20_000;
const LONGEST_PAUSE_MS = 8000;
const HIDDEN_POLL_MS = 15_000;
const LEAP = 10_000;

/**
 * A restore from a backup makes the step leap, and what the page holds may never have happened.
 * @param {{step: number}} known @param {{step: number}} news
 * @returns {boolean} Whether the page is now being loaded afresh.
 */
export function reloadIfRestored(known, news) {
  const wasRestored = Math.abs(news.step - known.step) >= LEAP;
  if (wasRestored) location.reload();
  return wasRestored;
}

export class Line {
  #address;
  #token;
  #changed;
  #failing = 0;
  #streamIsDown = false;

  /** @param {string} address The game's. @param {string} token @param {() => void} changed */
  constructor(address, token, changed) {
    this.#address = address;
    this.#token = token;
    this.#changed = changed;
  }

  get isDown() {
    return this.#failing > 0 || this.#streamIsDown;
  }

  /**
   * Asks until the club answers. A body is sent again as it was: its key makes that safe.
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>} What the route sends, or `{refusal}`.
   */
  async ask(route, body) {
    let answer = await this.#try(route, body);
    if (answer) return answer;
    this.#failing += 1;
    this.#changed();
    for (let pause = 250; !answer; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      await new Promise((wake) => setTimeout(wake, pause));
      answer = await this.#try(route, body);
    }
    this.#failing -= 1;
    this.#changed();
    return answer;
  }

  /**
   * A browser has only six connections to a site, so a hidden tab gives up its stream and polls.
   * @param {(news: {step: number, stage: string} | null) => void} heard Null says to go and look.
   */
  listen(heard) {
    /** @type {EventSource | undefined} */
    let stream;
    let timer = 0;
    /** @param {boolean} down */
    const note = (down) => {
      if (down === this.#streamIsDown) return;
      this.#streamIsDown = down;
      this.#changed();
    };
    const connect = () => {
      stream?.close();
      clearInterval(timer);
      if (document.hidden) {
        timer = setInterval(() => heard(null), HIDDEN_POLL_MS);
        return;
      }
      stream = new EventSource(`${this.#address}live`);
      stream.onmessage = ({ data }) => {
        note(false);
        heard(JSON.parse(data));
      };
      stream.onerror = () => {
        note(true);
        // The browser tries again by itself, except after an error page, such as a proxy's.
        if (stream?.readyState === EventSource.CLOSED) timer = setTimeout(connect, 3000);
      };
    };
    document.addEventListener("visibilitychange", connect);
    connect();
  }

  /** Null if it is worth trying again. @param {string} route @param {object} [body] */
  async #try(route, body) {
    const posting = body && {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.#currentToken() },
      body: JSON.stringify(body),
    };
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(this.#address + route, { ...posting, signal });
      if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
      return response.status > 500 ? null : { refusal: failure(response.status) };
    } catch {
      return null;
    }
  }

  /** Signing in again in another tab changes the token. */
  #currentToken() {
    return /\bcsrftoken=(\w+)/.exec(document.cookie)?.[1] ?? this.#token;
  }
}

/** @param {number} status @returns {Refusal} */
function failure(status) {
  const message = `The club could not answer (error ${status}). Reload the page and try again.`;
  return { kind: "error", rule: "", message, line: null };
}
