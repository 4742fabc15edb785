// Draws a puzzle from `solving`, and hands it the visitor's moves.

import { ask } from "../api.js";
import { GameBoard } from "../board/element.js";
import { piecesInWords, shifted } from "../board/scene.js";
import { find, html, pageData, setText } from "../dom.js";
import { freePicture } from "../game/picture.js";
import { spoken } from "../game/wording.js";
import { NewControlsGuard } from "../new-controls.js";
import { playSound } from "../sound/player.js";
import { gettext, ngettext } from "../words.js";
import { Solving } from "./solving.js";

/** @type {import("./solving.js").Setup} */
const setup = pageData("setup");
const side = setup.start.turn;
const board = find("#board", GameBoard);
const { layout } = board;
const [hint, solution, again] = ["#hint", "#solution", "#again"].map((id) => find(id, HTMLButtonElement));
const next = find("#next", HTMLAnchorElement);
const guard = new NewControlsGuard(find("#controls", HTMLElement));
const solving = new Solving(setup, {
  draw,
  pause: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  begin,
});

let drawn = { position: solving.shown, wasOver: false };

async function begin() {
  const { answer } = await ask(board.dataset.begin ?? "", {});
  const who = find(".who", HTMLElement);
  if (answer && who.textContent !== answer.name)
    Object.assign(who, { textContent: answer.name, href: `/players/${encodeURIComponent(answer.name)}` });
  return answer;
}

function draw() {
  drawBoard();
  drawWords();
  drawButtons();
  const { shown, isOver, phase } = solving;
  if (shown !== drawn.position && shown.last) playSound(shown.last.captures.length ? "capture" : "move");
  if (isOver && !drawn.wasOver) {
    if (phase === "solved") playSound("win");
    next.focus({ preventScroll: true });
  }
  drawn = { position: shown, wasOver: isOver };
}

function drawBoard() {
  const { shown, pending, phase } = solving;
  const picture = freePicture(shown.last ? [shown.last] : [], shown.scene, side, shown, layout, phase === "asking");
  if (pending) Object.assign(picture, { pieces: shifted(picture.pieces, layout.pointsOf(pending, side)), marks: {} });
  if (solving.hint && !pending) picture.marks.planned = [solving.hint];
  board.show(picture);
  board.setAttribute("aria-busy", String(phase === "waiting"));
  setText(find("#pieces", HTMLElement), piecesInWords(picture.pieces).join(". "));
}

function drawWords() {
  const { shown, message, solver, change, phase } = solving;
  find("#feedback", HTMLElement).className = message.tone;
  setText(find("#spoken", HTMLElement), shown.last ? spoken(shown.last, layout) : "");
  setText(find("#said", HTMLElement), message.text || (layout.read(shown.scene).prompt ?? ""));
  const isGain = change !== null && change >= 0;
  const changed = change === null ? "" : ` ${isGain ? "+" : "\u2212"}${Math.abs(change)}`;
  const rating = `${Math.round(solver.rating)}${solver.provisional ? "?" : ""}`;
  const hasStreak = phase === "solved" && solver.streak > 1;
  find("#rating", HTMLElement).replaceChildren(
    hasStreak ? `${ngettext("%(n)s day in a row", "%(n)s days in a row", solver.streak)} · ` : "",
    gettext("Your rating: %(rating)s", { rating }),
    html("b", { className: isGain ? "up" : "down" }, changed),
  );
}

function drawButtons() {
  const { isOver } = solving;
  hint.hidden = solution.hidden = isOver;
  again.hidden = find("#about", HTMLElement).hidden = !isOver;
  next.classList.toggle("primary", isOver);
  if (isOver) setText(next, next.dataset.label ?? "");
  guard.note(String(isOver));
}

/** @param {Event} event */
function tryPoints(event) {
  solving.try(layout.moveOf(/** @type {CustomEvent<string[]>} */ (event).detail, side, solving.shown.legal));
}

board.addEventListener("move", tryPoints);
board.addEventListener("touch", (event) => {
  const { pieces, removing } = layout.read(solving.shown.scene);
  if (removing) return tryPoints(event);
  const touched = pieces.get(/** @type {CustomEvent<string[]>} */ (event).detail[0]);
  if (!touched || solving.phase !== "asking") return;
  solving.message = { text: gettext("That piece belongs to the other side."), tone: "" };
  draw();
});
hint.onclick = () => solving.askForHint();
solution.onclick = () => solving.giveUp();
again.onclick = () => solving.replay();

find("#side", SVGUseElement).setAttribute("href", `#piece-${layout.kinds.find((piece) => piece.side === side)?.kind}`);
draw();
