/**
 * A checkbox that this browser remembers.
 * @param {string} id
 * @param {boolean} byDefault
 * @param {string} [key] Where it is kept, if games differ in what they want.
 * @returns {() => boolean}
 */
export function preference(id, byDefault, key = id) {
  const box = document.getElementById(id);
  if (!(box instanceof HTMLInputElement)) return () => byDefault;
  try {
    box.checked = JSON.parse(localStorage.getItem(key) ?? String(byDefault));
    box.onchange = () => localStorage.setItem(key, String(box.checked));
  } catch {
    // A browser that blocks storage can still play.
    box.checked = byDefault;
  }
  return () => box.checked;
}
