import { find, html, setText } from "./dom.js";

/**
 * @typedef {{label: string, run: () => void}} Answer
 * @typedef {{text: string, answers?: Answer[], takesFocus?: boolean, isPartOfTurn?: boolean}} Notice
 */

const FLASH_MS = 5000;
// A press this soon after one question replaced another was meant for the first.
const SETTLE_MS = 600;

/** The one place where the page speaks up. Its size is fixed, so nothing shifts when it does. */
export class Noticeboard {
  #box = find("#notice", HTMLElement);
  #text = find("p", HTMLElement, this.#box);
  #answers = find(".answers", HTMLElement, this.#box);
  /** @type {Notice | null} */
  #standing = null;
  /** @type {Notice | null} */
  #flash = null;
  /** @type {Element | null} */
  #focusBefore = null;
  #timer = 0;
  #labels = "";
  #swappedAt = -Infinity;

  /** @param {Notice | null} notice What holds for as long as its cause does. */
  show(notice) {
    // A new question must not wait behind an old remark.
    if (notice?.answers && notice.text !== this.#standing?.text) this.#flash = null;
    this.#standing = notice;
    this.#draw();
  }

  /** @param {string | null} text Shown for a few seconds, over anything else. */
  flash(text) {
    clearTimeout(this.#timer);
    this.#flash = text ? { text } : null;
    if (text) this.#timer = setTimeout(() => this.flash(null), FLASH_MS);
    this.#draw();
  }

  #draw() {
    const { text = "", takesFocus = false } = this.#flash ?? this.#standing ?? {};
    // A remark hides a question's answers, but not a button that is one of the player's moves.
    const isPartOfTurn = this.#standing?.isPartOfTurn;
    const answers = (this.#flash && !isPartOfTurn ? undefined : this.#standing?.answers) ?? [];
    this.#box.classList.toggle("shown", text !== "");
    const isSwap = this.#labels !== "" && text !== this.#text.textContent && !takesFocus && !isPartOfTurn;
    if (isSwap) {
      this.#swappedAt = performance.now();
      setTimeout(() => this.#draw(), SETTLE_MS + 20);
    }
    setText(this.#text, text);
    // Buttons that are still wanted stay, or a press that has begun would be lost.
    const labels = answers.map(({ label }) => label).join();
    if (labels !== this.#labels) {
      this.#labels = labels;
      this.#replaceButtons(answers, takesFocus);
    }
    for (const [index, button] of this.#answers.querySelectorAll("button").entries()) {
      button.onclick = answers[index].run;
      button.disabled = !isPartOfTurn && performance.now() - this.#swappedAt < SETTLE_MS;
    }
  }

  /**
   * @param {Answer[]} answers
   * @param {boolean} takesFocus
   */
  #replaceButtons(answers, takesFocus) {
    const hadFocus = this.#answers.contains(document.activeElement);
    const buttons = answers.map(({ label }, i) =>
      html("button", { type: "button", className: i === 0 && answers.length > 1 ? "primary" : "" }, label),
    );
    if (!hadFocus) this.#focusBefore = document.activeElement;
    this.#answers.replaceChildren(...buttons);
    const next = takesFocus ? buttons[0] : hadFocus ? this.#focusBefore : null;
    if (next instanceof HTMLElement || next instanceof SVGElement) next.focus({ preventScroll: true });
  }
}
