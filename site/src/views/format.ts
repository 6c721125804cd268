export function number(n: number): string {
  return n.toLocaleString("en-US");
}

export function count(n: number, noun: string): string {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Lists a few names, and counts the rest. */
export function some(names: string[], limit: number): string {
  if (names.length <= limit + 1) return names.join(", ");
  return `${names.slice(0, limit).join(", ")} and ${number(names.length - limit)} more`;
}

/** An amount of a resource. The planner gives sizes in MB. */
export function amount(resource: string, value: number): string {
  if (!["mem", "swp", "tmp", "gmem"].includes(resource)) return number(value);
  return value >= 10240 || (value > 0 && value % 1024 === 0)
    ? `${number(Math.round(value / 10.24) / 100)} GB`
    : `${number(value)} MB`;
}

/** A short time for an axis or a column. */
export function duration(seconds: number): string {
  if (seconds === 0) return "now";
  const days = seconds >= 3 * 86400 ? Math.floor(seconds / 86400) : 0;
  const rest = seconds - days * 86400;
  const parts = { d: days, h: Math.floor(rest / 3600), min: Math.floor(rest / 60) % 60, s: Math.floor(rest % 60) };
  return Object.entries(parts)
    .filter(([, n]) => n > 0)
    .slice(0, 2)
    .map(([unit, n]) => `${number(n)} ${unit}`)
    .join(" ");
}

export function replacementLabel(replacement: string): string {
  if (replacement.trim() === "") return "Remove it";
  return replacement.length > 24 ? "Repair it" : `Use ${replacement.trim()}`;
}

export const textLabels = { job: "Job", hosts: "Hosts", policy: "Policy", workload: "Workload" };
