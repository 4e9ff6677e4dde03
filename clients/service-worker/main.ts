/**
 * Lets the console, the phone page and the display open without the server. It keeps only their own files,
 * which are the same for every room and hold no secret. Every other request passes it by.
 */
declare const self: ServiceWorkerGlobalScope;

const CACHE = "hitpool-pages";
/** On a dead network a request neither fails nor ends, so the kept page is used after this long. */
const NETWORK_WITHIN_MS = 4_000;

/** What a page sends once it has loaded. */
interface PageFiles {
  page: string;
  assets: string[];
}

/** The part of an address after the server's own, which may have a path prefix. */
function pathOf(address: string): string {
  const { scope } = self.registration;
  const { origin, pathname } = new URL(address);
  return address.startsWith(scope) ? (origin + pathname).slice(scope.length) : "";
}

/** Where the page at this address is kept, or undefined if it is not one of the pages. */
function pageKey(address: string): string | undefined {
  const name = /^(gm|play|watch)\/[^/]+$/.exec(pathOf(address))?.[1];
  return name && self.registration.scope + name;
}

function isAsset(address: string): boolean {
  return /^assets\/(gm|play|watch)\.(js|css)$/.test(pathOf(address));
}

async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok || response.redirected) throw new Error(`${address} is not there`);
  return response;
}

/** Keeps a page only together with the assets that it names, so that the kept files are always of one build. */
async function keep({ page, assets }: PageFiles): Promise<void> {
  const key = pageKey(page);
  if (!key) return;
  const own = assets.filter(isAsset);
  const html = await download(page);
  const text = await html.clone().text();
  // A tunnel may answer with a page of its own, and the server may have been upgraded since the page loaded.
  if (own.length === 0 || !own.every((asset) => text.includes(new URL(asset).search))) return;
  const files = await Promise.all(own.map(async (asset) => [asset, await download(asset)] as const));
  const cache = await caches.open(CACHE);
  for (const [asset, response] of files) await cache.put(asset, response);
  await cache.put(key, html);
  for (const asset of own) {
    const versions = await cache.keys(asset, { ignoreSearch: true, ignoreVary: true });
    for (const old of versions) if (old.url !== asset) await cache.delete(old);
  }
}

function kept(key: string): Promise<Response | undefined> {
  return caches.match(key, { cacheName: CACHE, ignoreVary: true });
}

/** The network comes first, so that an upgrade shows at once. */
async function pageFor(request: Request, key: string): Promise<Response> {
  const fallback = await kept(key);
  if (!fallback) return fetch(request);
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_WITHIN_MS));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), tooSlow]);
  // These are what a tunnel or a proxy answers when it can't reach the server.
  return !fresh || fresh.status === 404 || fresh.status >= 500 ? fallback : fresh;
}

/** An asset's address holds a digest of its content, so a kept one is never out of date. */
async function assetFor(request: Request): Promise<Response> {
  return (await kept(request.url)) ?? fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("message", (event) => {
  // If the network drops meanwhile, the files kept before are still whole, and the next visit tries again.
  event.waitUntil(keep(event.data).catch(() => undefined));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const key = request.mode === "navigate" && pageKey(request.url);
  if (key) event.respondWith(pageFor(request, key));
  else if (isAsset(request.url)) event.respondWith(assetFor(request));
});

export {};
