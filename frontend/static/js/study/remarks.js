// What the page says of the position on show, and the buttons that go with it.

import { find, html } from "../dom.js";
import { withCaptures } from "../game/wording.js";
import { gettext, words } from "../words.js";
import { chanceText, outcomeText, verdictOn } from "./wording.js";

/**
 * @typedef {import("../notice-area.js").Answer} Answer
 * @typedef {{headline: string, chance?: string, tone: string, texts: (string | null | undefined)[], answers: Answer[]}} Remark
 * @typedef {import("./study.js").Study} Study
 */

/** @type {(study: Study, scene: import("../board/scene.js").Scene) => Remark} */
export function remarkOn(study, scene) {
  const { node, game, setup } = study;
  const judged = study.judged(node);
  const outcome = game && node.id === game.ply ? game.outcome : node.facts?.outcome;
  const isChoice = node.facts?.turn !== "chance" && !outcome;
  const standing = outcome ? outcomeText(outcome) : words.turns[node.turn];
  const chance = judged && !outcome ? chanceText(judged, setup) : "";
  const { comment } = study;
  const answers = [...movesOffTheBoard(study, scene), ...study.edits()];
  if (!judged?.judgement || !node.move) {
    return { headline: standing, chance, tone: "", texts: [isChoice ? scene.prompt : "", comment], answers };
  }
  const best = judged.best ?? "";
  const better = {
    label: gettext("Better: %(move)s", { move: best }),
    run: () => study.play(best, node.parent ?? node),
  };
  return {
    headline: `${verdictOn(judged, setup.isFitted)?.name}: ${withCaptures(node.move)}`,
    chance,
    tone: judged.judgement,
    texts: [judged.why, outcome && standing, comment],
    answers: [better, ...answers],
  };
}

/** @type {(study: Study, scene: import("../board/scene.js").Scene, play?: (move: string) => unknown) => Answer[]} */
export function movesOffTheBoard(study, { button }, play = (/** @type {string} */ move) => study.play(move)) {
  const { turn, legal = [] } = study.node.facts ?? {};
  if (turn === "chance") return [{ label: gettext("Throw the dice"), run: () => play(thrown()) }];
  if (legal[0] === "pass") return [{ label: gettext("Pass"), run: () => play("pass") }];
  return button && legal.includes(button.move) ? [{ label: button.label, run: () => play(button.move) }] : [];
}

function thrown() {
  const dice = Array.from({ length: 3 }, () => 1 + Math.floor(Math.random() * 6));
  return dice.sort().reverse().join(",");
}

/** @param {Remark} remark */
export function showRemark({ headline, chance = "", tone, texts, answers }) {
  const [box, row] = [find("#remark", HTMLElement), find("#answers", HTMLElement)];
  const parts = [
    html("strong", { className: tone }, headline),
    html("small", {}, ` ${chance}`),
    ...texts.flatMap((text) => (text ? [html("p", {}, text)] : [])),
  ];
  // Equal words are left alone, or a screen reader would say them again. So are buttons, or a press would be lost.
  if (box.textContent !== parts.map((part) => part.textContent).join("")) box.replaceChildren(...parts);
  if (row.textContent !== answers.map(({ label }) => label).join("")) {
    const hadFocus = row.contains(document.activeElement);
    row.replaceChildren(...answers.map(({ label }) => html("button", { type: "button" }, label)));
    if (hadFocus) (row.querySelector("button") ?? box).focus({ preventScroll: true });
  }
  for (const [index, button] of row.querySelectorAll("button").entries()) button.onclick = answers[index].run;
}
