/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last" };

/**
 * Follows the buttons and keys that step through moves.
 * @param {(step: string) => void} take
 */
export function onSteps(take) {
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => take(button.getAttribute("data-step") ?? ""));
  }
  document.addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    const isInField =
      event.target instanceof Element && event.target.matches("select, textarea, input:not([type=checkbox])");
    if (isTaken || !(event.key in KEYS) || isInField) return;
    event.preventDefault();
    take(KEYS[event.key]);
  });
}
