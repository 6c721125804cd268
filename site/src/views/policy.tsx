import type { VNode } from "preact";
import type { Limit, Project, Request } from "../types";
import { Legend } from "./hosts";
import { Meter } from "./parts";
import { LimitChange } from "./what-if";

const mostProjects = 60;

export function ProjectTree({ projects }: { projects: Project[] }): VNode {
  return (
    <ul class="projects">
      {projects
        .filter((project, i) => i < mostProjects || project.current)
        .map((project) => (
          <li class={`depth-${Math.min(project.depth, 4)} ${project.current ? "current" : ""}`}>
            <p>
              <strong>{project.path}</strong> <span class="muted">{project.description}</span>{" "}
              {project.current && <span class="tag">this job</span>}
            </p>
            {project.limits?.map((limit) => (
              <div class="limit">
                <Meter share={limit.amount > 0 ? limit.held / limit.amount : 0} kind="held" />
                <span class="muted">{limit.text}</span>
              </div>
            ))}
          </li>
        ))}
      {projects.length > mostProjects && <li class="muted">Only the first {mostProjects} projects are drawn.</li>}
    </ul>
  );
}

/** What is held and what the job asks, against the amount. The bar is wide enough for a job that goes past the limit. */
function LimitBar({ limit }: { limit: Limit }): VNode {
  const { held, amount, asked = 0 } = limit;
  const whole = Math.max(amount, held + asked) || 1;
  const share = (part: number): string => `${(100 * part) / whole}%`;
  return (
    <svg class="limit-bar" aria-hidden="true">
      <rect class="slots-free" width={share(amount)} height="100%" />
      <rect class="slots-used" width={share(held)} height="100%" />
      <rect class="slots-taken" x={share(held)} width={share(asked)} height="100%" />
      <rect class="limit-over" x={share(amount)} width={share(whole - amount)} height="100%" />
      <rect class="slots-frame" width={share(amount)} height="100%" />
      <line class="limit-end" x1={share(amount)} x2={share(amount)} y1="-3" y2="21" />
    </svg>
  );
}

export function Limits({ limits }: { limits: Limit[] }): VNode {
  const over = limits.some(({ held, asked = 0, amount }) => held + asked > amount);
  return (
    <>
      <ul class="limits">
        {limits.map((limit) => (
          <li class={limit.binds ? "binds" : ""}>
            <LimitBar limit={limit} />
            <p>
              {limit.text}; {limit.asked_text}. {limit.binds && <span class="tag">holds the job</span>}
            </p>
            <LimitChange limit={limit} />
          </li>
        ))}
      </ul>
      <Legend
        items={{
          "slots-used": "held",
          "slots-taken": "this job",
          "slots-free": "left",
          ...(over ? { "limit-over": "past the limit" } : {}),
        }}
      />
    </>
  );
}

export function EffectiveRequest({ request }: { request: Request }): VNode {
  return (
    <dl class="facts">
      {request.queue && (
        <div>
          <dt>queue</dt>
          <dd>{request.queue}</dd>
        </div>
      )}
      <div>
        <dt>project</dt>
        <dd>{request.project}</dd>
      </div>
      {request.sections?.map((section) => (
        <div>
          <dt>from the {section.levels.join(" and ")}</dt>
          <dd>
            <code>{section.text}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
