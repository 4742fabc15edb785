import { ask } from "../api.js";
import { find, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { movesTo } from "../study/tree.js";
import { gettext } from "../words.js";

const PAUSE_MS = 250; // A held key steps faster than viewers need to see.

/** Tells the viewers where the presenter is, or follows the presenter. This tab remembers which, for other chapters. */
export class Presenting {
  #own = /** @type {HTMLInputElement | null} */ (document.querySelector("#presenting"));
  #following = find("#following", HTMLInputElement);
  #told = "";
  #isTelling = false;
  #followed = "";
  #chapter;

  /** @param {import("./chapter.js").Chapter} chapter */
  constructor(chapter) {
    this.#chapter = chapter;
    const { id, presenter } = chapter.news;
    if (this.#own)
      this.#own.checked = presenter?.name === chapter.viewer && recall(`presenting:${id}`, false, "session");
    this.#own?.addEventListener("change", () => {
      remember(`presenting:${id}`, this.#own?.checked, "session");
      this.show();
    });
    // Whoever opens another chapter than the presenter's has chosen to look elsewhere.
    const isWithPresenter = !presenter || presenter.chapter === chapter.id;
    this.#following.checked = isWithPresenter && recall(`following:${id}`, !chapter.isAuthor, "session");
    this.#following.onchange = () => {
      remember(`following:${id}`, this.#following.checked, "session");
      this.#followed = "";
      this.show();
    };
  }

  /** @param {boolean} [isBusy] The reader is in a drill, and must not be led away. */
  show(isBusy = false) {
    const { news, viewer, id } = this.#chapter;
    const other = news.presenter?.name === viewer ? null : news.presenter;
    // Somebody else has taken over.
    if (this.#own && other && this.#told && !this.#isTelling) [this.#own.checked, this.#told] = [false, ""];
    this.#tell();
    find("#follower", HTMLElement).hidden = !other;
    if (!other) return;
    setText(find("#follower span", HTMLElement), gettext("Follow %(name)s", { name: other.name }));
    const place = String([other.chapter, ...other.path]);
    if (!this.#following.checked || isBusy || place === this.#followed) return;
    this.#followed = place;
    if (other.chapter === id) this.#chapter.follow(other.path);
    else location.assign(`/studies/${news.id}/${other.chapter}`);
  }

  async #tell() {
    const { news, id, node } = this.#chapter;
    const place = this.#own?.checked ? { chapter: id, path: movesTo(node) } : null;
    const text = place ? JSON.stringify(place) : "";
    if (text === this.#told || this.#isTelling) return;
    this.#isTelling = true;
    const { answer, status } = await ask(`/api/v1/studies/${news.id}/actions`, { type: "present", ...place });
    if (answer) this.#chapter.hear(answer);
    if (answer || [400, 403, 404].includes(status)) this.#told = text;
    setTimeout(
      () => {
        this.#isTelling = false;
        this.#tell();
      },
      answer ? PAUSE_MS : 10 * PAUSE_MS,
    );
  }
}
