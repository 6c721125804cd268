import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { number } from "../views/format";

interface Props {
  label: string;
  value?: number;
  least?: number;
  set: (value: number) => void;
}

const most = 1e9;

/** A count. It keeps what is being typed, as the text answers a moment later, and says why a bad value is not used. */
export function NumberField({ label, value, least = 1, set }: Props): VNode {
  const [typed, setTyped] = useState<{ text: string; isBad: boolean }>();
  const field = useRef<HTMLInputElement>(null);
  const problemId = useId();
  useEffect(() => {
    if (document.activeElement !== field.current) setTyped(undefined);
  }, [value, least]);
  return (
    <>
      <label>
        {label}
        <input
          ref={field}
          type="number"
          min={least}
          max={most}
          value={typed?.text ?? value ?? ""}
          aria-invalid={typed?.isBad}
          aria-describedby={typed?.isBad ? problemId : undefined}
          onBlur={() => typed?.isBad || setTyped(undefined)}
          onInput={({ currentTarget: { value: text, valueAsNumber, validity } }) => {
            setTyped({ text, isBad: !validity.valid });
            if (text !== "" && validity.valid) set(valueAsNumber);
          }}
        />
      </label>
      {typed?.isBad && (
        <p id={problemId} class="control-problem" role="alert">
          “{label}” takes a whole number from {number(least)} to {number(most)}. The job still has{" "}
          {number(value ?? least)}.
        </p>
      )}
    </>
  );
}
