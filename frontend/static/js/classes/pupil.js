// On every page of a pupil's: shows the teacher's pause, and goes where the teacher sends the class.

import { find } from "../dom.js";
import { recall, remember } from "../storage.js";
import { followClass } from "./news.js";

const pause = find("#class-pause", HTMLDialogElement);
const KEY = `class-call:${pause.dataset.pupil}`;
let isPaused = false;

/** @param {import("../types.js").ClassNews} news */
function onNews({ paused, call }) {
  isPaused = paused;
  if (paused && !pause.open) pause.showModal();
  if (!paused) pause.close();
  // With no memory of earlier calls, the page stays. Otherwise a browser that blocks storage could never leave a task.
  const last = recall(KEY, call?.at ?? "");
  remember(KEY, call && call.at > last ? call.at : last);
  if (call && call.at > last && call.link !== location.pathname) location.assign(call.link);
}

pause.addEventListener("close", () => isPaused && pause.showModal());
followClass(pause.dataset.class ?? "", "/join?gone", { onNews });
