import type { VNode } from "preact";
import type { Input, Solved } from "../types";
import { Details } from "../views/details";
import { ForecastDetails, ForecastHeadline, verdictOf } from "../views/forecast";
import { textLabels } from "../views/format";
import { Headline, toneOf } from "../views/verdict";

export function textsOf(input: Partial<Input>): (keyof typeof textLabels)[] {
  return (["job", "hosts", "policy", "workload"] as const).filter((name) => input[name]);
}

export function Conditions({ input }: { input: Partial<Input> }): VNode | null {
  const conditions = Object.entries({ user: input.user, job_id: input.job_id, ...input.settings }).filter(
    ([, value]) => value,
  );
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
export function StaticExample({ example, link, answers }: Solved): VNode {
  const { input } = example;
  const { result } = answers.plan;
  const forecast = answers.forecast?.forecast;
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
        <div class={`verdict tone-${forecast ? verdictOf(forecast) : toneOf(result)}`}>
          {forecast ? <ForecastHeadline forecast={forecast} /> : <Headline result={result} />}
        </div>
        {answers.forecast ? (
          <ForecastDetails forecasted={answers.forecast} brief />
        ) : (
          <Details planned={answers.plan} exploration={answers.explore} brief />
        )}
      </div>
    </figure>
  );
}
