package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABudgetCountsAllFilesAsGzipped(t *testing.T) {
	file := make([]byte, 10_000)
	size := len(gzipped(file))
	assert.NoError(t, withinBudget("a file", size, file))
	assert.EqualError(t, withinBudget("a pair", size, file, file), "a pair is over its budget")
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
	files, err := workerAssets(fstest.MapFS{"assets/a.js": {Data: []byte("a")}, "assets/a.js.gz": {}})
	require.NoError(t, err)
	assert.Equal(t, tree{"site/assets/a.js": []byte("a")}, files)
}
