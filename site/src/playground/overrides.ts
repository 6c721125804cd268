import type { Engine } from "../engine/client";
import type { Input } from "../types";

/** The input with only those settings that differ from what its dialect and its texts give. */
export async function withOverridesOnly(engine: Engine, input: Input): Promise<Input> {
  return { ...input, settings: await engine.call("overrides", { input }) };
}
