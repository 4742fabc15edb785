// Joins the analysis board's parts: moves and steps change the study, and all is redrawn.

import { GameBoard } from "../board/element.js";
import { find, pageData } from "../dom.js";
import { sideOf } from "../families/family.js";
import { pastPicture, suggesting } from "../game/picture.js";
import { onSteps } from "../game/steps.js";
import { tidied } from "../game/wording.js";
import { gettext } from "../words.js";
import { Exercises } from "./exercises.js";
import { BestLines } from "./lines.js";
import { remarkOn, showRemark } from "./remarks.js";
import { ReviewPanel } from "./review.js";
import { showLinks } from "./sharing.js";
import { Study } from "./study.js";
import { pathTo } from "./tree.js";
import { Variations } from "./variations.js";

const study = new Study(pageData("setup"), draw);
const board = find("#board", GameBoard);
const { layout } = board;
const variations = new Variations(study, layout.family);
const bestLines = new BestLines(study, draw);
const review = study.game?.ply ? new ReviewPanel(study, study.game, { changed: draw, view, retry }) : null;
/** @type {Exercises | null} */
let exercises = null;

const scene = () => layout.read(study.node.position, study.node.turn);

function draw() {
  board.show(picture());
  const remark = exercises?.remark() ?? remarkOn(study, scene());
  showRemark({ ...remark, texts: [study.problem, ...remark.texts] });
  find(".desk", HTMLElement).classList.toggle("testing", exercises !== null);
  variations.show();
  review?.show();
  if (!exercises) bestLines.show();
  showLinks(study);
}

function picture() {
  const { node, setup } = study;
  const { pieces, held, removing } = scene();
  const moves = pathTo(node).flatMap(({ move }) => move ?? []);
  const past = pastPicture(moves, setup.start.position, layout);
  // A piece can be lifted before the server has said where it may go.
  const mayMove = (exercises?.mayMove ?? true) && !node.facts?.outcome && node.facts?.turn !== "chance";
  const legal = mayMove ? (node.facts?.legal ?? []).map((move) => layout.family.pointsOf(move, node.turn)) : [];
  const own = [...pieces.keys()].filter((point) => sideOf(pieces.get(point)) === node.turn);
  const plain = {
    ...past,
    marks: { ...past.marks, ...node.facts?.marks, removable: removing ? legal.flat() : [] },
    ...(mayMove && { liftable: new Set(held ? [held] : removing ? [] : own), held, legal }),
  };
  const judged = study.judged(node);
  if (!exercises && judged?.judgement && judged.best) {
    return suggesting(plain, layout.family.pointsOf(judged.best, judged.side ?? ""));
  }
  const move = exercises ? exercises.suggestion : bestLines.best;
  return move ? suggesting(plain, layout.family.pointsOf(move, node.turn)) : plain;
}

/** @param {number} ply */
function view(ply) {
  exercises?.drop();
  exercises = null;
  study.goTo(study.tree.nodes[ply]);
}

/** @param {string} side */
function retry(side) {
  exercises?.drop();
  exercises = new Exercises(study, side, (text) => {
    exercises?.drop();
    exercises = null;
    study.complain(text);
  });
  exercises.set();
  board.scrollIntoView({ block: "nearest" });
}

/** @param {string} move */
function choose(move) {
  if (exercises) exercises.attempt(move);
  else study.play(move);
}

/** @param {Event} event */
const moveOf = (event) =>
  layout.family.moveOf(/** @type {CustomEvent<string[]>} */ (event).detail, study.node.facts?.legal ?? []);

board.addEventListener("move", (event) => choose(moveOf(event)));
board.addEventListener("touch", (event) => {
  const side = sideOf(scene().pieces.get(/** @type {CustomEvent<string[]>} */ (event).detail[0]));
  if (scene().removing) choose(moveOf(event));
  else if (side && side !== study.node.turn) study.complain(gettext("It is the other side's turn."));
});
find("#typed", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const field = find("#typed input", HTMLInputElement);
  if (field.value.trim()) choose(tidied(field.value));
  field.select();
};
onSteps((step) => exercises || study.step(step));
study.goTo(study.node);
