import { StyleModule } from "style-mod";

let sheet: CSSStyleSheet | undefined;
const mounted = new Set<StyleModule>();

// CodeMirror would add a <style> element, which the Content-Security-Policy forbids.
// A constructed style sheet is not inline, so the policy can stay strict.
StyleModule.mount = (_root, modules) => {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  }
  const before = mounted.size;
  for (const module of [modules].flat()) mounted.add(module);
  if (mounted.size === before) return;
  const rules = [...mounted].map((module) => module.getRules());
  sheet.replaceSync(rules.join("\n"));
};
