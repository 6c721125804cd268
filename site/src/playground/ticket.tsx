// The reply to a ticket, with the engineer's doubts above it.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { type Run, useRun } from "../engine/use-run";
import { messageOf } from "../errors";
import type { Input, TicketReply, Timed } from "../types";
import { CopyButton } from "../views/parts";
import { Doubts } from "../views/remarks";
import { Dialog } from "./dialog";
import type { Inquiry } from "./outcome";
import { TimesProgress } from "./progress";

interface Asked {
  reply?: TicketReply;
  problem?: string;
}

/** The reply that the page's own planner gives at once. On a large backlog it has no time. */
function usePromptReply(engine: Engine, input: Input, cluster: Blob | undefined, wanted: boolean): Asked {
  const [asked, setAsked] = useState<Asked>({});
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    void engine
      .ask(input, cluster, "ticket", { job: input.job })
      .then((reply): Asked => ({ reply }))
      .catch((error: unknown): Asked => ({ problem: `No reply: ${messageOf(error)}.` }))
      .then((next) => current && setAsked(next));
    return () => {
      current = false;
      setAsked({});
    };
  }, [input, cluster, wanted]);
  return asked;
}

function findTimes(engine: Engine, job: string): Promise<Timed> {
  return engine.call("times", { job });
}

function ReplyText({ reply, timing }: { reply: TicketReply; timing?: Run<Timed> }): VNode {
  const { text, doubts } = timing?.current?.ticket ?? reply;
  if (text === "") return <p>The job as it was pasted could not be read, so there is no reply.</p>;
  const lacksTime = timing !== undefined && timing.current === undefined;
  const givenUp = timing?.cancelled ?? timing?.trouble !== undefined;
  if (lacksTime && !givenUp) return <TimesProgress run={timing} />;
  return (
    <>
      {lacksTime && <TimesProgress run={timing} />}
      <Doubts list={doubts} />
      <div class="row">
        <CopyButton label="Copy the reply" text={() => text} />
      </div>
      <pre class="reply" data-part="reply" tabIndex={0}>
        {text}
      </pre>
    </>
  );
}

interface TicketProps {
  engine: Engine;
  inquiry: Inquiry;
  /** The input without its trial. A reply is about that. */
  asPasted: Input;
  cluster?: Blob;
}

export function Ticket({ engine, inquiry, asPasted, cluster }: TicketProps): VNode | null {
  const { input, view, answer, planTiming } = inquiry;
  const [isOpen, setOpen] = useState(false);
  const inTrial = input !== asPasted;
  const hasReply = view === "plan" && (inTrial || answer?.planned.result.reply !== undefined);
  const { reply, problem } = usePromptReply(engine, asPasted, cluster, isOpen && hasReply);
  const timesFollow = reply?.times_follow ?? false;
  // The plan's own search is for the trial.
  const pastedTiming = useRun(findTimes, asPasted, timesFollow && inTrial, cluster);
  const timing = inTrial ? pastedTiming : planTiming;
  if (!hasReply) return null;
  const title = inTrial ? "Reply on the job as pasted" : "Ticket reply";
  return (
    <div class="ticket">
      <button type="button" onClick={() => setOpen(true)}>
        {title}
      </button>
      {isOpen && (
        <Dialog title={title} close={() => setOpen(false)}>
          {problem && (
            <p class="notice" role="alert">
              {problem}
            </p>
          )}
          {reply && <ReplyText reply={reply} timing={timesFollow ? timing : undefined} />}
          {!reply && !problem && <p class="muted">Writing the reply…</p>}
        </Dialog>
      )}
    </div>
  );
}
