import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { FoundJobs, Input, Planned } from "../types";
import { count, number } from "../views/format";

interface Props {
  input: Input;
  planned?: Planned;
  find: (query: string) => Promise<FoundJobs>;
  /** Picks a job by its id, or none. */
  pick: (id: string) => void;
  /** Absent while the triage is shown. */
  showAll?: () => void;
}

function summary({ first, matching }: FoundJobs): string {
  if (matching === 0) return "No pending job has that in its id, name or user.";
  if (matching === first.length) return `${count(matching, "job")}.`;
  return `The first ${first.length} of ${number(matching)}. Type more to narrow them down.`;
}

/** The arrow keys go through the field and its matches. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, button")];
  stops[stops.indexOf(event.target as HTMLElement) + by]?.focus();
}

/** Picks one of several jobs, which the planner searches. */
export function JobChooser({ input, planned, find, pick, showAll }: Props): VNode | null {
  const [query, setQuery] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [found, setFound] = useState<FoundJobs>();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    let wanted = true;
    const show = (jobs?: FoundJobs): void => void (wanted && setFound(jobs));
    // A planner that is down says so in the verdict.
    if (isOpen) find(query).then(show, () => show());
    return () => {
      wanted = false;
    };
  }, [isOpen, query, planned]);

  const { jobs = 0, unchosen } = planned ?? {};
  const picked = input.job_id.trim();
  if (jobs < 2 && picked === "" && !unchosen) return null;

  function choose(id: string): void {
    field.current?.focus();
    setOpen(false);
    setQuery("");
    pick(id);
  }
  // The matches that are shown may be those of an earlier query.
  async function chooseFirst(): Promise<void> {
    const [first] = (await find(query).catch(() => undefined))?.first ?? [];
    if (first) choose(first.id);
  }
  return (
    <div class="row">
      <div
        class="job-chooser"
        onKeyDown={moveFocus}
        onFocusOut={({ currentTarget, relatedTarget }) =>
          currentTarget.contains(relatedTarget as Node | null) || setOpen(false)
        }
      >
        <label class="inline">
          Of {count(jobs, "job")}, plan
          <input
            ref={field}
            type="search"
            value={query}
            spellcheck={false}
            autocomplete="off"
            placeholder="an id, a name or a user"
            onClick={() => setOpen(true)}
            onInput={(event) => {
              setQuery(event.currentTarget.value);
              setOpen(true);
            }}
            onKeyDown={({ key }) => {
              if (key === "Enter" && query.trim()) void chooseFirst();
              if (key === "ArrowDown" || key === "Escape") setOpen(key === "ArrowDown");
            }}
          />
        </label>
        {isOpen && found && (
          // In Safari a click gives a button no focus, and the list would close under it.
          <div class="job-matches" onMouseDown={(event) => event.preventDefault()}>
            {found.first.map(({ id, name, user }) => (
              <button key={id} type="button" onClick={() => choose(id)}>
                <strong>{id}</strong> {name} <span class="muted">{user}</span>
              </button>
            ))}
            <p class="muted" role="status">
              {summary(found)}
            </p>
          </div>
        )}
      </div>
      {picked !== "" && showAll && (
        <button type="button" class="plain" onClick={() => pick("")}>
          Put job {picked} aside
        </button>
      )}
      {jobs > 1 && showAll && (
        <button type="button" class="plain" onClick={showAll}>
          See them all
        </button>
      )}
    </div>
  );
}
