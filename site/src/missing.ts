// A server sends the page "not found" at any depth, so that page cannot know where the site starts.

import "./theme";

/** A style sheet that only this site has, as a path from its root. The build writes it in. */
declare const STYLES: string;

async function isRoot(folder: URL): Promise<boolean> {
  const response = await fetch(new URL(STYLES, folder), { method: "HEAD" });
  return response.ok && (response.headers.get("Content-Type") ?? "").startsWith("text/css");
}

/** The nearest folder above this address that holds the site. */
async function findRoot(): Promise<URL> {
  let folder = new URL(".", location.href);
  while (folder.pathname !== "/" && !(await isRoot(folder))) folder = new URL("..", folder);
  return folder;
}

async function pointLinksAtRoot(): Promise<void> {
  const root = await findRoot();
  for (const link of document.querySelectorAll("a")) link.href = new URL(`.${link.pathname}`, root).href;
}

document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => void pointLinksAtRoot());
