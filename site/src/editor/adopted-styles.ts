import { StyleModule } from "style-mod";

// CodeMirror would add a <style> element, which the Content-Security-Policy forbids.
// A constructed style sheet is not inline, so the policy can stay strict.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
const mounted = new Set<StyleModule>();

StyleModule.mount = (_root, modules) => {
  const before = mounted.size;
  for (const module of [modules].flat()) mounted.add(module);
  if (mounted.size > before) sheet.replaceSync([...mounted].map((module) => module.getRules()).join("\n"));
};
