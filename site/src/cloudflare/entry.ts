// The Cloudflare Worker's entry point. It adds one setting to the generated worker.mjs, which starts the Go program.

export { default } from "./worker.mjs";

const scope = globalThis as unknown as { Go: new () => object };

// WebAssembly has one thread, so a collection that runs "beside" a busy program falls behind, and memory grows to
// three times what is in use. Go takes this setting only from its environment.
scope.Go = class extends scope.Go {
  env = { GODEBUG: "gcstoptheworld=1" };
};
