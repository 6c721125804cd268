import type { VNode } from "preact";
import { AvailableHeadline, availableVerdict, StaticAvailable } from "../available/view";
import type { Input, Solved, Verdict } from "../types";
import { Details } from "../views/details";
import { ForecastDetails, ForecastHeadline, verdictOf } from "../views/forecast";
import { textLabels } from "../views/format";
import { TriageChart, TriageHeadline, triageVerdict } from "../views/triage";
import { Headline, toneOf } from "../views/verdict";

export function textsOf(input: Partial<Input>): (keyof typeof textLabels)[] {
  return (["job", "hosts", "policy", "workload", "changes"] as const).filter((name) => input[name]);
}

export function Conditions({ input }: { input: Partial<Input> }): VNode | null {
  const conditions = Object.entries({
    user: input.user,
    job_id: input.job_id,
    now: input.now,
    ...input.settings,
  }).filter(([, value]) => value);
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

function drawn({
  plan,
  explore,
  forecast,
  triage,
  available,
}: Solved["answers"]): [tone: Verdict, headline: VNode, details: VNode] {
  if (available)
    return [
      availableVerdict(available.result),
      <AvailableHeadline offered={available} />,
      <StaticAvailable offered={available} />,
    ];
  if (triage)
    return [triageVerdict(triage.triage), <TriageHeadline triage={triage.triage} />, <TriageChart triaged={triage} />];
  if (forecast) {
    return [
      verdictOf(forecast.forecast),
      <ForecastHeadline forecast={forecast.forecast} />,
      <ForecastDetails forecasted={forecast} brief />,
    ];
  }
  return [
    toneOf(plan.result),
    <Headline result={plan.result} />,
    <Details planned={plan} exploration={explore} brief />,
  ];
}

/** Drawn at build time with the playground's own components, so it needs no script to be read. */
export function StaticExample({ example, link, answers }: Solved): VNode {
  const { input } = example;
  const [tone, headline, details] = drawn(answers);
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
        <div class={`verdict tone-${tone}`}>{headline}</div>
        {details}
      </div>
    </figure>
  );
}
