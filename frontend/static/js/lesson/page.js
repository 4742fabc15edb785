// Sets each task, sends the learner's move to the server, and shows what came of it.

import { ask } from "../api.js";
import { GameBoard } from "../board/element.js";
import { piecesInWords, shifted } from "../board/scene.js";
import { find, pageData, setText } from "../dom.js";
import { freePicture, pastPicture, suggesting } from "../game/picture.js";
import { spoken } from "../game/wording.js";
import { gettext, placeName, words } from "../words.js";
import { Progress } from "./progress.js";

/**
 * @typedef {import("../types.js").Position} Position
 * @typedef {{solved: boolean, text: string, positions: Position[]}} Judgement
 *
 * @typedef {object} Step
 * @property {string} key
 * @property {string} count
 * @property {string} title
 * @property {string} task
 * @property {Position} start
 * @property {string[]} marked
 * @property {string} solution
 * @property {string | null} game If the step ends its part of the lesson, the variant of the game or puzzles that follow.
 */

const REPLY_AFTER_MS = 700;
const MISS_SHOWN_MS = 1600;
const TIMEOUT_MS = 10_000;

/** @type {Step[]} */
const steps = pageData("steps");
const progress = new Progress(pageData("known"));
const board = find("#board", GameBoard);
const { layout } = board;
const [help, play, next] = ["#help", "#play", "#next"].map((id) => find(id, HTMLElement));

let step = steps[0];
/** @type {"asking" | "judging" | "missed" | "solved"} */
let phase = "asking";
/** Counts up whenever the task is set, so that a late answer to an earlier try is ignored. */
let round = 0;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
const following = () => steps.at(steps.indexOf(step) + 1);

/** @param {import("../board/element.js").Picture} picture */
function draw(picture) {
  board.show(picture);
  setText(find("#pieces", HTMLElement), piecesInWords(picture.pieces).join(". "));
}

/** @type {(text: string, tone?: string, positions?: Position[]) => void} */
function say(text, tone = "", positions = []) {
  const moves = positions.flatMap(({ last }) => (last ? [spoken(last, layout)] : []));
  find("#feedback", HTMLElement).className = tone;
  find("#spoken", HTMLElement).textContent = moves.join(" ");
  find("#said", HTMLElement).textContent = text;
}

function showButtons() {
  const isDone = progress.has(step.key);
  progress.show(step.key);
  help.hidden = phase === "solved";
  Object.assign(play, { hidden: !(isDone && step.game), value: step.game ?? "" });
  document.querySelector("#strategy")?.toggleAttribute("hidden", !isDone || Boolean(following()));
  next.hidden = !(isDone && following());
  next.classList.toggle("primary", !step.game);
  setText(next, step.game ? gettext("Two more rules") : gettext("Next"));
}

function taskPicture() {
  const picture = freePicture([], step.start.scene, step.start.turn, step.start, layout);
  return { ...picture, marks: { ...picture.marks, planned: step.marked } };
}

/** @param {Position} after */
function resultPicture({ scene, last, marks }) {
  const picture = pastPicture(last ? [last] : [], scene, layout);
  return { ...picture, marks: { ...picture.marks, ...marks } };
}

/** @param {string[]} [shown] The points of a move to point out. */
function setTask(shown = []) {
  round += 1;
  phase = "asking";
  draw(suggesting(taskPicture(), shown));
}

function open() {
  const named = steps.find(({ key }) => `#${key}` === location.hash);
  step = named ?? steps.find(({ key }) => !progress.has(key)) ?? steps[0];
  history.replaceState(null, "", `#${step.key}`);
  for (const part of /** @type {const} */ (["title", "count", "task"]))
    setText(find(`#${part}`, HTMLElement), step[part]);
  // This clears the selection, which would otherwise carry over from the last step.
  board.show({ pieces: layout.read(step.start.scene).pieces, marks: {} });
  setTask();
  say(
    step.key === "move" ? gettext("Tap a piece and then a square, or drag it. The arrow keys and Enter work too.") : "",
  );
  showButtons();
}

/**
 * @param {string[]} points
 * @returns {Promise<Judgement>}
 */
async function judge(points) {
  const query = new URLSearchParams({ step: step.key, move: layout.moveOf(points, step.start.turn, step.start.legal) });
  const { answer } = await ask(`${board.dataset.judge}?${query}`, undefined, TIMEOUT_MS);
  return answer ?? { solved: false, text: gettext("The site did not answer. Try that move again."), positions: [] };
}

/** @param {string[]} points */
async function attempt(points) {
  const [own, { pieces, legal = [] }] = [round, taskPicture()];
  const isLegal = legal.some((move) => String(move) === String(points));
  phase = "judging";
  board.show({ pieces: isLegal ? shifted(pieces, points) : pieces, marks: {} });
  const { solved, text, positions } = await judge(points);
  for (const [index, position] of positions.entries()) {
    if (index) await pause(REPLY_AFTER_MS);
    if (own === round) draw(resultPicture(position));
  }
  if (own !== round) return;
  say(text, solved ? "right" : "wrong", positions);
  phase = solved ? "solved" : "missed";
  if (solved) {
    progress.add(step.key);
    showButtons();
    (step.game ? play : next).focus({ preventScroll: true });
    return;
  }
  if (positions.length) await pause(MISS_SHOWN_MS);
  if (own === round) setTask();
}

board.addEventListener("move", (event) => attempt(/** @type {CustomEvent} */ (event).detail));
board.addEventListener("touch", (event) => {
  const { turn, scene } = step.start;
  if (phase === "missed") setTask();
  else if (phase !== "asking") return;
  else if (scene.removing) attempt(/** @type {CustomEvent} */ (event).detail);
  else if (turn === "attackers") say(gettext("You have the dark attackers here. Choose one of them first."));
  else if (turn === "defenders")
    say(gettext("You have the king and the light defenders here. Choose one of them first."));
  else say(gettext("Your side: %(side)s. Choose one of your pieces first.", { side: words.sides[turn] }));
});
help.addEventListener("click", () => {
  const points = layout.pointsOf(step.solution, step.start.turn);
  const [from, to] = points.map(placeName);
  setTask(points);
  if (to) say(gettext("Follow the arrow: move from %(from)s to %(to)s.", { from, to }));
  else say(gettext("Tap the marked man, on %(point)s.", { point: from }));
});
next.addEventListener("click", () => {
  location.hash = following()?.key ?? "";
});
addEventListener("hashchange", () => {
  // The link that skips to the content has an address too.
  if (steps.some(({ key }) => `#${key}` === location.hash)) open();
  else history.replaceState(null, "", `#${step.key}`);
  find("#heading", HTMLElement).focus({ preventScroll: true });
});

open();
