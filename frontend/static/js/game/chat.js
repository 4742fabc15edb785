import { fetchFromSite } from "../api.js";
import { find, html, setText } from "../dom.js";
import { shownName } from "../words.js";

/** @typedef {import("../types.js").ChatLine} ChatLine */

/** The chat, which shares its place with the moves. */
export class Chat {
  #pane = find("#chat", HTMLElement);
  #log = find("#lines", HTMLElement);
  #field = find("#say input", HTMLInputElement);
  #mute = find("#mute", HTMLInputElement);
  /** @type {Set<number>} */
  #shown = new Set();
  /** @type {number[]} The ids of the opponent's lines. */
  #theirs = [];
  #lastRead = 0;
  /** @type {Set<string>} Sent, and not yet confirmed or refused. */
  #sending = new Set();
  #isLoaded = false;
  #id;
  #side;
  #players;
  #send;

  /**
   * @param {Pick<import("../types.js").GameState, "id" | "players">} game
   * @param {string} side
   * @param {(action: import("../types.js").Action) => Promise<boolean>} send
   */
  constructor({ id, players }, side, send) {
    this.#id = id;
    this.#players = players;
    this.#side = side;
    this.#send = send;
    document.addEventListener("visibilitychange", () => this.#noteRead());
    find("#say", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say(this.#field.value);
    });
    this.#mute.addEventListener("change", async () => {
      await send({ type: "mute", muted: this.#mute.checked });
      this.load();
    });
  }

  /** Catches up with the server's record. */
  async load() {
    const response = await fetchFromSite(`/api/v1/games/${this.#id}/chat`).catch(() => null);
    if (!response?.ok) return;
    /** @type {import("../types.js").Chat} */
    const { open, muted, read, lines } = await response.json();
    if (!this.#isLoaded) this.#mute.checked = muted;
    for (const control of document.querySelectorAll("#say > *")) control.toggleAttribute("disabled", !open);
    this.#lastRead = Math.max(this.#lastRead, read);
    for (const line of lines) this.#show(line);
    this.#noteRead();
    this.#log.classList.toggle("muted", muted);
    this.#isLoaded = true;
  }

  /** @param {ChatLine} line */
  add(line) {
    this.#show(line);
    this.#noteRead();
  }

  /** @param {string} text It stays in the field until it is confirmed, so a refusal loses nothing. */
  async #say(text) {
    if (!text.trim() || this.#sending.has(text)) return;
    this.#sending.add(text);
    const isSaid = await this.#send({ type: "chat", text });
    this.#sending.delete(text);
    // The player may have begun their next line meanwhile.
    if (isSaid && this.#field.value.startsWith(text)) this.#field.value = this.#field.value.slice(text.length);
  }

  /** @param {ChatLine} line */
  #show({ id, side, name, text }) {
    if (this.#shown.has(id)) return;
    this.#shown.add(id);
    const isOwn = side === this.#side;
    const entry = html(
      "p",
      { className: isOwn ? "own" : "theirs" },
      html("b", {}, shownName({ ...this.#players[side], name })),
      " ",
      html("bdi", {}, text),
    );
    entry.dataset.id = String(id);
    const later = [...this.#log.querySelectorAll("p")].find((other) => Number(other.dataset.id) > id);
    this.#log.insertBefore(entry, later ?? null);
    this.#log.scrollTop = this.#log.scrollHeight;
    if (!isOwn) this.#theirs.push(id);
  }

  onPaneChange() {
    if (this.#pane.hidden) return;
    this.#noteRead();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** Lines in view are read. The server keeps the mark, for a reload and for the player's other devices. */
  #noteRead() {
    const newest = Math.max(0, ...this.#theirs);
    if (!this.#pane.hidden && !document.hidden && newest > this.#lastRead) {
      this.#lastRead = newest;
      this.#send({ type: "read", line: newest });
    }
    const unread = this.#theirs.filter((id) => id > this.#lastRead).length;
    setText(find("#unread", HTMLElement), unread ? String(unread) : "");
  }
}
