import { find } from "../dom.js";
import { gettext } from "../words.js";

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
  #chapter;
  #changed;

  /**
   * @param {import("./chapter.js").Chapter} chapter
   * @param {() => void} changed
   */
  constructor(chapter, changed) {
    this.#chapter = chapter;
    this.#changed = changed;
    this.#comment.oninput = () => chapter.setComment(this.#comment.value);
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
    if (node !== this.#shown) [field.value, this.#from] = [text, null];
    // The site trims a comment, which must not take the space that its writer has just typed.
    if (field.value.trim() !== text.trim()) {
      const caret = text.includes(field.value.trim())
        ? text.indexOf(field.value.trim()) + field.selectionStart
        : text.length;
      field.value = text;
      field.setSelectionRange(caret, caret);
    }
    this.#shown = node;
    Object.assign(this.#mark, { value: node.mark ?? "", disabled: !node.parent });
    for (const button of this.#tools) button.ariaPressed = String(button.dataset.tool === this.#tool);
    find("#annotating", HTMLElement).hidden = !isAuthor;
  }
}
