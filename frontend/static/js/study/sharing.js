// Keeps the address, the links and the form for playing on in step with the board.

import { showAddress } from "../address.js";
import { find } from "../dom.js";
import { movesTo } from "./tree.js";

const side = find("#play-on [name=side]", HTMLSelectElement);
let isSideChosen = false;
side.addEventListener("change", () => {
  isSideChosen = true;
});

/** @param {import("./study.js").Study} study */
export function showLinks({ setup, tree, node, game, isPlaced, ownSide }) {
  const moves = tree.written(setup.recorded ?? 0);
  const query = {
    ...(!game && setup.query),
    ...(moves && { moves }),
    // With no place, a link opens at its last move, or a game's at its turning point.
    ...((node.id < tree.nodes.length - 1 || (game && isPlaced)) && { at: String(node.id) }),
  };
  showAddress(setup.address, new URLSearchParams(query));
  // Asking for a review loads the page again, which must not cost the variations.
  const asking = document.querySelector("#review form");
  if (asking instanceof HTMLFormElement) {
    asking.action = `${asking.action.split("?")[0]}?${new URLSearchParams(moves ? query : {})}`;
  }

  const here = { rules: "", ...setup.query, position: node.position, turn: node.turn };
  for (const [name, value] of Object.entries({ moves, path: movesTo(node).join(" ") })) {
    document.querySelector(`#keep [name=${name}]`)?.setAttribute("value", value);
  }
  for (const [name, value] of Object.entries(here)) {
    find(`#play-on [name=${name}]`, HTMLInputElement).value = value;
  }
  if (!isSideChosen) side.value = ownSide;
  find("#play-on button", HTMLButtonElement).disabled = Boolean(node.facts?.outcome);
}
