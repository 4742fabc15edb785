// Pages always come from the network, so none is ever stale. Without one, a kept page stands in.
// All that is kept is fetched with no cookie, so the cache holds nothing private.

const RULES_PAGE = /^\/rules(\/[a-z0-9-]+)?$/;
const GATEWAY_ERRORS = [502, 503, 504];
const CACHE = `${SITE.version}-${SITE.language}`;

/**
 * @param {string} address
 * @param {string} [source] Where to fetch it from.
 */
async function keep(address, source = address) {
  const response = await fetch(source, { credentials: "omit", headers: { "Accept-Language": SITE.language } });
  // A server that is not upgraded yet answers with its own files.
  const isOtherVersion = (response.headers.get("Frontend-Version") ?? SITE.version) !== SITE.version;
  if (!response.ok || isOtherVersion) throw new Error(`Cannot keep ${address}`);
  await (await caches.open(CACHE)).put(address, response);
}

/** @param {string} address */
function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

/** @param {string} path */
async function keepRules(path) {
  if (RULES_PAGE.test(path) && !(await kept(path))) await keep(path, SITE.offline + path).catch(() => {});
}

async function install() {
  await Promise.all([SITE.offline, ...SITE.files].map((address) => keep(address)));
  // The rules that were read under an earlier version, and those that were opened before there was a worker.
  const earlier = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  await Promise.all([...earlier.flat(), ...open].map(({ url }) => keepRules(new URL(url).pathname)));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // When a preload fails, Firefox shows its own error page, whatever the worker answers.
  const preload = worker.registration.navigationPreload;
  await (worker.navigator.userAgent.includes("Firefox/") ? preload?.disable() : preload?.enable());
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const { pathname, searchParams } = new URL(event.request.url);
  /** @type {Response | null} */
  const response = await Promise.resolve(event.preloadResponse)
    .then((preloaded) => preloaded ?? fetch(event.request))
    .catch(() => null);
  // The site names its version in every answer, so an error without one comes from a proxy that cannot reach it.
  const isFromProxy = response && GATEWAY_ERRORS.includes(response.status) && !response.headers.has("Frontend-Version");
  if (response && !isFromProxy) {
    if (response.ok) event.waitUntil(keepRules(pathname));
    return response;
  }
  // House rules are in the query, and the kept page has the usual ones.
  const hasHouseRules = ["rules", "position", "turn"].some((name) => searchParams.has(name));
  const rules = RULES_PAGE.test(pathname) && !hasHouseRules && (await kept(pathname));
  return rules || ((await kept(SITE.offline)) ?? response ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname, search } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(openPage(event));
  else if (SITE.files.includes(pathname + search))
    event.respondWith(kept(url).then((response) => response ?? fetch(event.request)));
});
