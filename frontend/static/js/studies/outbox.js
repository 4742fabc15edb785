import { ask } from "../api.js";
import { recall, remember } from "../storage.js";

/** @typedef {import("../types.js").Action} Action */

const RETRY_MS = 2000;
const TYPING_MS = 500;

export const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36) + Date.now().toString(36);

/**
 * An author's changes on their way to the site, in order. They are stored in the browser, so closing the page while
 * offline loses none. Two tabs share them, and the site carries out only one copy of each.
 */
export class Outbox {
  /** Why they are waiting, if the last try failed. */
  delay = "";
  #isSending = false;
  #timer = 0;
  #key;
  #url;
  #listener;

  /**
   * @param {string} study
   * @param {string} author
   * @param {{changed(): void, done(news: any): void, refused(action: Action, problem: string): void}} listener
   */
  constructor(study, author, listener) {
    this.#key = `outbox:${study}:${author}`;
    this.#url = `/api/v1/studies/${study}/actions`;
    this.#listener = listener;
  }

  /** @returns {Action[]} */
  get #waiting() {
    return recall(this.#key, []);
  }

  get isEmpty() {
    return !this.#waiting.length;
  }

  /** @param {Action} action */
  add(action) {
    const waiting = [...this.#waiting];
    const last = waiting.at(-1);
    const place = (/** @type {Action} */ { type, chapter, path, editor }) => String([type, chapter, editor, path]);
    // Only the latest text of a comment is needed, unless an earlier one may be on its way.
    const isMerged = last && action.type === "comment" && place(last) === place(action) && !last.isSent;
    if (isMerged) waiting.pop();
    remember(this.#key, [...waiting, { ...action, ...(isMerged && { was: last.was }), action_id: randomId() }]);
    this.sendIn(action.type === "comment" ? TYPING_MS : 0);
  }

  /** @param {number} ms */
  sendIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), ms);
  }

  async #send() {
    const [first, ...rest] = this.#waiting;
    if (this.#isSending) return;
    if (!first) return this.#listener.changed();
    this.#isSending = true;
    remember(this.#key, [{ ...first, isSent: true }, ...rest]);
    const { answer, problem, code, status } = await ask(this.#url, { ...first, isSent: undefined });
    this.#isSending = false;
    // Waiting may mend anything else: no network, a server that restarts, a limit, or another player being signed in.
    const isRefused = [400, 409, 413, 422].includes(status) || code === "unknown_chapter";
    this.delay = answer || isRefused ? "" : problem;
    if (!this.delay)
      remember(
        this.#key,
        this.#waiting.filter(({ action_id }) => action_id !== first.action_id),
      );
    if (answer) this.#listener.done(answer);
    else if (isRefused) this.#listener.refused(first, problem);
    this.#listener.changed();
    const isTyping = this.#waiting.length === 1 && this.#waiting[0].type === "comment";
    this.sendIn(this.delay ? RETRY_MS : isTyping ? TYPING_MS : 0);
  }
}
