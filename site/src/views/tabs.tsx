import type { ComponentChildren, VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";

export interface Tab {
  name: string;
  label: string;
  /** A few words that ask for attention. */
  flag?: string;
  isEmpty: boolean;
  contents: ComponentChildren;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  /** The tab to show until the reader chooses one. */
  preferred: string;
  /** While this is set, no tab goes and no other is selected. It is what an empty one says. */
  holding?: string;
  /** Said above the tabs, of them all. */
  caption?: string;
}

function targetOf(key: string, at: number, count: number): number | undefined {
  return { ArrowRight: (at + 1) % count, ArrowLeft: (at + count - 1) % count, Home: 0, End: count - 1 }[key];
}

/** Tabs as the ARIA pattern has them. Panels out of sight stay in the page, and so keep what was typed in them. */
export function Tabs({ label, tabs, preferred, holding, caption }: TabsProps): VNode | null {
  const id = useId();
  const [chosen, setChosen] = useState<string>();
  const last = useRef<{ names: string[]; selected?: string }>({ names: [] });
  const held = holding ? last.current : undefined;
  const shown = tabs.filter((tab) => !tab.isEmpty || held?.names.includes(tab.name));
  const names = shown.map((tab) => tab.name);
  const selected = [chosen, held?.selected, preferred, names[0]].find((name) => name && names.includes(name));
  last.current = { names, selected };
  if (shown.length === 0) return null;

  function moveByKey(event: KeyboardEvent, at: number): void {
    const target = event.altKey ? undefined : targetOf(event.key, at, names.length);
    if (target === undefined) return;
    event.preventDefault();
    setChosen(names[target]);
    document.getElementById(`${id}-${names[target]}`)?.focus();
  }

  return (
    <div class="tabs">
      {caption && <p class="muted">{caption}</p>}
      <div role="tablist" aria-label={label}>
        {shown.map(({ name, label, flag }, at) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-controls={`${id}-${name}-panel`}
            aria-selected={name === selected}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => setChosen(name)}
            onKeyDown={(event) => moveByKey(event, at)}
          >
            {label} {flag && <span class="badge tone-pends">{flag}</span>}
          </button>
        ))}
      </div>
      {shown.map(({ name, isEmpty, contents }) => (
        <div
          key={name}
          role="tabpanel"
          id={`${id}-${name}-panel`}
          aria-labelledby={`${id}-${name}`}
          tabIndex={0}
          hidden={name !== selected}
        >
          {isEmpty && <p class="muted">{holding}</p>}
          {contents}
        </div>
      ))}
    </div>
  );
}
