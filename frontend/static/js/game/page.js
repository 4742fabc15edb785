// Joins the game page's parts: the server's messages and the player's moves change `play`, and all is redrawn.

import { holdReloadWhile } from "../app/version.js";
import { GameBoard } from "../board/element.js";
import { Connection } from "../connection.js";
import { afterFrame, find, pageData } from "../dom.js";
import { LobbyClient } from "../lobby/news.js";
import { NoticeArea } from "../notice-area.js";
import { gettext } from "../words.js";
import { Chat } from "./chat.js";
import { Coach } from "./coach.js";
import { CoachButton } from "./coach-button.js";
import { Controls } from "./controls.js";
import { watchEngine } from "./engine.js";
import { Hint } from "./hint.js";
import { MoveList } from "./movelist.js";
import { NextStep } from "./next-step.js";
import { openNotes } from "./notes-pane.js";
import { noticesFor } from "./notices.js";
import { followTabs } from "./panes.js";
import { pictureOf, warningOf } from "./picture.js";
import { Play } from "./play.js";
import { preference } from "./preference.js";
import { PushQuestion } from "./push-question.js";
import { Replay } from "./replay.js";
import { Seats } from "./seats.js";
import { StatusLine } from "./status.js";
import { tidied, typingPrompt } from "./wording.js";

// How long a player sees the end of their game before they are taken to the next.
const RESULT_SHOWN_MS = 5000;

/** @type {import("../types.js").Setup} */
const setup = pageData("setup");
const { game, ownSides, goals } = setup;
const play = new Play(game, ownSides, setup.isApart);
const board = find("#board", GameBoard);
const { layout } = board;
const seats = new Seats(play, setup, layout);
const statusLine = new StatusLine(play, goals, layout);
const noticeArea = new NoticeArea();
const replay = new Replay(play, view);
const moveList = new MoveList((ply) => replay.goTo(ply), layout);
const controls = new Controls(play, { act, ask });
const hint = new Hint(play, layout, (text) => noticeArea.flash(text), draw);
const coach = new Coach(play, { sendMove, cancel, draw });
const coachButton = new CoachButton(coach, draw);
const nextStep = new NextStep(play, { draw, say: (text) => noticeArea.flash(text), open: openGame });
const engineStatus = watchEngine(play);
const chat = document.querySelector("#chat") && new Chat(game, ownSides[0], (action) => connection.send(action));
const connection = new Connection(`games/${game.id}`, {
  greeting: "state",
  version: () => play.state.version,
  onMessage,
  onResync,
  onStatus: draw,
  onPoll: () => chat?.load(),
});

const houseRules = document.querySelector("[data-changed-rules]")?.getAttribute("href") ?? undefined;

// Confirm moves by default where the squares are smaller than a finger, or where a slip would spoil weeks of play.
const isSlow = Boolean(game.clock?.days) || (game.clock?.initial_s ?? 0) >= 86400;
const isCramped = matchMedia("(pointer: coarse)").matches && board.clientWidth / layout.size < 25 && !layout.hasDice;
const confirmsMoves = preference("confirm-moves", isSlow || isCramped, `confirm-moves:${isSlow || isCramped}`);
const pushQuestion = new PushQuestion(play, isSlow, (text) => {
  noticeArea.flash(text);
  drawNotice();
});

/** @type {import("./notices.js").Question | null} */
let asking = null;
/** @type {LobbyClient | null} */
let lobby = null;
let endedAt = -Infinity;
let presence = { ...game.presence, heardAt: performance.now() };

// On a slow phone the board and the lists do not fit in one frame.
const drawLists = afterFrame((/** @type {import("../board/element.js").Picture} */ picture) => {
  moveList.show(play);
  statusLine.listPieces(picture);
});

function draw() {
  const picture = pictureOf(play, layout);
  board.show(hint.over(warningOf(picture, coach.threat, play.side, layout)));
  board.classList.toggle("past", play.viewing !== null && play.state.status === "playing");
  find(".game", HTMLElement).classList.toggle("over", play.state.status === "over");
  statusLine.show();
  seats.show(presence.present);
  replay.show();
  drawLists(picture);
  hint.show();
  coachButton.show();
  coach.lookForThreats();
  nextStep.look();
  controls.show();
  document
    .querySelector("#typed input")
    ?.setAttribute("placeholder", typingPrompt(play.isOwnTurn ? play.state.legal : []));
  drawNotice();
}

function drawNotice() {
  const { claim_in_ms, heardAt } = presence;
  const now = performance.now();
  const claimInMs = claim_in_ms === null ? null : claim_in_ms - (now - heardAt);
  const situation = { play, scene: scene(), connection: connection.status, engine: engineStatus(), claimInMs, asking };
  const advice = { hint: hint.news, coach, nextStep: nextStep.notice, pushQuestion: pushQuestion.notice };
  const handlers = { act, cancel, view, sendMove: (/** @type {string} */ move) => coach.submit(move) };
  noticeArea.show(...noticesFor({ ...situation, ...advice, now, houseRules, setup, lobby }, handlers));
}

/** @param {string} id */
function openGame(id) {
  location.assign(`/games/${id}${coachButton.query}`);
}

/** A player in a real-time game with a person is not called away, and hears the lobby's news once it is over. */
function followLobby() {
  const isBusy = () => setup.isBusy && play.state.status === "playing";
  const mustStay = () => isBusy() || performance.now() - endedAt < RESULT_SHOWN_MS;
  if (setup.followsLobby || (setup.isBusy && !isBusy()))
    lobby ??= new LobbyClient(drawNotice, { mustStay, onRefusal: (text) => noticeArea.flash(text) });
}

function scene() {
  return layout.read(play.state.scene);
}

/** @param {import("../types.js").Message} message */
function onMessage(message) {
  if (message.type === "pong") {
    if (message.version === play.state.version) seats.setClocks(message.remaining_ms);
    return;
  }
  if (message.type === "state") onState(message);
  if (message.type === "chat") chat?.add(message);
  if (message.type === "presence") presence = { ...message, heardAt: performance.now() };
  if (message.type === "refused") {
    // Every action but a move has an id.
    if (!message.action_id) play.pending = play.premove = null;
    noticeArea.flash(message.message);
  }
  draw();
}

/** @param {import("../types.js").GameState | import("../types.js").WholeGame} state */
function onState(state) {
  const before = play.state;
  if (!play.receive(state, performance.now())) return;
  if ("presence" in state) presence = { ...state.presence, heardAt: performance.now() };
  if (play.isPlayer && state.outcome && !before.outcome) endedAt = performance.now();
  // On one screen a question is put to the side to move.
  if (state.status === "over" || (play.isOneScreen && state.turn !== before.turn)) asking = null;
  if (state.turn_id !== before.turn_id) noticeArea.flash(null);
  else if (wasDeclined(before, state)) noticeArea.flash(gettext("The offer is off."));
  seats.setClocks(state.remaining_ms);
  statusLine.announce(before);
  followLobby();
  if (play.lacksMoves) connection.read();
  if (state.rematch && !before.rematch && play.isPlayer) openGame(state.rematch);
  const premove = play.takePremove();
  if (premove) coach.submit(premove);
}

/** @type {(before: import("../types.js").GameState, after: import("../types.js").GameState) => boolean} */
function wasDeclined(before, after) {
  const wasOwn = ownSides.includes(before.offer?.by ?? "");
  return wasOwn && !after.offer && after.status === before.status && !after.rematch;
}

function onResync() {
  play.premove = null;
  if (play.pending) connection.sendOnce(play.pending);
  chat?.load();
}

/** @param {string} move Sent even if it is illegal: the server says why. */
function sendMove(move) {
  noticeArea.flash(null);
  pushQuestion.noteMove();
  connection.sendOnce(play.commit(move, performance.now()));
  draw();
}

/** @param {string} move If it is typed, it may be legal in a spelling that only the server knows. */
function choose(move, isTyped = false) {
  coach.forgetMove();
  asking = null;
  if (play.state.paused) noticeArea.flash(gettext("The game is paused."));
  else if (!play.isOwnTurn || play.pending) play.premove = move;
  else if (confirmsMoves() && (isTyped || play.state.legal.includes(move))) play.staged = move;
  else coach.submit(move);
  draw();
}

/** @param {import("../types.js").Action} asked */
async function act(asked) {
  const action = play.begin(asked, performance.now());
  asking = null;
  draw();
  if (!action) return;
  await connection.send(action);
  play.settle(action);
  draw();
}

/** @param {import("./notices.js").Question} question */
function ask(question) {
  asking = question;
  draw();
}

function cancel() {
  coach.forgetMove();
  asking = play.staged = play.premove = null;
  draw();
}

/** @param {number} ply */
function view(ply) {
  coach.forgetMove();
  play.view(ply);
  draw();
}

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent<string[]>} */ (event).detail;

board.addEventListener("move", (event) => choose(layout.moveOf(detailOf(event), play.side, play.state.legal)));
board.addEventListener("cancel", cancel);
board.addEventListener("touch", (event) => {
  if (coach.isChecking) return;
  const { pieces, removing } = scene();
  const isLive = play.isPlayer && play.state.status === "playing" && play.viewing === null;
  if (isLive && removing && play.isOwnTurn && !play.pending)
    return choose(layout.moveOf(detailOf(event), play.side, []));
  const side = pieces.get(detailOf(event)[0])?.side;
  if (isLive && !play.pending && side && side !== play.side)
    noticeArea.flash(gettext("That piece belongs to the other side."));
  cancel();
});

document.querySelector("#typed")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = find("#typed input", HTMLInputElement);
  const move = tidied(field.value);
  const points = layout.pointsOf(move, play.side);
  const isOnBoard = points.length > 0 && points.every((point) => layout.points.has(point));
  if (play.viewing !== null) noticeArea.flash(gettext("This is an earlier position. Go back to the game to move."));
  else if (!move) return;
  else if ((play.isOwnTurn && !play.pending) || (isOnBoard && !layout.hasDice)) choose(move, true);
  else noticeArea.flash(gettext("Wait for your turn."));
  // Selected rather than cleared: a typing error can be corrected, and the next move types over it.
  field.select();
});

noticeArea.flash(document.querySelector("[data-message]")?.textContent ?? null);
preference("sounds", true);
holdReloadWhile(() => play.pending !== null || coach.isChecking);
seats.setClocks(game.remaining_ms);
replay.followAddress();
followTabs(() => chat?.onPaneChange());
if (setup.note) openNotes(game.id, setup.note);
followLobby();
draw();
connection.open();
setInterval(() => lobby?.openLiveGame() || drawNotice(), 500);
