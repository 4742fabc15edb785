import { Connection } from "../connection.js";
import { LiveParts } from "../live-parts.js";

/**
 * Listens to a class, and keeps the page's live parts up to date if it has any.
 * @param {string} classId
 * @param {string} whenGone Where to go if the class is gone.
 * @param {{onNews?: (news: import("../types.js").ClassNews) => void, onShown?: () => void}} page
 */
export function followClass(classId, whenGone, { onNews = () => {}, onShown = () => {} }) {
  const shown = () => document.querySelector("#class-revision data")?.getAttribute("value");
  let newest = shown();
  let fetchedFor = newest;
  let asked = newest;
  const parts = new LiveParts(location.pathname + location.search, {
    // A fetched page may be newer than the news. It is then not fetched again until there is more.
    isStale: () => Boolean(shown()) && newest !== shown() && newest !== fetchedFor && !document.hidden,
    onFetch() {
      asked = newest;
    },
    onShown() {
      fetchedFor = asked;
      onShown();
    },
  });
  // The form that deletes a class leads on by itself, to a page with a message.
  let isLeaving = false;
  addEventListener("submit", (event) => {
    isLeaving = !event.defaultPrevented;
  });
  new Connection(`classes/${classId}`, {
    greeting: "class",
    query: "?brief=true",
    onMessage(message) {
      // The class is deleted, or the pupil has lost their place on this device.
      if (message.type === "refused" && !isLeaving && ["unknown_class", "unauthorized"].includes(message.code))
        location.assign(whenGone);
      if (message.type !== "class") return;
      if (message.revision !== newest) fetchedFor = null;
      newest = message.revision;
      onNews(message);
      parts.refresh();
    },
  }).open();
  document.addEventListener("visibilitychange", () => parts.refresh());
}
