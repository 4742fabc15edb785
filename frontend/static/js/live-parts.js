// Keeps the parts of a page that have `data-live` up to date, by fetching them again from the server.

import { fetchFromSite } from "./api.js";
import { addLayout } from "./board/layout.js";
import { showLocalTimes } from "./local-times.js";

/**
 * @typedef {object} Page
 * @property {() => boolean} isStale
 * @property {() => void} [onFetch] Called as a fetch begins.
 * @property {() => void} onShown Called once its parts are on the page.
 * @property {() => number} [pauseMs] The least pause that the server asks for.
 */

const LEAST_PAUSE_MS = 1000;
// A page that is slow to fetch is fetched less often, so that a crowd eases off by itself on a busy site.
const PAUSE_PER_FETCH_MS = 10;

export class LiveParts {
  /** @type {Map<string, string>} Each part as last fetched. The page's own copy has boards drawn into it. */
  #fetched = new Map();
  #isBusy = false;
  #isPressing = false;
  #url;
  #page;

  /**
   * @param {string} url
   * @param {Page} page
   */
  constructor(url, page) {
    this.#url = url;
    this.#page = page;
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#isPressing = type === "pointerdown";
      });
    }
  }

  async refresh() {
    if (this.#isBusy || !this.#page.isStale()) return;
    this.#isBusy = true;
    this.#page.onFetch?.();
    const began = performance.now();
    try {
      const response = await fetchFromSite(this.#url);
      const parts = new DOMParser().parseFromString(await response.text(), "text/html");
      // Replacing a button in mid-press would lose the click.
      if (response.ok && !this.#isPressing) {
        const layouts = JSON.parse(parts.querySelector("#layouts")?.textContent ?? "{}");
        for (const [key, layout] of Object.entries(layouts)) addLayout(key, layout);
        for (const part of parts.querySelectorAll("[data-live]")) this.#replace(part);
        this.#page.onShown();
      }
    } catch {
      // It is tried again after the pause.
    }
    const pauseMs = Math.min(PAUSE_PER_FETCH_MS * (performance.now() - began), 15 * LEAST_PAUSE_MS);
    setTimeout(
      () => {
        this.#isBusy = false;
        this.refresh();
      },
      Math.max(pauseMs, LEAST_PAUSE_MS, this.#page.pauseMs?.() ?? 0),
    );
  }

  /** @param {Element} part */
  #replace(part) {
    const old = document.getElementById(part.id);
    if (!old || this.#fetched.get(part.id) === part.innerHTML) return;
    this.#fetched.set(part.id, part.innerHTML);
    const focused = document.activeElement?.id;
    const scrolled = [...old.querySelectorAll(".scrolls[id]")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
    showLocalTimes(part);
    old.replaceWith(part);
    for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo({ left: scrollLeft });
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}
