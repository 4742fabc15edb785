// Which steps are done. This browser remembers them, and the address remembers the step on show.

import { find } from "../dom.js";

const KEY = "lesson";

export class Progress {
  /** @type {Set<string>} */
  #done = new Set();

  /** @param {string[] | null} known A pupil's, from the server, as a class's tablets are shared. */
  constructor(known) {
    if (known) {
      this.#done = new Set(known);
      return;
    }
    try {
      this.#done = new Set(JSON.parse(localStorage.getItem(KEY) ?? "[]"));
    } catch {
      // A browser that blocks storage can still learn.
    }
  }

  /** @param {string} key */
  has(key) {
    return this.#done.has(key);
  }

  /** @param {string} key */
  add(key) {
    this.#done.add(key);
    try {
      localStorage.setItem(KEY, JSON.stringify([...this.#done]));
    } catch {
      // As above.
    }
  }

  /** @param {string} current */
  show(current) {
    for (const link of find(".progress", HTMLElement).querySelectorAll("a")) {
      const key = link.hash.slice(1);
      link.ariaCurrent = key === current ? "step" : null;
      link.classList.toggle("finished", this.has(key));
      find(".done", HTMLElement, link).hidden = !this.has(key);
    }
  }
}
