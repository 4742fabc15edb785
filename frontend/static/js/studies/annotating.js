import { find } from "../dom.js";
import { gettext } from "../words.js";

const TYPING_MS = 2500; // Others' words come into the field only after such a pause, or they would move the caret.

/** An author's comment, mark, arrows and circles on the position on show. */
export class Annotating {
  #comment = find("#comment", HTMLTextAreaElement);
  #mark = find("#mark", HTMLSelectElement);
  #colour = find("#colour", HTMLSelectElement);
  #tools = [...find("#annotating", HTMLElement).querySelectorAll("button")];
  #tool = "";
  /** @type {string | null} Where the arrow that is being drawn begins. */
  #from = null;
  /** @type {unknown} */
  #shown;
  /** What the field held before the latest key. */
  #text = "";
  #typing = 0;
  #chapter;
  #changed;

  /**
   * @param {import("./chapter.js").Chapter} chapter
   * @param {() => void} changed
   */
  constructor(chapter, changed) {
    this.#chapter = chapter;
    this.#changed = changed;
    this.#comment.oninput = () => {
      const was = this.#text;
      this.#text = this.#comment.value;
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => {
        this.#typing = 0;
        changed();
      }, TYPING_MS);
      chapter.setComment(this.#text, was);
    };
    this.#mark.onchange = () => chapter.setMark(this.#mark.value);
    for (const button of this.#tools) {
      button.onclick = () => {
        [this.#tool, this.#from] = [this.#tool === button.dataset.tool ? "" : String(button.dataset.tool), null];
        changed();
      };
    }
  }

  /** @returns {import("../study/desk.js").Pen | null} */
  get pen() {
    if (!this.#tool || !this.#chapter.isAuthor) return null;
    const prompt =
      this.#tool === "arrow"
        ? gettext("Tap where the arrow begins, and then where it ends. Press Arrow again to move pieces.")
        : gettext("Tap a point to circle it. Press Circle again to move pieces.");
    const sketch = this.#from ? [`${this.#colour.value} ${this.#from}`] : [];
    return { prompt, sketch, touch: (point) => this.#touch(point) };
  }

  /** @param {string} point */
  #touch(point) {
    const from = this.#from;
    this.#from = this.#tool === "arrow" && !from ? point : null;
    if (this.#from || from === point) this.#changed();
    else this.#chapter.toggleShape([this.#colour.value, from, point].filter(Boolean).join(" "));
  }

  show() {
    const { node, isAuthor } = this.#chapter;
    const [field, text] = [this.#comment, node.comment ?? ""];
    if (node !== this.#shown) {
      [field.value, this.#from] = [text, null];
      field.blur(); // The next key was not meant for this move.
    } else if (field.value.trim() !== text.trim() && !(this.#typing && document.activeElement === field)) {
      const behind = field.value.slice(0, field.selectionStart).trimEnd().slice(-20);
      const caret = text.includes(behind) ? text.indexOf(behind) + behind.length : text.length;
      field.value = text;
      if (document.activeElement === field) field.setSelectionRange(caret, caret);
    }
    [this.#shown, this.#text] = [node, field.value];
    Object.assign(this.#mark, { value: node.mark ?? "", disabled: !node.parent });
    for (const button of this.#tools) button.ariaPressed = String(button.dataset.tool === this.#tool);
    find("#annotating", HTMLElement).hidden = !isAuthor;
  }
}
