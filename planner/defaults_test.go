package planner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	typedHosts   = "host maxslots slots maxmem mem\na 16 16 64G 60G"
	printedHosts = "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\na ok - 16 0 0 0 0 0\n"
	tenGigabytes = "-n 8 -R 'span[hosts=1] rusage[mem=10G]'"
)

func remarkOf(list []result.Diagnostic, code string) (found result.Diagnostic) {
	if i := slices.IndexFunc(list, func(d result.Diagnostic) bool { return d.Code == code }); i >= 0 {
		found = list[i]
	}
	return found
}

// withReplacements makes those of all errors, each of which is within one line.
func withReplacements(t *testing.T, text string, list []result.Diagnostic) string {
	lines := strings.Split(text, "\n")
	for _, d := range slices.Backward(list) {
		if d.Severity == result.Error {
			require.NotNil(t, d.Replacement, d.Message)
			line := []rune(lines[d.Line-1])
			lines[d.Line-1] = string(line[:d.Column-1]) + *d.Replacement + string(line[d.EndColumn-1:])
		}
	}
	return strings.Join(lines, "\n")
}

func TestDialectFollowsTheInput(t *testing.T) {
	const script = "#BSUB -n 2\n./a"
	xce := map[string]string{"dialect": "xce"}
	for name, c := range map[string]struct {
		in           planner.Input
		dialect, why string
	}{
		"bhosts":           {planner.Input{Job: "bsub a", Hosts: printedHosts}, "lsf", "output"},
		"bhosts in a job":  {planner.Input{Job: printedHosts + "$ bsub a"}, "lsf", "output"},
		"a file":           {planner.Input{Job: "bsub a", Policy: "Begin Queue\nQUEUE_NAME = q\nEnd Queue"}, "lsf", "configuration"},
		"a capture":        {planner.Input{Job: "bsub a", Hosts: "# spanplan capture 2026\n" + typedHosts}, "lsf", "captured"},
		"a script":         {planner.Input{Job: script}, "lsf", "#BSUB"},
		"a step":           {planner.Input{Job: "bsub -J 'a[1-9:2]' a"}, "lsf", "array"},
		"a plain array":    {planner.Input{Job: "bsub -J 'a[1-9]' a"}, "xce", ""},
		"an argument":      {planner.Input{Job: "bsub a -J 'a[1-9]%2'"}, "xce", ""},
		"a qsub script":    {planner.Input{Job: "#$ -pe smp 2\n./a"}, "xce", ""},
		"a setting":        {planner.Input{Job: script, Hosts: printedHosts, Settings: xce}, "xce", ""},
		"a policy":         {planner.Input{Job: script, Hosts: printedHosts, Policy: "settings: {dialect: xce}"}, "xce", ""},
		"another setting":  {planner.Input{Job: script, Settings: map[string]string{"unit": "GB"}}, "lsf", "#BSUB"},
		"a person's table": {planner.Input{Job: "bsub a", Hosts: typedHosts}, "xce", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := planner.Load(c.in)
			r := s.Plan(c.in.Job)
			assert.Equal(t, c.dialect, r.Request.Settings["dialect"])
			assert.Equal(t, c.dialect, s.Forecast(c.in.Job).Settings["dialect"])
			assert.Equal(t, c.dialect, s.Triage(c.in.Job).Settings["dialect"])
			why := remarkOf(r.Diagnostics, "dialect").Message
			assert.Contains(t, why, c.why)
			assert.Equal(t, c.why == "", why == "")
		})
	}
}

func TestDialectIsDerivedAnewForEachJobText(t *testing.T) {
	s := planner.Load(planner.Input{Hosts: typedHosts}).WithJobText("#BSUB " + tenGigabytes)
	assert.Equal(t, result.Fits, s.Plan("#BSUB "+tenGigabytes).Verdict)
	assert.Equal(t, result.Pends, s.Plan("bsub "+tenGigabytes).Verdict)
}

func TestNeverNamesItsGuess(t *testing.T) {
	const job = "bsub -R 'rusage[mem=16000000]' a"
	r := planner.Plan(planner.Input{Job: job, Hosts: typedHosts})
	require.NotNil(t, r.Unless)
	assert.Equal(t, "unit=KB", r.Unless.Setting+"="+r.Unless.Value)
	firstSentence, _, _ := strings.Cut(r.Summary, ". ")
	assert.Contains(t, firstSentence, "unless the cluster reads a size without a unit as KB")

	triage := planner.Load(planner.Input{Hosts: typedHosts}).Triage(job + "\nbsub -n 99 b")
	assert.Contains(t, triage.Summary, "2 will never start (1 of them only if")
	assert.Equal(t, r.Unless, triage.Jobs[0].Unless)
	assert.Equal(t, r.Reason.Text, triage.Jobs[0].Reason.Text)
	assert.Nil(t, triage.Groups[0].Unless)
	assert.Equal(t, r.Unless, triage.Groups[1].Unless)
	assert.Contains(t, triage.Groups[1].Text, "KB")

	known := planner.Plan(planner.Input{Job: job, Hosts: typedHosts, Settings: map[string]string{"unit": "MB"}})
	assert.Equal(t, result.Never, known.Outlook)
	assert.Nil(t, known.Unless)
}

func TestClustersReasonRulesOutAValue(t *testing.T) {
	listed := func(reason string) result.Result {
		return planner.Plan(planner.Input{Hosts: typedHosts, Job: `
Job <7>, User <ana>, Project <default>, Status <PEND>, Queue <normal>, Command <./a>
Mon Mar  2 09:00:00: Submitted from host <a>, CWD <$HOME>, Requested Resources <rusage[mem=16000000]>;
 PENDING REASONS:
 ` + reason + "\n"})
	}
	r := listed("Job's requirements for reserving resource (mem) not satisfied: 1 host;")
	assert.Equal(t, result.Never, r.Outlook)
	assert.Nil(t, r.Unless)
	assert.NotContains(t, report.Ticket(r), "KB")
	assert.NotNil(t, listed("Job dependency condition not satisfied;").Unless)
}

func TestTableInBareGigabytes(t *testing.T) {
	const job = "bsub -R 'rusage[mem=4G]' a"
	for _, hosts := range []string{
		"host,maxmem,slots,mem\na,64,16,64",
		"host slots mem\na 16 64",
		"| host | slots | **Free memory** |\n|---|---|---|\n| a | 16 | 64 |",
		"\"host\";\"slots\";\"mem\"\na;16;64",
	} {
		r := planner.Plan(planner.Input{Job: job, Hosts: hosts})
		require.Equal(t, result.Invalid, r.Verdict, hosts)
		mended := withReplacements(t, hosts, r.Diagnostics)
		assert.Equal(t, result.Fits, planner.Plan(planner.Input{Job: job, Hosts: mended}).Verdict, mended)
	}
	for _, hosts := range []string{"a 16 64", `[{"host": "a", "slots": 16, "mem": 64}]`} {
		r := planner.Plan(planner.Input{Job: "bsub -R 'select[mem>4G]' a", Hosts: hosts})
		assert.Equal(t, result.Invalid, r.Verdict, hosts)
		assert.Nil(t, remarkOf(r.Diagnostics, "no-unit").Replacement, hosts)
	}
	for _, hosts := range []string{"host slots mem(MB)\na 16 64", "a 16 64M", "a 16 64\nb 16 2048"} {
		assert.Equal(t, result.Pends, planner.Plan(planner.Input{Job: job, Hosts: hosts}).Verdict, hosts)
	}
	assert.Equal(t, result.Fits, planner.Plan(planner.Input{Job: "bsub -R 'rusage[mem=4]' a", Hosts: "a 16 64"}).Verdict)
}

func TestSpreadsheetErrorsAreErrorsAtTheirCell(t *testing.T) {
	for row, column := range map[string]int{"b,#REF!,x": 3, "b,4,#N/A": 5, "#N/A,4,x": 1, "b,#DIV/0!,x": 3} {
		r := planner.Plan(planner.Input{Job: "bsub a", Hosts: "host,slots,rack\na,4,x\n" + row})
		found := remarkOf(r.Diagnostics, "spreadsheet-error")
		assert.Equal(t, result.Invalid, r.Verdict, row)
		assert.Equal(t, []int{3, column}, []int{found.Line, found.Column}, row)
	}
}

func TestCharactersThatYAMLRefusesAreNamed(t *testing.T) {
	for policy, name := range map[string]string{
		"queues:\n\t- name: q":                       "tab",
		"queues:\n  - name:\u00A0q":                  "no-break space",
		"default_queue:\u00A0q\nqueues: [{name: q}]": "no-break space",
		"queues:\n\u00A0\u00A0-\u0020name: q":        "no-break space",
	} {
		r := planner.Plan(planner.Input{Job: "bsub -q q a", Policy: policy})
		assert.Contains(t, r.Summary, name)
		mended := withReplacements(t, policy, r.Diagnostics)
		assert.Equal(t, result.Accepted, planner.Plan(planner.Input{Job: "bsub -q q a", Policy: mended}).Verdict, mended)
	}
	const prose = "projects:\n  - path: p\n    description: |\n      Note:\u00A0free text\n"
	assert.Equal(t, result.Accepted, planner.Plan(planner.Input{Job: "bsub a", Policy: prose}).Verdict)
}

func TestUnsettledSharingIsNotRoom(t *testing.T) {
	s := planner.Load(planner.Input{Hosts: printedHosts + `$ bhosts -gpu
HOST_NAME GPU_ID MODEL MUSED MRSV NJOBS RUN SUSP RSV
a 0 NVIDIAH100PCIe 2.8G 0M 1 1 0 0
`})
	r := s.Plan("bsub -gpu num=1 a")
	assert.Contains(t, r.Summary, "if a busy GPU can be shared")
	assert.NotContains(t, report.Ticket(r), "room")
	assert.Equal(t, result.Undecided, s.Triage("bsub -gpu num=1 a").Jobs[0].Standing)
}

func TestReplyHoldsNoCommand(t *testing.T) {
	const wide = "-n 24 -R 'span[hosts=1]'"
	for job, option := range map[string]string{
		"bsub " + wide + " -o /SECRET/out ./SECRET --token SECRET": "-n 16",
		"#BSUB " + wide + " -o /SECRET/out\n./SECRET":              "#BSUB -n 16",
		"bsub " + wide + " ./SECRET -R 'rusage[mem=1G]'":           "-n 16",
		"bsub " + wide + " < /SECRET/job.sh":                       "-n 16",
		"bsub " + wide + " a\nSECRET=1 ./wrap span[ptile=2]":       "-n 16",
		"bsub " + wide + " $SECRET a":                              "-n 16",
		"bsub -n 2 -R 'span[host=1]' ./SECRET":                     "-R 'span[hosts=1]'",
		"bsub -n 2 -R 'span[hosts=1] ./SECRET --token SECRET[1]":   "quote",
		"bsub -n 2 -J 'name ./SECRET --token SECRET":               "quote",
		"bsub -n 2 -o '/SECRET/out ./SECRET":                       "quote",
		"Job <7>, User <ana>, Status <EXIT>, Queue <q>, Command <./SECRET a>\n" +
			"Mon Mar  2 09:00:00: Submitted from host <a>, CWD </SECRET>, 24 Task(s);": "-n 16",
	} {
		s := planner.Load(planner.Input{Hosts: typedHosts})
		ticket := report.Ticket(s.Plan(job))
		assert.Contains(t, ticket, option)
		assert.NotContains(t, ticket, "SECRET")
		plan := func(id string) result.Result { return s.ForJob(id).Plan(job) }
		assert.NotContains(t, report.Replies(s.Triage(job), "", plan), "SECRET")
	}
}

func TestReplyNamesNoOtherUser(t *testing.T) {
	for _, policy := range []string{
		"projects: [{path: p, members: [ana, other], admins: [other], share: {slots: 4}}]",
		"Begin Queue\nQUEUE_NAME = q\nUSERS = other\nEnd Queue",
		"Begin Limit\nNAME = pair\nUSERS = ana other\nSLOTS = 4\nEnd Limit",
	} {
		const job = "bsub -q q -P p -n 4 a"
		s := planner.Load(planner.Input{
			Hosts: "host maxslots slots\na 16 14", Policy: policy, User: "ana",
			Workload: "job user project queue hosts\n1 other p q 2*a",
		})
		r := s.Plan(job)
		require.Contains(t, []result.Verdict{result.Pends, result.Rejected}, r.Verdict, r.Summary)
		assert.NotRegexp(t, `\bother\b`, report.Ticket(r))
		assert.NotRegexp(t, `\bother\b`, report.Replies(s.Triage(job), "", func(string) result.Result { return r }))
	}
}
