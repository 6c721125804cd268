//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// standIn prints the recorded output for its command line, and fails as LSF does for any other.
const standIn = `#!/bin/sh
line="${0##*/} $*"
echo "$line" >> "${0%/*}/calls"
[ -f "${0%/*}/output ${line% }" ] && exec /bin/cat "${0%/*}/output ${line% }"
echo "${0##*/}: illegal option" >&2
exit 255
`

// loginNode is the real program beside stand-ins for LSF's commands, which replay a recording.
type loginNode struct {
	*testing.T
	program, folder string
}

func (n loginNode) write(name, text string) string {
	path := filepath.Join(n.folder, name)
	require.NoError(n, os.WriteFile(path, []byte(text), 0o755))
	return path
}

func (n loginNode) read(name string) string {
	data, err := os.ReadFile(filepath.Join(n.folder, name))
	require.NoError(n, err)
	return string(data)
}

func newLoginNode(t *testing.T, program string) loginNode {
	n := loginNode{t, program, t.TempDir()}
	recording, err := os.ReadFile(backlog)
	require.NoError(t, err)
	for _, block := range strings.Split("\n"+string(recording), "\n$ ")[1:] {
		command, output, _ := strings.Cut(block, "\n")
		n.write("output "+command, output+"\n")
		n.write(strings.Fields(command)[0], standIn)
	}
	return n
}

func (n loginNode) run(args ...string) (status int, output string) {
	command := exec.Command(n.program, args...)
	command.Env = []string{"PATH=" + n.folder, "USER=bo"}
	printed, _ := command.CombinedOutput() // the status tells
	return command.ProcessState.ExitCode(), string(printed)
}

func (n loginNode) expect(status int, says string, args ...string) {
	n.Helper()
	got, output := n.run(args...)
	assert.Equal(n, status, got, output)
	assert.Contains(n, output, says)
}

func buildProgram(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "spanplan")
	built, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(t, err, string(built))
	return program
}

func TestOnALoginNode(t *testing.T) {
	program := buildProgram(t)

	t.Run("a job and a backlog need no paste", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("output bjobs -l 594",
			"Job <594>"+strings.Split(strings.Split(n.read("output bjobs -u all -p -l"), "Job <594>")[1], "-----")[0])
		n.expect(1, "Pends: chem holds 7 of its 14 slots; the job needs 24 slots", "why", "594")
		assert.NotContains(t, n.read("calls"), "-p -l")
		n.expect(1, "bresume 589", "why", "589", "--ticket")
		n.expect(2, `lists no job "7"`, "why", "7")
		n.expect(0, "Of 11 pending jobs, 3 will never start", "triage", "--live")
		n.expect(1, "chem holds 7 of its 14 slots", "plan", "--live", "-n", "8")
	})

	t.Run("a command that is missing, fails or hangs costs a note", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("busers", "#!/bin/sh\necho half a table\necho 'LSF is down' >&2\nexit 1")
		n.write("bqueues", "#!/bin/sh\nexec /bin/sleep 60")
		status, output := n.run("plan", "--live", "-n", "1", "--timeout", "3s")
		assert.Equal(t, 0, status, output)
		for _, says := range []string{
			"Not checked: advance reservations, the rules of queues, the limits on users and the limits of lsb.resources.",
			"could not run blimits -c (no such command).",
			"could not run busers all (exit status 1: LSF is down).",
			"could not run bqueues -l (no answer within 3s).",
		} {
			assert.Contains(t, output, says)
		}
	})

	t.Run("an id is checked before any command runs", func(t *testing.T) {
		n := newLoginNode(t, program)
		for _, id := range []string{"-u", "1 -w", "$(id)", "1;2"} {
			n.expect(2, "is not a job id", "why", "--", id)
		}
		assert.NoFileExists(t, filepath.Join(n.folder, "calls"))
	})

	t.Run("without LSF it shows how to paste", func(t *testing.T) {
		loginNode{t, program, t.TempDir()}.expect(2, "lsid; bhosts -X -w;", "why", "594")
	})

	t.Run("an empty list is an answer", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("bjobs", "#!/bin/sh\necho 'No unfinished job found' >&2\nexit 255")
		n.expect(0, "No job is pending.", "triage", "--live")
	})

	t.Run("a capture replaces the old file whole or not at all", func(t *testing.T) {
		n := newLoginNode(t, program)
		file := n.write("cluster.txt", "old")
		n.expect(0, "", "capture", "-o", file)
		captured := n.read("cluster.txt")
		n.expect(0, "Of 11 pending jobs", "triage", "--cluster", file)
		n.expect(1, "chem holds 7", "why", "594", "--cluster", file)
		n.expect(0, "6 hosts", "hosts", "--cluster", file)

		n.write("bhosts", "#!/bin/sh\nexit 1")
		n.expect(2, "is left as it was: could not run bhosts -X -w (exit status 1)", "capture", "-o", file)
		assert.Equal(t, captured, n.read("cluster.txt"))
		left, err := filepath.Glob(file + "*")
		require.NoError(t, err)
		assert.Equal(t, []string{file}, left)

		n.write("cluster.txt", "# spanplan capture 2020-01-01T00:00:00Z\n"+strings.SplitN(captured, "\n", 2)[1])
		n.expect(0, "the cluster file is stale", "hosts", "--cluster", file)
	})
}
