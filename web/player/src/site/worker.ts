// The service worker. It knows no edition, and only reads the cache, which site/offline.ts fills.

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: () => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
};

/** Milliseconds to wait for a network that neither answers nor fails, when the cache could answer. */
const patience = 4000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", () => self.clients.claim());
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = self.registration;
  const url = new URL(request.url);
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = (url.origin + url.pathname).slice(scope.length);
  if (path === "" || path === "index.html") {
    if (request.mode === "navigate") event.respondWith(freshest(request, `${scope}index.html`));
  } else if (url.searchParams.has("v")) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request))); // its address names its content
  } else if (path.startsWith("game/")) {
    event.respondWith(freshest(request, request.url)); // what player.css names
  }
});

/** Returns what the host has now, or else what is cached at an address. */
async function freshest(request: Request, address: string): Promise<Response> {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  const kept = await caches.match(address, { ignoreSearch: true });
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, patience, kept));
  const answered = fresh.then((response) => (response.status < 500 ? response : kept));
  return Promise.race([answered.catch(() => kept), late]);
}

export {};
