// Command worker is the HTTP API as a Cloudflare Worker. The runtime starts it
// anew for each request.
package main

import (
	"runtime/debug"

	"github.com/syumai/workers"

	"github.com/spanplan/spanplan/planner/httpapi"
)

func main() {
	// A Worker has 128 MB, and WebAssembly never gives memory back, so garbage must be collected well before that.
	debug.SetMemoryLimit(72 << 20)
	workers.Serve(httpapi.Handler{LittleMemory: true})
}
