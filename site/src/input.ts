import type { Input, Position, View } from "./types";

/** Checks a stored or shared value, and fills in what it leaves out. */
export function toInput(value: unknown): Input {
  const given = (value ?? {}) as Record<string, unknown>;
  const text = (name: string): string => {
    const found = given[name] ?? (name === "job" ? undefined : "");
    if (typeof found !== "string") throw new Error(`its ${name} is not a text`);
    return found;
  };
  const settings = given.settings ?? {};
  if (typeof settings !== "object" || Object.values(settings).some((each) => typeof each !== "string")) {
    throw new Error("its settings are not texts");
  }
  return {
    job: text("job"),
    hosts: text("hosts"),
    policy: text("policy"),
    workload: text("workload"),
    user: text("user"),
    job_id: text("job_id"),
    changes: text("changes"),
    now: text("now"),
    settings: settings as Record<string, string>,
  };
}

export function toView(value: unknown): View {
  return value === "forecast" || value === "triage" || value === "available" ? value : "plan";
}

/** The number of characters in the texts that may be large. */
export function lengthOf({ job, hosts, workload }: Input): number {
  return job.length + hosts.length + workload.length;
}

/** The offset of a column, which counts code points from 1, in one line. */
export function offsetInLine(line: string, column: number): number {
  let offset = 0;
  for (let n = 1; n < column && offset < line.length; n++) offset += (line.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset;
}

function offsetOf(text: string, line = 1, column = 1): number {
  const lineEnd = /\r\n|\r|\n/g;
  let start = 0;
  for (let n = 1; n < line && lineEnd.exec(text); n++) start = lineEnd.lastIndex;
  return start + offsetInLine(text.slice(start, start + 2 * column), column);
}

export function replaceAt(text: string, at: Position, replacement: string): string {
  return (
    text.slice(0, offsetOf(text, at.line, at.column)) +
    replacement +
    text.slice(offsetOf(text, at.end_line, at.end_column))
  );
}
