// Counts and labels. Sizes and times come from the planner, in words.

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

export function replacementLabel(replacement: string): string {
  if (replacement.trim() === "") return "Remove it";
  return replacement.length > 24 ? "Repair it" : `Use ${replacement.trim()}`;
}

export const textLabels = { job: "Job", hosts: "Hosts", policy: "Policy", workload: "Workload", changes: "Changes" };
