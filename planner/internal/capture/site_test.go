package capture

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/sitetest"
	"github.com/spanplan/spanplan/planner/result"
)

// These tests make much garbage and keep little, so at its usual pace the collector takes a third of their time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(400)
	m.Run()
}

type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func (exitStatus) Exited() bool { return true }

// fakeLSF answers from a made-up site, in this process.
type fakeLSF struct {
	site *sitetest.Generated
	// spoil may change what comes of a command line.
	spoil func(line string, ran *execution)

	mutex sync.Mutex
	lines []string
}

func (f *fakeLSF) execute(_ context.Context, words []string, _ time.Duration) execution {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.lines = append(f.lines, commandLine(words))
	stdout, stderr, status := f.site.Run(words...)
	ran := execution{output: stdout, said: firstComplaint(stderr, stdout != "")}
	if status != 0 {
		ran.err = exitStatus(status)
	}
	if f.spoil != nil {
		f.spoil(commandLine(words), &ran)
	}
	return ran
}

var everything = Options{Pending: true, Finished: true}

func (f *fakeLSF) capture(t *testing.T, o Options) Capture {
	captured, err := runWith(t.Context(), o, f.execute)
	require.NoError(t, err)
	require.NoError(t, captured.Unfit())
	return captured
}

func load(log string) *planner.Snapshot {
	return planner.Loader{Cluster: planner.Input{Hosts: log}}.Read()
}

func neverStarting(triage result.Triage) (ids []string) {
	for _, j := range triage.Jobs {
		if j.Standing == result.NeverStarts {
			ids = append(ids, j.ID)
		}
	}
	return ids
}

func TestEveryFormOfACaptureFindsExactlyTheJobsThatNeverStart(t *testing.T) {
	for name, set := range map[string]func(*sitetest.Generated){
		"JSON":                    func(*sitetest.Generated) {},
		"long records":            func(s *sitetest.Generated) { s.NoJSON = true },
		"records that name hosts": func(s *sitetest.Generated) { s.NoJSON, s.HostNames = true, true },
	} {
		site := sitetest.Generate(1, 0.03)
		set(site)
		snapshot := load((&fakeLSF{site: site}).capture(t, everything).Log)
		triage := snapshot.Triage("")
		assert.ElementsMatch(t, site.Never(), neverStarting(triage), name)
		assert.Empty(t, slices.Concat(triage.Missing, triage.Unchecked, snapshot.Missing()), name)
		assert.ElementsMatch(t, site.Never(), neverStarting(load(site.Log()).Triage("")), "the terminal log, with "+name)
	}
}

func TestACaptureKeepsTheTimesAndTheFinishedJobs(t *testing.T) {
	for _, noJSON := range []bool{false, true} {
		site := sitetest.Generate(1, 0.01)
		site.NoJSON = noJSON
		log := (&fakeLSF{site: site}).capture(t, everything).Log
		for _, kept := range []string{"|START_TIME|", "|FINISH_TIME|", "|DONE|", "SHARE_INFO_FOR", "# capture zone "} {
			assert.True(t, strings.Contains(log, kept), "%s, without JSON: %v", kept, noJSON)
		}
	}
}

func TestOneJobNeedsNoListOfPendingJobs(t *testing.T) {
	lsf := &fakeLSF{site: sitetest.Generate(1, 0.01)}
	dependent := lsf.site.Jobs[slices.IndexFunc(lsf.site.Jobs, func(j *sitetest.Job) bool { return j.Dependency != "" })]
	log := lsf.capture(t, Options{JobID: dependent.FullID()}).Log
	jobLines := slices.DeleteFunc(lsf.lines, func(line string) bool { return !strings.HasPrefix(line, "bjobs") })
	awaited := strings.Trim(dependent.Dependency, "done()")
	assert.ElementsMatch(t,
		[]string{"bjobs -l " + dependent.FullID(), "bjobs -w " + awaited, "bjobs -u all -r -s -X -json -o fields"}, jobLines)
	r := load(log).ForJob(dependent.FullID()).Plan("")
	assert.Contains(t, r.Summary, awaited)
}

func TestAFieldThatLSFDoesNotKnowIsLeftOut(t *testing.T) {
	site := sitetest.Generate(1, 0.01)
	old := func(ctx context.Context, words []string, timeout time.Duration) execution {
		if strings.Contains(words[len(words)-1], "gpu_num") {
			return execution{said: "<GPU_NUM> in the format string is not a valid field name.", err: exitStatus(255)}
		}
		return (&fakeLSF{site: site}).execute(ctx, words, timeout)
	}
	captured, err := runWith(t.Context(), everything, old)
	require.NoError(t, err)
	assert.Contains(t, captured.Log, "\n$ bjobs -u all -X -json -o fields\nJOBID|")
}

func TestAListThatTakesTooLongGivesWayToTheCheapOne(t *testing.T) {
	lsf := &fakeLSF{site: sitetest.Generate(1, 0.01), spoil: func(line string, ran *execution) {
		if strings.Contains(line, "-json") {
			*ran = execution{hung: true, err: context.DeadlineExceeded}
		}
	}}
	snapshot := load(lsf.capture(t, everything).Log)
	assert.NotContains(t, lsf.lines, "bjobs -u all -p -l")
	assert.Contains(t, snapshot.Triage("").Summary, "Of 600 pending jobs")
	assert.NotEmpty(t, snapshot.Missing())
}

var faults = map[string]func(*execution){
	"down":  func(ran *execution) { *ran = execution{said: "LSF is down. Please wait ...", err: exitStatus(255)} },
	"hung":  func(ran *execution) { *ran = execution{hung: true, err: context.DeadlineExceeded} },
	"empty": func(ran *execution) { *ran = execution{} },
	"cut": func(ran *execution) {
		half := ran.output[:len(ran.output)/2]
		*ran = execution{output: strings.TrimRight(half, "\n}")}
	},
	"with an error": func(ran *execution) { ran.said = "Cannot read a file" },
}

// probes are submissions whose answers rest on every kind of output.
func probes(site *sitetest.Generated) (inputs []planner.Input) {
	seen := map[string]bool{}
	for _, j := range site.Jobs {
		for _, options := range []string{
			"", "-n 64 -R span[hosts=1]", "-gpu num=4", "-R select[bigmem]", "-R rusage[mem=1500G]", "-J a[1-5000]", "-n 5000",
		} {
			if job := "bsub -q " + j.Queue + " " + options; !seen[job] && len(seen) < 70 {
				seen[job] = true
				inputs = append(inputs, planner.Input{Job: job, User: j.User})
			}
		}
	}
	return inputs
}

func TestNoConfidentAnswerRestsOnACommandThatFailed(t *testing.T) {
	site := sitetest.Generate(2, 0.01)
	working := &fakeLSF{site: site}
	good := working.capture(t, everything)
	truth := load(good.Log)
	inputs := probes(site)
	var answers []result.Result
	for _, in := range inputs {
		answers = append(answers, verdictOn(truth, in))
	}
	lines := working.lines
	if testing.Short() {
		lines = []string{hostsForms[0], queuesForms[0]}
	}
	for _, spoilt := range lines {
		for kind, fault := range faults {
			t.Run(spoilt+" "+kind, func(t *testing.T) {
				t.Parallel()
				// Its plainer form fails too.
				forms := slices.IndexFunc(Commands, func(forms []string) bool { return forms[0] == spoilt })
				lsf := &fakeLSF{site: sitetest.Generate(2, 0.01), spoil: func(line string, ran *execution) {
					if line == spoilt || (forms >= 0 && slices.Contains(Commands[forms], line)) {
						fault(ran)
					}
				}}
				captured, err := runWith(t.Context(), everything, lsf.execute)
				if spoilt == hostsForms[0] {
					require.Error(t, err)
					return
				}
				require.NoError(t, err)
				assert.Error(t, captured.CheckReplaces(good.Log, time.Hour))
				snapshot := load(captured.Log)
				checkTriage(t, site, snapshot)
				for i, in := range inputs {
					checkAnswer(t, answers[i], verdictOn(snapshot, in), in.Job)
				}
			})
		}
	}
}

// verdictOn leaves out the start time, which would take most of the test's own.
func verdictOn(cluster *planner.Snapshot, in planner.Input) result.Result {
	return cluster.With(in).WithoutTimes().Briefly().Plan(in.Job)
}

func checkTriage(t *testing.T, site *sitetest.Generated, snapshot *planner.Snapshot) {
	triage := snapshot.Triage("")
	never := neverStarting(triage)
	assert.Subset(t, site.Never(), never)
	if len(triage.Jobs) < 600 {
		assert.Regexp(t, "may not be all|is not known", triage.Summary)
	}
	if len(never) < len(site.Never()) {
		assert.NotEmpty(t, snapshot.Missing(), "--fail-on never would pass")
	}
}

func checkAnswer(t *testing.T, truth, got result.Result, job string) {
	switch {
	case got.Verdict == result.Rejected || got.Verdict == result.Invalid:
		assert.Equal(t, truth.Verdict, got.Verdict, "%s: %s", job, got.Summary)
	case got.Outlook == result.Never:
		assert.True(t, truth.Outlook == result.Never || truth.Verdict == result.Rejected, "%s: %s", job, got.Summary)
	case got.Verdict == result.Fits && truth.Verdict != result.Fits:
		assert.Contains(t, got.Summary, "Not checked", "%s: %s", job, truth.Summary)
	}
}

func TestAListOfQueuesOrJobsThatIsCutBetweenLinesIsFound(t *testing.T) {
	for _, spoilt := range []string{"bqueues -r", "bjobs -u all -p -l", "bjobs -u all -X -json -o fields"} {
		site := sitetest.Generate(2, 0.01)
		site.NoJSON = !strings.Contains(spoilt, "-json")
		good := (&fakeLSF{site: site}).capture(t, everything)
		for part := 1; part < 10; part++ {
			if testing.Short() && part != 5 {
				continue
			}
			lsf := &fakeLSF{site: site, spoil: func(line string, ran *execution) {
				if line == spoilt || line == queuesForms[1] && spoilt == queuesForms[0] {
					start := ran.output[:len(ran.output)*part/10]
					ran.output = start[:strings.LastIndexByte(start, '\n')+1]
				}
			}}
			captured, err := runWith(t.Context(), everything, lsf.execute)
			require.NoError(t, err)
			assert.Error(t, captured.CheckReplaces(good.Log, time.Hour), "%s, cut at %d tenths", spoilt, part)
			checkTriage(t, site, load(captured.Log))
		}
	}
}

func TestACaptureThatLacksAnOptionalCommandReplacesAStaleOne(t *testing.T) {
	lsf := &fakeLSF{site: sitetest.Generate(1, 0.01)}
	good := lsf.capture(t, everything)
	lsf.spoil = func(line string, ran *execution) {
		if strings.HasPrefix(line, "brsvs") {
			faults["hung"](ran)
		}
	}
	worse := lsf.capture(t, everything)
	assert.ErrorContains(t, worse.CheckReplaces(good.Log, time.Hour), "brsvs -w")
	assert.NoError(t, worse.CheckReplaces(good.Log, -time.Second))
	assert.NoError(t, worse.CheckReplaces(worse.Log, time.Hour))
	assert.NoError(t, worse.CheckReplaces("", time.Hour))
}

func TestWhenEveryCommandHangsOnlyAFewAreWaitedFor(t *testing.T) {
	waitedFor := 0
	var mutex sync.Mutex
	_, err := runWith(t.Context(), everything, func(ctx context.Context, _ []string, _ time.Duration) execution {
		mutex.Lock()
		defer mutex.Unlock()
		if ctx.Err() == nil {
			waitedFor++
		}
		return execution{hung: true, err: context.DeadlineExceeded}
	})
	require.ErrorIs(t, err, errDown)
	assert.LessOrEqual(t, waitedFor, 2*atOnce)
}
