// Run by the build under Node: solved examples come in as JSON, and their HTML goes out.

import { render } from "preact-render-to-string";
import { Engine } from "./engine/client";
import { StaticExample } from "./manual/example";
import { App } from "./playground/app";
import { openExample } from "./playground/opening";
import type { Solved } from "./types";

declare const process: {
  stdin: AsyncIterable<string> & { setEncoding(name: string): void };
  stdout: { write(text: string): void };
};

let json = "";
process.stdin.setEncoding("utf8");
for await (const chunk of process.stdin) json += chunk;
const { opening, examples } = JSON.parse(json) as { opening: Solved; examples: Solved[] };
const drawn = {
  opening: render(<App engine={new Engine()} opened={openExample(opening)} />),
  examples: examples.map((solved) => render(<StaticExample {...solved} />)),
};
process.stdout.write(JSON.stringify(drawn));
