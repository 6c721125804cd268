import type { Engine } from "../engine/client";
import type { Input } from "../types";

/** The input with only those settings that differ from its dialect's and its policy's. */
export async function withOverridesOnly(engine: Engine, input: Input): Promise<Input> {
  const settings = await engine.call("overrides", {
    input: { job: "", policy: input.policy, settings: input.settings },
  });
  return { ...input, settings };
}
