// Command worker is the HTTP API as a Cloudflare Worker. The runtime starts it
// anew for each request.
package main

import (
	"github.com/syumai/workers"

	"github.com/spanplan/spanplan/planner/httpapi"
)

// maxHosts keeps a request within a Worker's 128 MB.
const maxHosts = 50_000

func main() { workers.Serve(httpapi.Handler{MaxHosts: maxHosts}) }
