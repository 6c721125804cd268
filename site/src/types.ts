// The JSON of the planner, as far as the site draws it. Package result defines it.

export interface Input {
  job: string;
  hosts: string;
  policy: string;
  workload: string;
  user: string;
  settings: Record<string, string>;
}

export type TextName = "job" | "hosts" | "policy" | "workload";
export type Verdict = "fits" | "pends" | "rejected" | "accepted" | "invalid";

export interface Position {
  input?: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
}

export interface Diagnostic extends Position {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  replacement?: string;
}

export interface Part {
  host: string;
  tasks: number;
}

export interface Plan {
  heuristic: string;
  shape: number[];
  fits: boolean;
  chosen: boolean;
  missed?: boolean;
  placement?: Part[];
  text: string;
}

export interface Step {
  text: string;
  plan?: number;
  host?: string;
}

export interface Reason extends Position {
  code: string;
  text: string;
  lsf?: string;
}

export interface Group {
  code: string;
  text: string;
  lsf?: string;
  hosts: string[];
  shortfalls?: { text: string; hosts: string[] }[];
}

export interface Project {
  path: string;
  description?: string;
  depth: number;
  current?: boolean;
  limits?: { name: string; amount: number; held: number; text: string }[];
}

export interface Result {
  verdict: Verdict;
  summary: string;
  request: {
    resreq: string;
    sections?: { text: string; levels: string[] }[];
    reading?: string;
    queue?: string;
    project?: string;
    settings: Record<string, string>;
  };
  allowed?: { from: number; to: number; step: number }[];
  tasks?: number;
  plans?: Plan[];
  reason?: Reason;
  groups?: Group[];
  clauses?: (Position & { text: string; admits: number; of: number })[];
  outlook?: "waits" | "closed-hosts" | "never" | "unknown";
  outlook_text?: string;
  start_text?: string;
  reported?: string[];
  alternatives?: { resreq: string; reason: Reason }[];
  fixes?: { text: string; job: string }[];
  free_up?: ({ host: string } & Record<string, number | string>)[];
  free_up_text?: string;
  depends?: { setting: string; value: string; text: string }[];
  projects?: Project[];
  diagnostics: Diagnostic[];
  trace?: Step[];
}

export interface HostRow {
  hosts: string[];
  total: number;
  free: number;
  taken: number;
  code: string;
  text: string;
}

export interface Count {
  tasks: number;
  fits: boolean;
  after_gap?: boolean;
}

export interface SpanOption {
  span: string;
  current: boolean;
  verdict: Verdict;
  tasks: number;
  hosts: number;
  shape: string;
  job: string;
}

export interface Exploration {
  tasks: number;
  plans: Plan[] | null;
  trace: Step[] | null;
  rows: HostRow[] | null;
  counts: Count[] | null;
  spans: SpanOption[] | null;
}

export interface Controls {
  min: number;
  max: number;
  span: string;
  size: number;
}

export interface Token extends Position {
  kind: string;
  help?: string;
  link?: string;
}

export interface Assistance {
  tokens: Token[];
  completions: { text: string; kind: string; help?: string }[];
  completing: Position;
  controls?: Controls;
}

export interface Host {
  name: string;
  status: string;
  free: Record<string, number>;
  total: Record<string, number>;
  attributes: Record<string, string>;
}

export interface Setting {
  name: string;
  about: string;
  values?: string[];
  list?: boolean;
}

export interface Loaded {
  hosts: { hosts: Host[]; summary: string; sources?: string[]; missing?: string[]; capture?: string };
  settings: Setting[];
  loads: number;
}

export interface ForecastJob {
  name: string;
  verdict: Verdict;
  start?: number;
  end?: number;
  placement?: Part[];
  queue?: string;
  booked?: boolean;
  backfilled: boolean;
  text: string;
  advice?: { text: string; job?: string }[];
}

export interface Forecast {
  summary: string;
  jobs: ForecastJob[];
  running?: { name: string; end?: number; placement: Part[] }[];
  holes?: string;
  assumptions?: string[];
  settings: Record<string, string>;
  diagnostics: Diagnostic[];
}

export type View = "plan" | "forecast";

/** An example of the gallery or the manual. */
export interface Example {
  title: string;
  description: string;
  input: Partial<Input>;
  view: View;
}
