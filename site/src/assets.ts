// The build writes in the content-hashed names.
declare const ASSETS: Record<"worker" | "wasm" | "gallery" | "search", string>;

/** The address of a built file. Every script lies in assets/, wherever the site is served from. */
export function asset(name: keyof typeof ASSETS): URL {
  return new URL(ASSETS[name], import.meta.url);
}

/** The address of a page, given from the site's root. */
export function page(path: string): string {
  return new URL(`../${path}`, import.meta.url).href;
}

export async function fetchAsset<T>(name: "gallery" | "search"): Promise<T> {
  const response = await fetch(asset(name));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return (await response.json()) as T;
}

/** Keeps the site for offline use. The planner is kept only by a page that has loaded it anyway. */
export function keepOffline(withPlanner: boolean): void {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker
    .register(page("sw.js"))
    .then(() => navigator.serviceWorker.ready)
    .then((registration) => withPlanner && registration.active?.postMessage("keep the planner"))
    .catch(() => undefined); // The site works without it.
}
