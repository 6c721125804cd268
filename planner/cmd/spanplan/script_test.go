package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABsubLineSubmitsAScript(t *testing.T) {
	const script = "#!/bin/sh\n#BSUB -n 12\n#BSUB -R 'span[hosts=1]'\nmpirun ./solve"
	hosts := fileWith(t, "file.txt", "host maxslots slots\nn[1-2] 8 8\n")
	for _, saved := range []string{script, "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n") + "\r\n"} {
		for line, want := range map[string]string{
			"bsub":                  "Pends: the job needs 12 slots on a single host",
			"bsub -n 8":             "Fits now: 8 tasks on 1 host.\n",
			"bsub -n 9":             "Pends: the job needs 9 slots on a single host",
			"bsub -R span[ptile=6]": "Fits now: 12 tasks on 2 hosts.\n",
		} {
			args := strings.Fields("--hosts " + hosts + " --brief -- " + line)
			_, piped := spanplan(saved, append([]string{"plan"}, args...)...)
			assert.Contains(t, piped, want)
			assert.Contains(t, piped, "More: run it again without --brief")
			_, named := spanplan("", append([]string{"plan", "--job", fileWith(t, "file.txt", saved)}, args...)...)
			assert.Contains(t, named, want)
		}
	}

	_, output := spanplan(script, "plan", "--hosts", hosts, "--", "bsub", "-n", "2", "./other")
	assert.Contains(t, output, "Fits now: 2 tasks", "a line with a command reads no script")
	_, output = spanplan("#BSUB -n 2\n#BSUB -R span[host=1]\n", "plan", "--", "bsub")
	assert.Contains(t, output, "job:2:15: error")
	_, output = spanplan("#!/bin/sh\n./solve\n", "plan", "--hosts", hosts, "--job", "-", "--", "bsub", "-n", "3")
	assert.Contains(t, output, "Fits now: 3 tasks")

	status, output := spanplan(script, "plan", "--job", "-", "--", "bsub", "./other")
	assert.Equal(t, exitInvalid, status)
	assert.Contains(t, output, "has no command")
	status, output = spanplan("bsub -n 4 ./a", "plan", "--job", "-", "--", "bsub", "-n", "8")
	assert.Equal(t, exitInvalid, status)
	assert.Contains(t, output, "is no script")
}

func TestTheCommandForMoreQuotesAWordOnce(t *testing.T) {
	_, output := spanplan("", "plan", "--brief", "--", "bsub", "-R", "span[hosts=1]", "./a")
	assert.Contains(t, output, "More: spanplan plan -- bsub -R 'span[hosts=1]' ./a\n")
}

func TestAnInputThatIsNoScriptIsNeitherAwaitedNorUsedUp(t *testing.T) {
	silent, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	assert.Empty(t, (&files{stdin: silent}).offeredScript(false))

	list := strings.NewReader("8\n16\n")
	assert.Empty(t, (&files{stdin: list}).offeredScript(false))
	assert.Equal(t, len("8\n16\n"), list.Len())

	script := "#BSUB -n 4\n"
	assert.Equal(t, script, (&files{stdin: io.MultiReader(strings.NewReader(script))}).offeredScript(false))
}
