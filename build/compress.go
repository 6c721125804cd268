package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path"
	"slices"

	"github.com/andybalholm/brotli"
)

// Sizes that a build may not pass, in bytes.
const (
	browserWasmBudget = 2_900_000 // with Brotli; the aim is 2,800,000: see content/speed.md
	playgroundBudget  = 250_000   // gzipped
	workerBudget      = 5_000_000 // gzipped
)

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = writer.Write(data)                                       // a buffer takes any write
	_ = writer.Close()
	return packed.Bytes()
}

func gzippedSize(files ...[]byte) (size int) {
	for _, data := range files {
		size += len(gzipped(data))
	}
	return size
}

// withinBudget fails a build that has grown too large.
func withinBudget(what string, size, budget int) error {
	fmt.Printf("%s: %d KB, of at most %d KB\n", what, size/1000, budget/1000)
	if size > budget {
		return fmt.Errorf("the size of %s is over its budget", what)
	}
	return nil
}

// addBrotliCopy adds NAME.br for the WebAssembly, which takes about a minute. Other files gain too little by it.
func addBrotliCopy(site tree, name string) error {
	const largestWindow = 24
	var packed bytes.Buffer
	best := brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: largestWindow}
	writer := brotli.NewWriterOptions(&packed, best)
	_, _ = writer.Write(site[name]) // a buffer takes any write
	_ = writer.Close()
	site[name+".br"] = packed.Bytes()
	return withinBudget("the browser's .wasm, with Brotli", packed.Len(), browserWasmBudget)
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
