package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path"
	"slices"
)

// Sizes that a build may not pass, in bytes after gzip.
const (
	// The aim is 2.8 MB with Brotli, which the site does not send yet. This keeps it from growing unseen.
	browserWasmBudget = 3_600_000
	playgroundBudget  = 250_000
	workerBudget      = 5_000_000
)

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = writer.Write(data)                                       // a buffer takes any write
	_ = writer.Close()
	return packed.Bytes()
}

// withinBudget fails a build that has grown too large.
func withinBudget(what string, budget int, files ...[]byte) error {
	size := 0
	for _, data := range files {
		size += len(gzipped(data))
	}
	fmt.Printf("%s: %d KB gzipped, of at most %d KB\n", what, size/1000, budget/1000)
	if size > budget {
		return fmt.Errorf("%s is over its budget", what)
	}
	return nil
}

// compressedCopies gives NAME.gz for each file that gains by it. `spanplan serve` sends those in their place.
func compressedCopies(site tree) tree {
	const smallest = 1024
	compressible := []string{".wasm", ".js", ".css", ".json", ".html"}
	copies := tree{}
	for name, data := range site {
		if len(data) >= smallest && slices.Contains(compressible, path.Ext(name)) {
			copies[name+".gz"] = gzipped(data)
		}
	}
	return copies
}
