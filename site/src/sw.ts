// The service worker. Each release has a cache of its own, and assets are named by
// their contents, so two releases never mix.

declare const RELEASE: { name: string; files: string[]; planner: string };

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "message", listener: (event: Lasting) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

const scope = self as unknown as Scope;
// Several copies of the site may share an origin.
const prefix = `spanplan ${scope.registration.scope} `;
const current = prefix + RELEASE.name;

async function earlierCaches(): Promise<string[]> {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(prefix) && name !== current);
}

async function keepPlanner(): Promise<void> {
  const cache = await caches.open(current);
  const kept = await cache.match(RELEASE.planner);
  if (!kept) await cache.add(RELEASE.planner);
}

async function install(): Promise<void> {
  const cache = await caches.open(current);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "no-cache" })));
  for (const name of await earlierCaches()) {
    const earlier = await caches.open(name);
    const requests = await earlier.keys();
    if (requests.some((request) => request.url.endsWith(".wasm"))) await keepPlanner();
  }
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const earlier = await earlierCaches();
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** How long a page waits for the server before the kept copy is shown, in milliseconds. */
const patience = 3000;

/** Pages come from the network while it works, so a new release shows at once. */
async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/[#?].*/, "").replace(/index\.html$/, "");
  const cache = await caches.open(current);
  const kept = await cache.match(address, { ignoreVary: true });
  if (request.mode !== "navigate") return kept ?? fetch(request);
  if (!kept) {
    // A page's links are relative, so it needs the last slash of its address.
    const lacksSlash = await cache.match(`${address}/`, { ignoreVary: true });
    return lacksSlash ? Response.redirect(`${address}/`) : fetch(request);
  }
  const fresh = fetch(request).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, patience, kept))]);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("message", (event) => event.waitUntil(keepPlanner()));
scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

export {};
