const ASK_EVERY_MS = 1500;

/**
 * Asks why, when the computer is slow to move.
 * @param {import("./play.js").Play} play
 * @returns {() => string} What is holding the engine up, or "ready".
 */
export function watchEngine(play) {
  const isComputersTurn = () =>
    play.state.status === "playing" && play.state.players[play.state.turn]?.kind === "computer";
  let status = "ready";
  let turnSeen = play.state.turn_id;

  setInterval(async () => {
    const isSlow = isComputersTurn() && turnSeen === play.state.turn_id;
    turnSeen = play.state.turn_id;
    try {
      status = isSlow ? (await (await fetch("/api/v1/engine")).json()).status : "ready";
    } catch {
      // The connection's own notice covers this.
    }
  }, ASK_EVERY_MS);

  return () => (isComputersTurn() ? status : "ready");
}
