package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABudgetCountsAllFilesAsGzipped(t *testing.T) {
	file := make([]byte, 10_000)
	budget := len(gzipped(file))
	assert.NoError(t, withinBudget("a file", gzippedSize(file), budget))
	assert.EqualError(t, withinBudget("a pair", gzippedSize(file, file), budget), "the size of a pair is over its budget")
}

func TestTheModuleGetsABrotliCopy(t *testing.T) {
	site := tree{"a.wasm": bytes.Repeat([]byte("ab"), 1000)}
	require.NoError(t, addBrotliCopy(site, "a.wasm"))
	unpacked, err := io.ReadAll(brotli.NewReader(bytes.NewReader(site["a.wasm.br"])))
	require.NoError(t, err)
	assert.Equal(t, site["a.wasm"], unpacked)
}

func TestTheBrowsersModuleLinksNoServerCommandLineOrTemplates(t *testing.T) {
	t.Chdir("..")
	assert.NoError(t, checkBrowserImports(browserProgram))
	assert.ErrorContains(t, checkBrowserImports("./wasm/worker"), "must not link net/http")
}

func TestLargeFilesGetACompressedCopy(t *testing.T) {
	large := bytes.Repeat([]byte("ab"), 1000)
	copies := compressedCopies(tree{"a.wasm": large, "small.js": large[:10], "picture.png": large})
	require.Len(t, copies, 1)
	reader, err := gzip.NewReader(bytes.NewReader(copies["a.wasm.gz"]))
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, large, unpacked)
}

func TestTheWorkerTakesTheSiteWithoutCompressedCopies(t *testing.T) {
	files, err := workerAssets(fstest.MapFS{"assets/a.js": {Data: []byte("a")}, "assets/a.js.gz": {}, "assets/a.wasm.br": {}})
	require.NoError(t, err)
	assert.Equal(t, tree{"site/assets/a.js": []byte("a")}, files)
}
