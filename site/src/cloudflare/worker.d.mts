// The build generates worker.mjs with github.com/syumai/workers.

declare const worker: { fetch(request: Request): Promise<Response> };
export default worker;
