// Keeps the teacher's page, or the wall of boards, up to date.

import { find } from "../dom.js";
import { followClass } from "./news.js";

const CAPTION_PX = 78;

/** Chooses the number of columns that makes the boards largest while all fit the screen. */
function fitWall() {
  const wall = document.querySelector(".boards");
  if (!(wall instanceof HTMLElement)) return;
  const { width, top } = wall.getBoundingClientRect();
  const count = wall.children.length;
  const sizes = Array.from({ length: count }, (_, index) =>
    Math.min(width / (index + 1), (innerHeight - top - scrollY) / Math.ceil(count / (index + 1)) - CAPTION_PX),
  );
  wall.style.setProperty("--board", `${Math.floor(Math.max(...sizes, 120))}px`);
}

followClass(find("[data-class]", HTMLElement).dataset.class ?? "", "/classes", { onShown: fitWall });
addEventListener("resize", fitWall);
fitWall();
