// Shows the chosen variant on the board beside the form.

import { GameBoard } from "./board/element.js";
import { find, setText } from "./dom.js";

const select = find("#id_variant", HTMLSelectElement);

function showChosen() {
  const { layout, position, summary = "", rules = "" } = select.selectedOptions[0].dataset;
  const board = new GameBoard();
  Object.assign(board, { id: "preview", ariaHidden: "true" });
  Object.assign(board.dataset, { layout, position });
  find("#preview", GameBoard).replaceWith(board);
  setText(find("#summary", HTMLElement), summary);
  find("#rules-link", HTMLAnchorElement).href = rules;
}

select.addEventListener("change", showChosen);
// Going back restores the choice without a change event.
addEventListener("pageshow", showChosen);
