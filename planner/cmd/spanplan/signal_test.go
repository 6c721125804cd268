//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASecondInterruptStopsTheServerAtOnce(t *testing.T) {
	server := exec.Command(buildProgram(t), "serve", "--addr", "127.0.0.1:0")
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	server.Stderr = server.Stdout
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Process.Kill() })
	lines := bufio.NewScanner(output)
	require.True(t, lines.Scan())
	stallUpload(t, regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text()))

	require.NoError(t, server.Process.Signal(os.Interrupt))
	require.True(t, lines.Scan())
	assert.Contains(t, lines.Text(), "Ctrl-C again")
	require.NoError(t, server.Process.Signal(os.Interrupt))
	assert.EqualError(t, server.Wait(), "exit status 130", "it did not wait for the stalled client, after which it exits with 0")
}
