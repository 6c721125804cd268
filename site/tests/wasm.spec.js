import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bhosts, examples, natively, root } from "./browser.js";
import { expect, test } from "./fixtures.js";

const asset = (prefix) =>
  `assets/${readdirSync(join(root, "dist/site/assets")).find((name) => name.startsWith(prefix))}`;

/** Asks the site's own worker, as the page does. */
async function inBrowser(page, site, questions) {
  await page.goto(`${site.url}manual/`);
  return page.evaluate(
    async ({ script, wasm, questions }) => {
      const worker = new Worker(script);
      worker.postMessage({ wasm });
      const call = (method, args, bulk = "") =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }) => data.kind !== "progress" && resolve(data.value ?? data);
          worker.postMessage({ method, args, bulk });
        });
      const answers = [];
      for (const { input, view } of questions) {
        await call("load", { input }, input.hosts);
        const answer = await call(view, { job: input.job });
        const whole = view === "triage" && JSON.parse(await call("triageFile", { format: "json" }));
        answers.push(whole || (answer.result ?? answer.forecast));
      }
      return JSON.stringify(answers);
    },
    { script: site.url + asset("worker-"), wasm: site.url + asset("wasm-"), questions },
  );
}

async function expectSameAsNatively(page, site, questions) {
  const answers = JSON.parse(await inBrowser(page, site, questions));
  questions.forEach(({ input, view }, i) => expect(answers[i], input.job.slice(0, 80)).toEqual(natively(view, input)));
  return answers;
}

test("every example gives the same JSON in WebAssembly as natively", async ({ page, site }) => {
  expect(examples().length).toBeGreaterThan(50);
  await expectSameAsNatively(page, site, examples());
});

test("the deepest nesting fits WebAssembly's stack", async ({ page, site }) => {
  const nested = (depth) => `select[${"a||b&&c==d<e+f*(".repeat(depth)}1${")".repeat(depth)}]`;
  const inputs = [
    { job: nested(100), hosts: "4" },
    { job: nested(101), hosts: "4" },
    { job: `select[${"(".repeat(200_000)}]` },
    { job: `select[${"slots+".repeat(100_000)}1]`, hosts: "4" },
    { job: "bsub", policy: `queues: ${"[".repeat(9000)}${"]".repeat(9000)}` },
    { job: "bsub", policy: `queues:\n${"- ".repeat(9000)}a` },
  ];
  const answers = await expectSameAsNatively(
    page,
    site,
    inputs.map((input) => ({ input, view: "plan" })),
  );
  expect(answers.map((each) => each.verdict)).toEqual(["fits", "invalid", "invalid", "fits", "invalid", "invalid"]);
});

// These inputs make the runtime collect garbage, and recover from a panic in the YAML parser.
test("a large table and a broken policy are answered as natively", async ({ page, site }) => {
  const inputs = [
    { job: "bsub -n 4096 -R 'span[ptile=65] rusage[mem=1]'", hosts: bhosts(50_000) },
    { job: "bsub", policy: "queues: [\n{name: a\n: :" },
  ];
  await expectSameAsNatively(
    page,
    site,
    inputs.map((input) => ({ input, view: "plan" })),
  );
});
