import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Verdict } from "../types";

/** A titled part of an answer that can be folded away. */
export function Fold(props: {
  title: string;
  note?: string;
  open?: boolean;
  name?: string;
  children: ComponentChildren;
}): VNode {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details class="fold" data-part={props.name} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="fold-title">{props.title}</span> {props.note && <span class="muted">{props.note}</span>}
      </summary>
      <div class="fold-body">{props.children}</div>
    </details>
  );
}

const signs: Record<Verdict, string> = { fits: "✓", accepted: "✓", pends: "‖", rejected: "✕", invalid: "?" };

export function Badge({ verdict, tone = verdict }: { verdict: Verdict; tone?: Verdict }): VNode {
  return (
    <span class={`badge tone-${tone}`}>
      <span aria-hidden="true">{signs[verdict]}</span> {verdict}
    </span>
  );
}

/** A bar that is filled to a share. It is SVG because the page's policy allows no inline style. */
export function Meter({ share, kind }: { share: number; kind: string }): VNode {
  return (
    <svg class="meter" aria-hidden="true">
      <rect class="meter-track" width="100%" height="100%" rx="3" />
      <rect class={`meter-${kind}`} width={`${Math.min(100, 100 * share)}%`} height="100%" rx="3" />
    </svg>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => string | Promise<string> }): VNode {
  const [outcome, setOutcome] = useState<{ said: string; byHand?: string }>();
  async function copy(): Promise<void> {
    let copied: string | undefined;
    try {
      copied = await text();
      await navigator.clipboard.writeText(copied);
      setOutcome({ said: "Copied." });
      setTimeout(() => setOutcome(undefined), 2500);
    } catch (error) {
      setOutcome({
        said:
          copied === undefined
            ? `Not copied: ${messageOf(error)}.`
            : "The browser does not allow copying here. Copy it by hand:",
        byHand: copied,
      });
    }
  }
  return (
    <>
      <button type="button" onClick={() => void copy()}>
        {label}
      </button>
      <span class="muted" role="status">
        {outcome?.said}
      </span>
      {outcome?.byHand && <textarea class="by-hand" readOnly aria-label="Text to copy" value={outcome.byHand} />}
    </>
  );
}
