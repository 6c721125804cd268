import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Forecast, Forecasted, ForecastJob, Verdict } from "../types";
import { ActionsContext } from "./actions";
import { count } from "./format";
import { Fold } from "./parts";
import { TimelinePicture } from "./timeline";
import { isUrgent, Remarks } from "./verdict";
import { ChangeList } from "./what-if";

/** The worst verdict of the first cycle. */
export function verdictOf({ jobs }: Forecast): Verdict {
  if (jobs.length === 0) return "invalid";
  return (["rejected", "pends"] as const).find((verdict) => jobs.some((job) => job.verdict === verdict)) ?? "fits";
}

export function ForecastHeadline({ forecast }: { forecast: Forecast }): VNode {
  return (
    <>
      <p class="verdict-tags">
        <span class="tag">An estimate, not a promise</span>
        <span class="tag dialect">{forecast.settings.dialect} rules</span>
      </p>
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
      <p class="job-start">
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
              <button type="button" class="primary" onClick={() => actions.setJob(changed, text)}>
                Apply
              </button>
            )}
          </p>
        ))}
      </div>
    </li>
  );
}

export function ForecastDetails({ forecasted, brief = false }: { forecasted: Forecasted; brief?: boolean }): VNode {
  const step = 50;
  const [shown, setShown] = useState(step);
  const { forecast, starts, timeline } = forecasted;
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
            <ol class="jobs">
              {jobs.map((job, i) => (i < shown || job.advice) && <JobRow job={job} start={starts[i]} />)}
            </ol>
            {jobs.length > shown && (
              <button type="button" onClick={() => setShown(shown + 4 * step)}>
                Show more of the {count(jobs.length, "job")}
              </button>
            )}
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
