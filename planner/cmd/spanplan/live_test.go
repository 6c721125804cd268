//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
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

func (n loginNode) knowsJob(id string) {
	_, record, _ := strings.Cut(n.read("output bjobs -u all -p -l"), "Job <"+id+">")
	record, _, _ = strings.Cut(record, "-----")
	n.write("output bjobs -l "+id, "Job <"+id+">"+record)
}

func (n loginNode) command(args ...string) *exec.Cmd {
	command := exec.Command(n.program, args...)
	command.Env = []string{"PATH=" + n.folder, "USER=bo", "LSF_ENVDIR=" + n.folder}
	return command
}

func (n loginNode) run(args ...string) (status int, output string) {
	command := n.command(args...)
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
	if testing.Short() {
		t.Skip("it builds the program")
	}
	program := filepath.Join(t.TempDir(), "spanplan")
	built, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(t, err, string(built))
	return program
}

func TestOnALoginNode(t *testing.T) {
	program := buildProgram(t)

	t.Run("a job and a backlog need no paste", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.knowsJob("594")
		n.knowsJob("589")
		n.expect(1, "Pends: job 594 needs 24 slots, but group chem may use at most 14", "why", "594", "--no-time")
		n.expect(1, "bresume 589", "why", "589", "--ticket")
		n.write("output bjobs -l 7", "Job <7> is not found\n")
		n.expect(2, "LSF says: Job <7> is not found", "why", "7")
		assert.NotContains(t, n.read("calls"), "-p")
		n.expect(1, "More: "+program+" why 594 --full\n", "why", "594")
		assert.Contains(t, n.read("calls"), "bjobs -u all -p -l")
		assert.Contains(t, n.read("calls"), "bjobs -u all -d")
		n.expect(1, "Of 2 pending jobs of bo", "why")
		n.expect(1, "Of 2 pending jobs of bo", "why", "--no-time")
		n.expect(1, "Estimate: of 11 jobs", "forecast", "--live")
		n.expect(0, "Of 11 pending jobs, 3 will never start", "triage", "--live")
		n.expect(0, "This is for user bo.", "available")
		n.expect(0, "span[hosts=1]", "available", "--full", "--", "bsub", "-R", "span[hosts=1]")
		n.expect(1, "group chem has only 7 of its 14", "plan", "--live", "-n", "8")
	})

	t.Run("a finished job is found in bjobs, or else in bhist", func(t *testing.T) {
		n := newLoginNode(t, program)
		log, err := os.ReadFile("../../testdata/pastes/finished-job.txt")
		require.NoError(t, err)
		for _, block := range strings.Split("\n"+string(log), "\n$ ")[1:] {
			command, output, _ := strings.Cut(block, "\n")
			n.write("output "+command, output+"\n")
		}
		n.write("bhist", standIn)
		check := func() {
			_, output := n.run("why", "4380")
			assert.Regexp(t, `^Killed: job 4380 reached its run limit \(TERM_RUNLIMIT\)`, output)
			assert.Contains(t, output, "bsub -W 2:00 ")
			assert.Contains(t, output, " -J sweep './sweep all'")
		}
		check()
		assert.NotContains(t, n.read("calls"), "bhist")
		n.write("output bjobs -l 4380", "Job <4380> is not found\n")
		check()
		n.write("output bhist -l -n 0 4380", n.read("output bhist -l 4380"))
		n.write("output bhist -l 4380", "No matching job found\n")
		check()
	})

	t.Run("a command that fails or hangs is named, and one that the cluster lacks costs a note", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("busers", "#!/bin/sh\necho half a table\necho 'Cannot read /etc/x' >&2")
		n.write("bqueues", "#!/bin/sh\nexec /bin/sleep 60")
		status, output := n.run("plan", "--live", "-n", "1", "--timeout", "2s")
		assert.Equal(t, 0, status, output)
		for _, says := range []string{
			"Not checked: the limits on users and the rules of queues.",
			"spanplan: busers all: Cannot read /etc/x",
			"busers all failed (it reported an error)",
			"bqueues -r failed (no answer within 2s)",
			"note: spanplan hosts has 2 remarks on how the cluster was read.",
		} {
			assert.Contains(t, output, says)
		}
		n.write("bqueues", standIn)
		n.expect(0, "note: This cluster has no output for", "hosts", "--live")
		n.expect(2, "--fail-on cannot be decided, as busers all failed", "triage", "--live", "--fail-on", "never")
	})

	t.Run("a capture keeps windows, reservations and start times", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("output bqueues -l", "QUEUE: q\nPRIO STATUS\n 1 Open:Active\nRUN_WINDOW: 20:00-23:00\n"+
			"DISPATCH_WINDOW: 21:00-22:00\nHOSTS: all\n")
		n.write("brsvs", standIn)
		n.write("output brsvs -w", "RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nbo#0 user bo 0/8 n02:0/8 1:0-2:0\n")
		n.write("output bjobs -u all -p -l", "\nJob <594>, User <bo>, Project <p>, Status <PEND>, Queue <q>, Command <a>\n"+
			"Mon Mar  2 09:00:00: Submitted from host <n01>, CWD <$HOME>, Specified Start Time <Mon Mar  2 17:45:00>;\n")
		_, log := n.run("capture")
		for _, kept := range []string{"20:00-23:00", "21:00-22:00", "bo#0", "1:0-2:0", "17:45"} {
			assert.Contains(t, log, kept)
		}
	})

	t.Run("it stops early when LSF is down", func(t *testing.T) {
		n := newLoginNode(t, program)
		for _, name := range []string{"bhosts", "bjobs", "bqueues", "busers", "lshosts"} {
			n.write(name, "#!/bin/sh\necho 'LSF is down. Please wait ...' >&2\nexec /bin/sleep 600")
		}
		n.expect(2, "LSF is down or does not answer", "why", "594", "--timeout", "10m")
	})

	t.Run("a capture that is ended leaves no child", func(t *testing.T) {
		n := newLoginNode(t, program)
		// The pipe has a writer for as long as the child of the wrapper lives.
		pipe := filepath.Join(n.folder, "pipe")
		require.NoError(t, syscall.Mkfifo(pipe, 0o600))
		n.write("lshosts", "#!/bin/sh\n/bin/sleep 600 > "+pipe+" &\nwait")
		command := n.command("capture", "--timeout", "10m")
		require.NoError(t, command.Start())
		child, err := os.Open(pipe)
		require.NoError(t, err)
		require.NoError(t, command.Process.Signal(syscall.SIGTERM))
		_, err = io.ReadAll(child)
		require.NoError(t, errors.Join(err, child.Close()))
		assert.ErrorContains(t, command.Wait(), "exit status 2")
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

	t.Run("an empty list is an answer only if the queues agree", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("bjobs", "#!/bin/sh\necho 'No unfinished job found' >&2\nexit 255")
		n.expect(0, "Which jobs are pending is not known: the queues count 171 pending slots", "triage", "--live")
		n.expect(2, "is left as it was", "capture", "-o", filepath.Join(n.folder, "new.txt"))
		n.write("output bqueues -l", "QUEUE: q\nPRIO STATUS PEND RUN\n 1 Open:Active 0 0\nHOSTS: all\n")
		n.expect(0, "No job is pending.", "triage", "--live")
	})

	t.Run("the unit comes from lsf.conf, and nothing else of it", func(t *testing.T) {
		n := newLoginNode(t, program)
		n.write("lsf.conf", "# ours\nLSF_TOP=/opt/private\nLSF_UNIT_FOR_LIMITS=GB\n")
		n.expect(1, "500 GB", "plan", "--live", "-R", "rusage[mem=500]")
		_, log := n.run("capture")
		assert.NotContains(t, log, "private")
	})

	t.Run("a capture replaces the old file whole or not at all", func(t *testing.T) {
		n := newLoginNode(t, program)
		file := n.write("cluster.txt", "")
		n.expect(0, "", "capture", "-o", file)
		captured := n.read("cluster.txt")
		n.expect(0, "Of 11 pending jobs", "triage", "--cluster", file)
		n.expect(1, "group chem may use at most 14", "why", "594", "--cluster", file)
		n.expect(0, "6 hosts", "hosts", "--cluster", file)

		n.write("bhosts", "#!/bin/sh\nexit 1")
		n.expect(2, "is left as it was: there is no answer without the hosts (bhosts -w: exit status 1)", "capture", "-o", file)
		assert.Equal(t, captured, n.read("cluster.txt"))
		left, err := filepath.Glob(file + "*")
		require.NoError(t, err)
		assert.Equal(t, []string{file}, left)

		n.write("cluster.txt", "# spanplan capture 2020-01-01T00:00:00Z\n"+strings.SplitN(captured, "\n", 2)[1])
		n.expect(0, "the snapshot is stale", "hosts", "--cluster", file)
	})
}
