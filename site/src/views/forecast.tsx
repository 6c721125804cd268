import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Forecast, Forecasted, ForecastJob, Verdict } from "../types";
import { ActionsContext } from "./actions";
import { DialectTag } from "./dialect";
import { count } from "./format";
import { Fold } from "./parts";
import { TimelinePicture } from "./timeline";
import { isUrgent, Remarks } from "./remarks";
import { ChangeList } from "./what-if";

/** The worst verdict of the first cycle. */
export function verdictOf({ jobs }: Forecast): Verdict {
  if (jobs.length === 0) return "invalid";
  return (["rejected", "pends"] as const).find((verdict) => jobs.some((job) => job.verdict === verdict)) ?? "fits";
}

export function ForecastHeadline({ forecast }: { forecast: Forecast }): VNode {
  return (
    <>
      <div class="verdict-tags">
        <span class="tag">An estimate, not a promise</span>
        <DialectTag name={forecast.settings.dialect} />
      </div>
      <p class="headline">{forecast.summary}</p>
      {forecast.holes && <p>{forecast.holes}</p>}
      <ChangeList changes={forecast.changes} />
    </>
  );
}

function JobRow({ job, start }: { job: ForecastJob; start?: string }): VNode {
  const actions = useContext(ActionsContext);
  return (
    <li>
      <p class="forecast-start">
        <span class="names">{job.name}</span>
        <strong>{start}</strong>
      </p>
      <div>
        <p>
          {job.text} {job.queue && <span class="tag">queue {job.queue}</span>}
        </p>
        {job.advice?.map(({ text, job: changed }) => (
          <p class="advice">
            <span>{text}</span>
            {actions && changed && (
              <button
                type="button"
                class="primary"
                aria-disabled={actions.outdated}
                onClick={() => actions.setJob(changed, text)}
              >
                Apply
              </button>
            )}
          </p>
        ))}
      </div>
    </li>
  );
}

const jobsAtFirst = 50;

/** The first jobs, and any that has advice. Of many, one can be found by its name or its queue. */
function JobList({ forecast: { jobs }, starts }: Forecasted): VNode {
  const [shown, setShown] = useState(jobsAtFirst);
  const [typed, setTyped] = useState("");
  const many = jobs.length > jobsAtFirst;
  const sought = many ? typed.trim() : "";
  const found = [...jobs.entries()].filter(([, job]) => job.name.includes(sought) || job.queue === sought);
  return (
    <>
      {many && (
        <label class="inline">
          Find a job or a queue
          <input
            type="text"
            value={typed}
            spellcheck={false}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
      )}
      <ol class="jobs">
        {found
          .filter(([, job], place) => place < shown || job.advice)
          .map(([i, job]) => (
            <JobRow job={job} start={starts[i]} />
          ))}
      </ol>
      {found.length === 0 && <p role="status">No job has that name or queue.</p>}
      {found.length > shown && (
        <button type="button" onClick={() => setShown(shown + 4 * jobsAtFirst)}>
          Show more of the {count(found.length, "job")}
        </button>
      )}
    </>
  );
}

export function ForecastDetails({ forecasted, brief = false }: { forecasted: Forecasted; brief?: boolean }): VNode {
  const { forecast, timeline } = forecasted;
  const { jobs, diagnostics } = forecast;
  return (
    <>
      <Remarks list={diagnostics.filter(isUrgent)} />
      {jobs.length > 0 && (
        <>
          <Fold name="timeline" title="Timeline" note="hosts against time" open>
            <TimelinePicture timeline={timeline} />
          </Fold>
          <Fold name="jobs" title="Jobs" note="in submission order" open={!brief || jobs.length < 4}>
            <JobList {...forecasted} />
          </Fold>
          <Fold name="assumptions" title="What this assumes" open={!brief}>
            <ul class="assumptions">
              {forecast.assumptions?.map((text) => (
                <li>{text}</li>
              ))}
            </ul>
            <Remarks list={diagnostics.filter((each) => !isUrgent(each))} />
          </Fold>
        </>
      )}
    </>
  );
}
