import type { Engine } from "../engine/client";
import type { Input } from "../types";

/** The input with only the settings that someone chose. */
export async function withOverridesOnly(engine: Engine, input: Input): Promise<Input> {
  return { ...input, settings: await engine.call("overrides", { input }) };
}
