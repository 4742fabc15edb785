// Follows the chosen game: its sides, and on the home page its board and summary.

import { GameBoard } from "./board/element.js";
import { find, setText } from "./dom.js";

const select = find("#id_variant", HTMLSelectElement);

/** @param {string[]} sides */
function offerSides(sides) {
  const choice = find("#id_side", HTMLSelectElement);
  for (const option of choice.options) option.hidden = option.disabled = !["", ...sides].includes(option.value);
  if (choice.selectedOptions[0]?.disabled) choice.value = "";
}

function showChosen() {
  const { sides = "", layout, position, summary = "", rules = "" } = select.selectedOptions[0].dataset;
  offerSides(sides.split(" "));
  const preview = document.querySelector("#preview");
  if (!preview) return;
  const board = new GameBoard();
  Object.assign(board, { id: "preview", ariaHidden: "true" });
  Object.assign(board.dataset, { layout, position });
  preview.replaceWith(board);
  setText(find("#summary", HTMLElement), summary);
  find("#rules-link", HTMLAnchorElement).href = rules;
}

select.addEventListener("change", showChosen);
// Going back restores the choice without a change event.
addEventListener("pageshow", showChosen);
