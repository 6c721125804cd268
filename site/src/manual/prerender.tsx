// Run by the build under Node: solved examples come in as JSON, and their HTML goes out.

import { render } from "preact-render-to-string";
import { type Solved, StaticExample } from "./example";

declare const process: {
  stdin: AsyncIterable<string> & { setEncoding(name: string): void };
  stdout: { write(text: string): void };
};

let json = "";
process.stdin.setEncoding("utf8");
for await (const chunk of process.stdin) json += chunk;
process.stdout.write(
  JSON.stringify((JSON.parse(json) as Solved[]).map((solved) => render(<StaticExample {...solved} />))),
);
