import type { VNode } from "preact";
import type { Example, Exploration, Forecast, Input, Result } from "../types";
import { Details } from "../views/details";
import { ForecastDetails, ForecastHeadline, verdictOf } from "../views/forecast";
import { textLabels } from "../views/format";
import { Headline } from "../views/verdict";

/** An example with its answer, as the build found it. */
export interface Solved {
  example: Example;
  link: string;
  result: Result;
  exploration: Exploration;
  forecast?: Forecast;
}

export function textsOf(input: Partial<Input>): (keyof typeof textLabels)[] {
  return (["job", "hosts", "policy", "workload"] as const).filter((name) => input[name]);
}

export function Conditions({ input }: { input: Partial<Input> }): VNode | null {
  const conditions = Object.entries({ user: input.user, ...input.settings }).filter(([, value]) => value);
  if (conditions.length === 0) return null;
  return (
    <p class="row">
      {conditions.map(([name, value]) => (
        <code>
          {name}={value}
        </code>
      ))}
    </p>
  );
}

/** Drawn at build time with the playground's own components, so it needs no script to be read. */
export function StaticExample({ example, link, result, exploration, forecast }: Solved): VNode {
  const { input } = example;
  return (
    <figure class="example" data-example={JSON.stringify(example)}>
      <figcaption>
        <strong>{example.title}</strong>
        <span class="row">
          <button type="button" class="edit needs-script">
            Edit here
          </button>
          <a href={link}>Open in the playground</a>
        </span>
      </figcaption>
      <div class="example-body stack">
        {textsOf(input).map((name) => (
          <div class="example-text">
            <span>{textLabels[name]}</span>
            <pre tabIndex={0}>{input[name]}</pre>
          </div>
        ))}
        <Conditions input={input} />
        <div class={`verdict tone-${forecast ? verdictOf(forecast) : result.verdict}`}>
          {forecast ? <ForecastHeadline forecast={forecast} /> : <Headline result={result} />}
        </div>
        {forecast ? (
          <ForecastDetails forecast={forecast} brief />
        ) : (
          <Details job={input.job ?? ""} result={result} exploration={exploration} brief />
        )}
      </div>
    </figure>
  );
}
