// The server knows no visitor's time zone, so it writes times in UTC, and the browser puts them into its own.

/** Chromium has no Icelandic, and would use English words. German's figures are written as Icelandic's are. */
export const browserSpeaksIt = () => Intl.DateTimeFormat.supportedLocalesOf(document.documentElement.lang).length > 0;

/** @param {ParentNode} within */
export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const clock = /** @type {const} */ ({ day: "numeric", hour: "numeric", minute: "2-digit" });
    time.textContent = browserSpeaksIt()
      ? moment.toLocaleString(document.documentElement.lang, { ...clock, year, weekday: "short", month: "short" })
      : moment.toLocaleString("de", { ...clock, year: "numeric", month: "numeric" });
  }
}

/** A form with a time in it has a field for its zone. If that is empty, it gets the browser's. */
export function fillTimeZone() {
  const field = document.querySelector("input[name=time_zone]");
  if (field instanceof HTMLInputElement) field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
