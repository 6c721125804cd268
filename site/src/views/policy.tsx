import type { VNode } from "preact";
import type { Project, Request } from "../types";
import { Meter } from "./parts";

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
