import type { VNode } from "preact";
import type { RowQuery, Triaged } from "../types";
import type { Triaging } from "./use-triage";

type Option = [value: string, text: string];

interface MenuProps {
  label: string;
  value?: string;
  options: Option[];
  set: (value: string | undefined) => void;
}

function Menu({ label, value = "", options, set }: MenuProps): VNode {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => set(event.currentTarget.value || undefined)}>
        <option value="">all</option>
        {options.map(([each, text]) => (
          <option value={each}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** The value in the Cause menu of a cause that was picked in the chart. No code has a blank. */
const fromChart = "from the chart";

/** The menus above the table. Every filter that is on shows in one of them. */
export function Filters({ triaged, triaging }: { triaged: Triaged; triaging: Triaging }): VNode {
  const { query, setQuery } = triaging;
  const set = (change: RowQuery): void => setQuery({ ...query, page: 0, ...change });
  const named = (name: string): Option => [name, name];
  const causes = triaged.codes.map(({ code, text }): Option => [code, text]);
  const picked = triaged.causes.find(({ group }) => group === query.group);
  if (picked) causes.unshift([fromChart, picked.text]);
  return (
    <div class="controls triage-filters">
      <Menu label="User" value={query.user} options={triaged.users.map(named)} set={(user) => set({ user })} />
      <Menu label="Queue" value={query.queue} options={triaged.queues.map(named)} set={(queue) => set({ queue })} />
      <Menu
        label="Outlook"
        value={query.standing}
        options={triaged.triage.totals.map(({ standing, text }) => [standing, text])}
        set={(standing) => set({ standing })}
      />
      <Menu
        label="Cause"
        value={picked ? fromChart : query.code}
        options={causes}
        set={(code) => code !== fromChart && set({ code, group: undefined })}
      />
      {triaged.triage.changes && (
        <label class="check">
          <input
            type="checkbox"
            checked={query.changed ?? false}
            onChange={(event) => set({ changed: event.currentTarget.checked })}
          />
          Only what the changes move
        </label>
      )}
    </div>
  );
}
