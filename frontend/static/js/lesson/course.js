// Says how much of each lesson this browser has done.

import { find, pageData } from "../dom.js";
import { gettext } from "../words.js";
import { Progress } from "./progress.js";

const progress = new Progress(pageData("known"));

for (const card of document.querySelectorAll("[data-steps]")) {
  const keys = card.getAttribute("data-steps")?.trim().split(" ") ?? [];
  const done = keys.filter((key) => progress.has(key)).length;
  const partly = gettext("Steps done: %(done)s of %(all)s", { done, all: keys.length });
  if (done) find(".steps-done", HTMLElement, card).textContent = done === keys.length ? gettext("Done") : partly;
}
