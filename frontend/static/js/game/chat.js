import { find, html, setText } from "../dom.js";

/** @typedef {import("../types.js").ChatLine} ChatLine */

/** The chat, which shares its place with the moves. */
export class Chat {
  #pane = find("#chat", HTMLElement);
  #log = find("#lines", HTMLElement);
  #field = find("#say input", HTMLInputElement);
  #mute = find("#mute", HTMLInputElement);
  /** @type {Set<number>} */
  #shown = new Set();
  #unread = 0;
  #isLoaded = false;
  #id;
  #side;

  /**
   * @param {string} id
   * @param {string} side
   * @param {(action: import("../types.js").Action) => Promise<boolean>} send
   */
  constructor(id, side, send) {
    this.#id = id;
    this.#side = side;
    for (const tab of document.querySelectorAll("[data-pane]")) tab.addEventListener("click", () => this.#turnTo(tab));
    find("#say", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      // The text stays in the field until it comes back, so a refusal loses nothing.
      if (this.#field.value.trim()) send({ type: "chat", text: this.#field.value });
    });
    this.#mute.addEventListener("change", async () => {
      await send({ type: "mute", muted: this.#mute.checked });
      setTimeout(() => this.load(), 500);
    });
  }

  /** Catches up with the server's record. */
  async load() {
    const response = await fetch(`/api/v1/games/${this.#id}/chat`).catch(() => null);
    if (!response?.ok) return;
    /** @type {{open: boolean, muted: boolean, lines: ChatLine[]}} */
    const { open, muted, lines } = await response.json();
    if (!this.#isLoaded) this.#mute.checked = muted;
    for (const control of document.querySelectorAll("#say > *")) control.toggleAttribute("disabled", !open);
    for (const line of lines) this.add(line);
    this.#log.classList.toggle("muted", muted);
    this.#isLoaded = true;
  }

  /** @param {ChatLine} line */
  add({ id, side, name, text }) {
    if (this.#shown.has(id)) return;
    this.#shown.add(id);
    const isOwn = side === this.#side;
    const entry = html("p", { className: isOwn ? "own" : "theirs" }, html("b", {}, name), " ", html("bdi", {}, text));
    entry.dataset.id = String(id);
    const later = [...this.#log.querySelectorAll("p")].find((other) => Number(other.dataset.id) > id);
    this.#log.insertBefore(entry, later ?? null);
    this.#log.scrollTop = this.#log.scrollHeight;
    if (isOwn && text === this.#field.value.trim().replace(/\s+/g, " ")) this.#field.value = "";
    if (!isOwn && this.#pane.hidden) this.#count(this.#unread + 1);
  }

  /** @param {Element} chosen */
  #turnTo(chosen) {
    for (const tab of document.querySelectorAll("[data-pane]")) {
      tab.ariaPressed = String(tab === chosen);
      find(`#${tab.getAttribute("data-pane")}`, HTMLElement).hidden = tab !== chosen;
    }
    if (this.#pane.hidden) return;
    this.#count(0);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {number} unread */
  #count(unread) {
    this.#unread = unread;
    setText(find("#unread", HTMLElement), unread ? String(unread) : "");
  }
}
