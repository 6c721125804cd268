//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func statOf(t *testing.T, path string) fs.FileInfo {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info
}

// runUnder runs the program after a command of the shell, such as umask.
func (n loginNode) runUnder(setup string, args ...string) (status int, output string) {
	command := exec.Command("/bin/sh", append([]string{"-c", setup + `; exec "$0" "$@"`, n.program}, args...)...)
	command.Env = n.command().Env
	printed, _ := command.CombinedOutput() // the status tells
	return command.ProcessState.ExitCode(), string(printed)
}

func TestNoFileIsLost(t *testing.T) {
	program := buildProgram(t)

	t.Run("a new capture is not for all to read", func(t *testing.T) {
		n := newLoginNode(t, program)
		for umask, mode := range map[string]fs.FileMode{"000": 0o640, "022": 0o640, "077": 0o600} {
			file := filepath.Join(n.folder, umask)
			status, output := n.runUnder("umask "+umask, "capture", "-o", file)
			require.Equal(t, 0, status, output)
			assert.Equal(t, mode, statOf(t, file).Mode(), umask)
		}
	})

	t.Run("a capture of any format is replaced, and keeps its mode", func(t *testing.T) {
		n := newLoginNode(t, program)
		for _, name := range []string{"capture-v1.txt", "capture-v2.txt"} {
			earlier, err := os.ReadFile("../../testdata/formats/" + name)
			require.NoError(t, err)
			file := n.write(name, string(earlier))
			require.NoError(t, os.Chmod(file, 0o664))
			// This node lacks some commands, so its capture replaces only one that is stale.
			_, rest, _ := strings.Cut(string(earlier), "\n")
			n.write(name, "# spanplan capture 2020-01-01T00:00:00Z\n"+rest)
			n.expect(0, "", "capture", "-o", file)
			assert.NotContains(t, n.read(name), "2020-01-01")
			assert.Equal(t, fs.FileMode(0o664), statOf(t, file).Mode())
		}
	})

	t.Run("anything else is refused before LSF is asked", func(t *testing.T) {
		n := newLoginNode(t, program)
		for _, text := range []string{"queues: []\n", "# spanplan capture runs hourly\nqueues: []\n", "\x00\x00\x00"} {
			n.expect(2, "is left as it was", "capture", "-o", n.write("policy.yaml", text))
			assert.Equal(t, text, n.read("policy.yaml"))
		}
		pipe := filepath.Join(n.folder, "pipe")
		require.NoError(t, syscall.Mkfifo(pipe, 0o600))
		n.expect(2, "not a plain file", "capture", "-o", pipe)
		n.expect(2, "not a plain file", "capture", "-o", n.folder)
		assert.NoFileExists(t, filepath.Join(n.folder, "calls"))
	})

	t.Run("an update that cannot be written whole is not written", func(t *testing.T) {
		n := loginNode{t, program, t.TempDir()}
		const failing = "-- job --\nbsub\n-- want --\nverdict: pends\n"
		long := strings.Repeat("A long description.\n", 1000) + failing
		n.write("a.txtar", failing)
		n.write("b.txtar", long)
		status, output := n.runUnder("ulimit -f 4", "verify", "--update", n.folder)
		assert.Equal(t, exitInvalid, status)
		assert.Contains(t, output, "a.txtar:4: updated verdict")
		assert.Contains(t, output, "b.txtar is left as it was")
		assert.Equal(t, long, n.read("b.txtar"))
		left, err := os.ReadDir(n.folder)
		require.NoError(t, err)
		assert.Len(t, left, 2)
	})
}

func TestAReplacedFileKeepsItsGroup(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, nil, 0o640))
	groups, err := os.Getgroups()
	require.NoError(t, err)
	// Root may give any group.
	for _, group := range append(groups, 4242) {
		if group != os.Getegid() && os.Chown(path, -1, group) == nil {
			require.NoError(t, replaceFile(path, []byte("new")))
			assert.EqualValues(t, group, statOf(t, path).Sys().(*syscall.Stat_t).Gid)
			return
		}
	}
	t.Skip("this user has only one group")
}

func TestALinkStaysALink(t *testing.T) {
	folder := t.TempDir()
	link := filepath.Join(folder, "link")
	require.NoError(t, os.Symlink("file", link))
	for _, text := range []string{"first", "second"} {
		require.NoError(t, replaceFile(link, []byte(text)))
		data, err := os.ReadFile(filepath.Join(folder, "file"))
		require.NoError(t, err)
		assert.Equal(t, text, string(data))
	}
}
