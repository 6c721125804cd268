// Inputs that are as large as the Worker takes, each in one way, or just larger.

import { bhosts } from "./browser.js";

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n") + "\n";
const words = (count, word) => lines(count, word).replaceAll("\n", " ");

const columns = (count, hosts = 50_000) =>
  `host slots ${words(count - 2, (i) => `c${i}`)}\nn[1-${hosts}] ${words(count - 1, () => 4)}`;
const busy = (count) => `host maxslots slots maxmem mem\nn[1-${count}] 32 2 128G 68G`;
const running = (count, hosts) =>
  "job user project hosts time_left\n" +
  lines(count, (i) => `${i + 1} u${i % 500} p${i % 500} 10*n${1 + (i % hosts)} ${1 + ((i * 6007) % 2880)}m`);
const shares =
  "queues: [{name: a}, {name: r, reserve: true}]\nprojects:\n" +
  lines(500, (i) => `- {path: p${i}, share: {slots: 128}}`);
const queues = "default_queue: q0\nqueues:\n" + lines(1000, (i) => `- {name: q${i}, hosts: ["n[1-${50_000 - i}]"]}`);
const someQueues = (count) => "queues:\n" + lines(count, (i) => `- {name: q${i}, hosts: ["n[1-${2500 - i}]"]}`);
const limits = (count) => "limits:\n" + lines(count, (i) => `- {name: l${i}, per_host: [all, ~n${i + 1}], slots: 1}`);
const racks = "host slots rack\n" + lines(50_000, (i) => `n${i} 4 r${i}`);
const wideJobs = "job user hosts time_left\n" + lines(1000, (i) => `${i + 1} u n[1-50000] 5m`);
const groups = (count) => "\nGROUP_NAME  HOSTS\n" + lines(count, (i) => `g${i} g${i + 1}/ a b c d e f`);
const submission = (i) =>
  `bsub -P p${i % 500} -q ${i % 20 ? "a" : "r"} -n ${4 << (i % 5)} -W ${10 + (i % 470)} -R 'span[ptile=8] rusage[mem=2G]'`;
const request = (i) => `span[hosts=1] rusage[mem=${1 + i}]`;
const record = (i) => `
Job <${i + 1}>, User <u${i}>, Project <default>, Status <PEND>, Queue <a>, Command <./solve>
Mon Mar  2 08:15:02: Submitted from host <login>, CWD <$HOME>, ${1 + (i % 97)} Task(s), Requested Resources <${request(i)}>;
 PENDING REASONS:
 Not enough job slot(s): 12 hosts;`;
const longRecord = (i) => record(i).replace("span[hosts=1]", `select[slots>${i}${"&&slots>0".repeat(21_000)}]`);

/** Each is what it is, its route, the input, and what the answer's summary says. */
export function largestInputs() {
  const usual = { hosts: busy(2000), workload: running(5000, 2000), policy: shares };
  const pend = "bsub -n 4096 -R 'span[ptile=128] rusage[mem=4]'";
  const json = (count) => JSON.stringify(Array.from({ length: count }, (_, i) => ({ host: `n${i}`, slots: 4 })));
  const aliases = `user_groups: {g: &g [${"a,".repeat(3000)}a]}\nprojects:\n`;
  return [
    ["50,000 rows of bhosts, all taken", "plan", { job: "bsub -n 1,9999999", hosts: bhosts(50_000) }, /^Fits/],
    ["50,000 rows of bhosts, a pend", "plan", { job: pend, hosts: bhosts(50_000) }, /^Pends/],
    ["1,000,000 cells", "plan", { job: pend, hosts: columns(20) }, /^Pends/],
    ["more cells", "plan", { job: pend, hosts: columns(200) }, /1,000,000 cells/],
    ["added hosts", "plan", { job: pend, hosts: columns(19, 1), changes: "add x[2-50000] like n1" }, /^Pends/],
    ["more added cells", "plan", { job: pend, hosts: columns(200, 1), changes: "add x[2-50000] like n1" }, /0 cells/],
    ["1,000 queues with hosts", "plan", { job: pend, hosts: busy(50_000), policy: queues }, /^Pends/],
    ["20 limits on hosts", "plan", { job: pend, hosts: busy(50_000), policy: limits(20) }, /^Pends/],
    ["more limits on hosts", "plan", { job: pend, hosts: busy(50_000), policy: limits(1000) }, /limit of 1,000,000/],
    ["a rack for each host", "plan", { job: "bsub -n 4096 -R same[rack]", hosts: racks }, /^Pends/],
    ["wide running jobs", "plan", { job: pend, hosts: busy(50_000), workload: wideJobs }, /^Pends/],
    ["512 KiB of groups", "plan", { job: "bsub -m g1", hosts: bhosts(50_000) + groups(18_000) }, /^Pends/],
    ["more groups", "plan", { job: "bsub -m g1", hosts: bhosts(50_000) + groups(140_000) }, /512 KiB/],
    ["8 MiB of short lines", "plan", { job: "bsub", hosts: "1\n".repeat(2_700_000) }, /200,000 lines/],
    ["one long line", "plan", { job: "bsub", hosts: "1,".repeat(2_000_000) }, /256 KiB/],
    ["50,000 hosts as JSON", "plan", { job: pend, hosts: json(50_000) }, /^Pends/],
    ["8 MiB of JSON", "plan", { job: pend, hosts: json(240_000) }, /250,000 values/],
    ["the longest select", "plan", { job: `slots>0${"&&slots>0".repeat(21_000)}`, hosts: "4" }, /^Fits/],
    [
      "5,000 submissions",
      "triage",
      { job: "bsub -n 2 -R span[ptile=1] -W 10 a.out\n".repeat(5000), hosts: "4" },
      /5,000/,
    ],
    ["more submissions", "forecast", { job: "bsub\n".repeat(39_000), hosts: "4" }, /limit of 5,000 submissions/],
    ["a range of hosts in -m", "plan", { job: "bsub -m 'x[1-1000000]'", hosts: "4" }, /^Pends/],
    ["64 terms", "plan", { job: words(63, (i) => `1*{mem>${i}} +`) + "99*{mem>1T}", hosts: busy(2200) }, /^Pends/],
    ["the longest policy", "plan", { job: "bsub", policy: `cluster_admins: [${"a,".repeat(65_000)}a]` }, /^Accepted/],
    ["aliases", "plan", { job: "bsub", policy: aliases + lines(200, (i) => `- {path: p${i}, members: *g}`) }, /^Acc/],
    ["2,000 jobs on a usual cluster", "forecast", { ...usual, job: lines(2000, submission) }, /within[^,]*\. Not ch/],
    [
      "2,000 wide jobs",
      "forecast",
      { job: "bsub -n 2000 -W 1 -J a[1-1000]\n".repeat(2), hosts: "n[1-2000] 1" },
      /1,999/,
    ],
    [
      "2,000 wide jobs at once",
      "forecast",
      { job: "bsub -n 2000 -R span[ptile=1] -J a[1-1000]\n".repeat(2), hosts: "n[1-2000] 9999" },
      /not reached/,
    ],
    ["a triage of 5,000 jobs that all differ", "triage", { ...usual, job: lines(5000, record) }, /5,000/],
    ["what is available on a usual cluster", "available", { ...usual, job: "bsub -P p1" }, /^Not checked: access/],
    [
      "what is available on 50,000 hosts",
      "available",
      { job: "", hosts: busy(50_000), policy: someQueues(2) },
      /^A bare/,
    ],
    ["what is available in 40 queues", "available", { job: "", hosts: busy(2500), policy: someQueues(40) }, /^A bare/],
    ["what is available in 1,000 queues", "available", { job: "", hosts: busy(50_000), policy: queues }, /limit/],
    ["a triage of long requests", "triage", { job: lines(40, longRecord), hosts: "4" }, /40 may or may not start/],
    ["190,000 reasons", "plan", { job: record(1) + " Not enough job slot(s): 9 hosts;\n".repeat(190_000) }, /^Pends/],
    ["a triage of more", "triage", { job: lines(25_000, record) }, /limit of 5,000 jobs/],
    [
      "190,000 running jobs",
      "plan",
      { ...usual, job: "bsub", workload: running(190_000, 2000) },
      /limit of 5,000 jobs/,
    ],
  ];
}
