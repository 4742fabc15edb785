// The analysis board, and a game's review.

import { pageData } from "../dom.js";
import { Desk } from "./desk.js";
import { Exercises } from "./exercises.js";
import { ReviewPanel } from "./review.js";
import { showLinks } from "./sharing.js";
import { Study } from "./study.js";

const study = new Study(pageData("setup"), draw);
const desk = new Desk(study, draw, study.game ? "game" : "");
const review = study.game?.ply ? new ReviewPanel(study, study.game, { changed: draw, view, retry }) : null;

function draw() {
  desk.draw();
  review?.show();
  showLinks(study);
}

/** @param {number} ply */
function view(ply) {
  desk.train(null);
  study.goTo(study.tree.nodes[ply]);
}

/** @param {string} side */
function retry(side) {
  const exercises = new Exercises(study, side, (text) => {
    desk.train(null);
    study.showProblem(text);
  });
  desk.train(exercises);
  exercises.set();
}

study.open();
