package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// collectRarely lets the heap grow to about 600 MB between collections: a run is short, and most of what it allocates
// stays in use to its end. A memory limit would do that too, but would collect without pause once more is in use.
func collectRarely() {
	const roomyHeap, leastPercent, mostPercent = 600 << 20, 50, 800
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(inUse)
	percent := 100*roomyHeap/int64(max(1, inUse[0].Value.Uint64())) - 100
	debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
	// Nothing refers to this object, so it is cleaned up after the next collection.
	runtime.AddCleanup(new([64]byte), func(struct{}) { collectRarely() }, struct{}{})
}
