import { find, html, setText } from "../dom.js";
import { playSound } from "../sounds.js";
import { gettext, words } from "../words.js";
import { preference } from "./preference.js";
import { detail, headline, spoken } from "./wording.js";

/** Tells how the game stands: on the page, in the tab's title, by sound and to a screen reader. */
export class Herald {
  #title = document.title;
  #soundsOn = preference("sounds", true);
  #announcer = find("#announcer", HTMLElement);
  #piecesSaid = "";
  #play;
  #goals;

  /**
   * @param {import("./play.js").Play} play
   * @param {Record<string, string>} goals
   */
  constructor(play, goals) {
    this.#play = play;
    this.#goals = goals;
  }

  /** @param {import("../board/notation.js").Pieces} pieces */
  show(pieces) {
    const play = this.#play;
    setText(find("#headline", HTMLElement), headline(play));
    setText(find("#detail", HTMLElement), detail(play, this.#goals));
    find(".status", HTMLElement).classList.toggle("due", play.isOwnTurn);
    document.title = `${headline(play)} · ${this.#title}`;
    this.#listPieces(pieces);
  }

  /** @param {import("../types.js").GameState} before */
  announce(before) {
    const play = this.#play;
    const { last, ply, outcome, marks } = play.state;
    const ended = outcome && !before.outcome;
    if (play.state.turn_id === before.turn_id && !ended) return;
    const moved = ply > before.ply && last;
    const news = [
      moved && spoken(last),
      ply < before.ply && gettext("A move was taken back."),
      marks.way_out && !outcome && gettext("The king has an open way out."),
      `${headline(play)}.`,
      ended && detail(play, this.#goals),
    ];
    setText(this.#announcer, news.filter(Boolean).join(" "));
    if (!this.#soundsOn()) return;
    if (moved) playSound(last.captures.length ? "capture" : "move");
    if (ended) playSound("end");
    else if (play.isOwnTurn && !play.isOneScreen) playSound("turn");
  }

  /** @param {import("../board/notation.js").Pieces} pieces */
  #listPieces(pieces) {
    const lines = [...new Set(pieces.values())].sort().map((kind) => {
      const points = [...pieces.keys()].filter((point) => pieces.get(point) === kind);
      return `${words.pieces[kind]}: ${points.sort().join(", ")}`;
    });
    if (lines.join() === this.#piecesSaid) return;
    this.#piecesSaid = lines.join();
    find("#pieces", HTMLElement).replaceChildren(...lines.map((line) => html("li", {}, line)));
  }
}
