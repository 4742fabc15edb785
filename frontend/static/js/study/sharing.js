// Keeps the address, the links and the form for playing on in step with the board.

import { showAddress } from "../address.js";
import { find } from "../dom.js";

/** @param {import("./study.js").Study} study */
export function showLinks({ setup, tree, node, game }) {
  const moves = tree.written(game?.ply ?? 0);
  const query = {
    ...(!game && setup.query),
    ...(moves && { moves }),
    ...(node.id < tree.nodes.length - 1 && { at: String(node.id) }),
  };
  showAddress(setup.address, new URLSearchParams(query));

  const here = { rules: "", ...setup.query, position: node.position, turn: node.turn };
  for (const anchor of document.querySelectorAll("a[data-here]")) {
    if (anchor instanceof HTMLAnchorElement) anchor.search = String(new URLSearchParams(here));
  }
  for (const [name, value] of Object.entries({ ...here, side: node.turn })) {
    find(`#play-on [name=${name}]`, HTMLInputElement).value = value;
  }
  find("#play-on button", HTMLButtonElement).disabled = Boolean(node.facts?.outcome);
}
