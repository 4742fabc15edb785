import { ask } from "../api.js";
import { gettext, words } from "../words.js";

/** After a game against the computer, proposes the next one on the same terms. */
export class NextStep {
  /** @type {import("../types.js").Step | null | undefined} Undefined until it has been asked for. */
  #step;
  #isStarting = false;
  #play;
  #handlers;

  /**
   * @param {import("./play.js").Play} play
   * @param {{draw(): void, say(text: string): void, open(gameId: string): void}} handlers
   */
  constructor(play, handlers) {
    this.#play = play;
    this.#handlers = handlers;
  }

  /** Call it whenever the game may have changed. It asks once. */
  async look() {
    const { state, isPlayer, opponent } = this.#play;
    if (this.#step !== undefined || !isPlayer || state.status !== "over" || opponent?.kind !== "computer") return;
    this.#step = null;
    this.#step = (await ask(`/api/v1/games/${state.id}/next-step`)).answer?.next ?? null;
    this.#handlers.draw();
  }

  /** @returns {import("../notice-area.js").Notice | null} */
  get notice() {
    const [step, { state, side, opponent }] = [this.#step, this.#play];
    if (!step || state.rematch) return null;
    const values = { name: step.name, side: words.sides[step.side] };
    let text = gettext("A step up: %(name)s is next.", values);
    if (step.name === opponent?.name) {
      const again = gettext("Try again with the same side?");
      text = step.side === side ? again : gettext("Now beat %(name)s with the other side.", values);
    }
    const answers = [
      { label: gettext("Play"), run: () => this.#start(step) },
      { label: gettext("Ladder"), run: () => location.assign(`/ladder?variant=${state.variant}#next`) },
    ];
    return { text, answers: state.players[side]?.kind === "pupil" ? answers.slice(0, 1) : answers };
  }

  /** @param {import("../types.js").Step} step */
  async #start({ opponent, side }) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    const { variant, rated, clock } = this.#play.state;
    const { answer, problem } = await ask("/api/v1/games", { variant, rated, clock, opponent, side });
    this.#isStarting = false;
    if (answer) this.#handlers.open(answer.id);
    else this.#handlers.say(problem);
  }
}
