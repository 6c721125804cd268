package planner_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func recordedConfiguration(t *testing.T) (text string) {
	for _, name := range []string{"hosts", "params", "queues", "users"} {
		text += readFile(t, "testdata/recorded/rules/conf/lsb."+name)
	}
	return text
}

var ofRules = regexp.MustCompile(`^(bqueues|bmgroup|bugroup|busers|bparams)`)

func TestTheConfigurationFilesGiveTheRecordedDecisions(t *testing.T) {
	checked := 0
	for name, c := range readCases(t) {
		// Only a command tells that these queues are closed, stopped or outside their windows.
		if !strings.HasPrefix(name, "recorded-rules/") || regexp.MustCompile(`-q (night|paused|retired)`).MatchString(c.Job) {
			continue
		}
		blocks := strings.Split("\n"+c.Hosts, "\n$ ")
		c.Hosts = strings.Join(slices.DeleteFunc(blocks, ofRules.MatchString), "\n$ ")
		c.Policy = recordedConfiguration(t)
		t.Run(name, func(t *testing.T) { checkWants(t, c.Want.(map[string]any), planner.Plan(c.Input), false) })
		checked++
	}
	assert.Greater(t, checked, 80)
}

func differences(diagnostics []result.Diagnostic) (messages []string) {
	for _, d := range diagnostics {
		if d.Code == "file-wins" {
			messages = append(messages, d.Message)
		}
	}
	return messages
}

func TestAnEditedFileIsTriedOnTheLiveState(t *testing.T) {
	in := planner.Input{Hosts: readFile(t, "testdata/recorded/rules/s2-backlog.txt"), Policy: recordedConfiguration(t)}
	same := planner.Load(in).Triage("")
	assert.Equal(t, "Of 11 pending jobs, 3 will never start, 3 need someone to act and 5 wait.", same.Summary)
	assert.Empty(t, differences(same.Diagnostics))

	in.Policy = strings.NewReplacer("HJOB_LIMIT   = 3", "HJOB_LIMIT = 9", "n02        16   6", "n02 40 ()", "chem       14",
		"chem 60").Replace(in.Policy)
	edited := planner.Load(in).Triage("")
	assert.Len(t, differences(edited.Diagnostics), 3)
	for _, row := range edited.Jobs {
		if row.ID == "598" {
			assert.Equal(t, result.Fits, row.Verdict, "what the cluster said of the old limit no longer counts")
		}
	}
	assert.Equal(t, "queue-inactive", planner.Load(in).Plan("bsub -q paused").Reason.Code, "the status is still the live one")
}

func TestWhatOnlyFilesSay(t *testing.T) {
	in := planner.Input{Hosts: "host maxslots slots ncpus type\na1 8 8 2 X\na2 8 8 2 X\nb1 8 6 4 Y", User: "ana", Policy: `
Begin Queue
QUEUE_NAME = q
HOSTS = most
#if time(8:00-18:00)
UJOB_LIMIT = 1
#endif
MEMLIMIT = 1 4
End Queue
Begin HostGroup
GROUP_NAME GROUP_MEMBER
most (a* b1 ~a2)
End HostGroup
Begin Host
HOST_NAME MXJ
default !
X 3
End Host
Begin ComputeUnit
NAME MEMBER TYPE
r1 (a1 a2) rack
End ComputeUnit
Begin Application
NAME = small
TASKLIMIT = 2
End Application
LSF_TOP=/opt/lsf
LSF_UNIT_FOR_LIMITS=GB`}
	snapshot := planner.Load(in)
	r := snapshot.Plan("bsub -q q -n 1,99")
	require.Equal(t, []result.Part{{Host: "a1", Tasks: 3}, {Host: "b1", Tasks: 2}}, r.Placement, r.Summary)
	assert.Contains(t, r.Summary, "Not checked: UJOB_LIMIT of queue q and STATUS of queue q.")
	assert.Equal(t, "GB", r.Request.Settings["unit"])
	assert.Equal(t, result.Fits, snapshot.Plan("bsub -q q -M 4").Verdict)
	assert.Equal(t, result.Rejected, snapshot.Plan("bsub -q q -M 5").Verdict)
	assert.Equal(t, result.Rejected, snapshot.Plan("bsub -q q -x").Verdict)
	assert.Equal(t, 2, snapshot.Plan("bsub -q q -app small -n 1,9").Tasks)
	assert.Equal(t, 3, snapshot.Plan("bsub -q q -n 1,9 -R 'cu[type=rack]'").Tasks)
}

func TestAnInputIsAddedToTheCluster(t *testing.T) {
	cluster := planner.Input{Hosts: "host slots\na 4\n", Policy: "queues: [{name: q, task_limit: 2}]\n"}
	cluster.Settings = map[string]string{"dialect": "lsf", "unit": "GB"}
	loader := planner.Loader{Cluster: cluster}
	in := planner.Input{Job: "bsub -q q -n 1,9", Policy: "queues: [{name: q, task_limit: 3}]", Settings: map[string]string{"unit": "KB"}}
	r := loader.Load(in).Plan(in.Job)
	assert.Equal(t, []any{3, "lsf", "KB"}, []any{r.Tasks, r.Request.Settings["dialect"], r.Request.Settings["unit"]})
	assert.Equal(t, r.Placement, planner.Plan(loader.Whole(in)).Placement)

	own := loader.Load(planner.Input{Policy: "# mine\nqueus: []"}).Plan("bsub").Diagnostics[0]
	assert.Equal(t, []any{"policy", 2}, []any{own.Input, own.Line})
	loader.Cluster.Hosts = "host slots\na four"
	assert.Contains(t, loader.Load(planner.Input{}).Plan("bsub").Summary, "(cluster, line 2)")

	loader = planner.Loader{Cluster: cluster, OnlyWithoutHosts: true}
	assert.Equal(t, 7, loader.Load(planner.Input{Hosts: "b 7"}).Plan("bsub -n 1,9").Tasks)
	assert.Equal(t, 7, loader.Load(planner.Input{}).Plan("bsub -n 1,9\nhost slots\nb 7").Tasks)
}
