package fix_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
)

// submitted is a job on two hosts, whose variants are planned by the engine itself.
func submitted(t *testing.T, tasks int, request string) *fix.Submitted {
	c := enginetest.Cluster(
		enginetest.Host{Slots: 4, MaxSlots: 8, Mem: 6144, MaxMem: 8192},
		enginetest.Host{Slots: 3, MaxSlots: 8, Mem: 2048, MaxMem: 8192},
	)
	s := &fix.Submitted{Written: enginetest.Job(t, tasks, request), Site: enginetest.Site(t, c, nil), World: engine.NewWorld(c)}
	s.Admission = enginetest.Admit(s.Site, s.Written)
	s.Try = func(changes ...job.Change) fix.Trial {
		options := map[string]string{"-n": strconv.Itoa(tasks), "-R": request}
		for _, change := range changes {
			options[change.Option] = change.Value
		}
		variant := enginetest.Job(t, 0, options["-R"])
		low, high, _ := strings.Cut(options["-n"], ",")
		variant.Min, _ = strconv.Atoi(low)
		variant.Max, _ = strconv.Atoi(cmp.Or(high, low))
		trial := fix.Trial{Text: strings.TrimSpace(options["-n"] + " " + options["-R"]), Verdict: result.Rejected}
		if admission := enginetest.Admit(s.Site, variant); admission.Routes != nil {
			trial.Tasks = s.World.Decide(admission.Job, 0).Tasks()
			trial.Verdict = phrase.If(trial.Tasks > 0, result.Fits, result.Pends)
		}
		return trial
	}
	return s
}

func texts(fixes []fix.Fix) (list []string) {
	for _, f := range fixes {
		list = append(list, f.Text)
	}
	return list
}

func fitting(s *fix.Submitted, proposers ...fix.Proposer) []string {
	return texts(s.Fitting(nil, diagnose.Find(s.World, s.Job, s.World.Decide(s.Job, 0).Lead()), proposers))
}

func TestEachProposerOffersWhatFits(t *testing.T) {
	oneHost := submitted(t, 6, "span[hosts=1]")
	assert.Equal(t, []string{"4 span[hosts=1]", "4,6 span[hosts=1]"}, fitting(oneHost, fix.FewerTasks))
	assert.Equal(t, []string{"6 span[ptile=3]"}, fitting(oneHost, fix.OtherSpans))
	assert.Equal(t, []string{"6"}, fitting(oneHost, fix.Drops))
	assert.Equal(t, []string{"4 rusage[mem=1536MB] span[hosts=1]", "4 rusage[mem=2G/host] span[hosts=1]"},
		fitting(submitted(t, 4, "rusage[mem=2G] span[hosts=1]"), fix.SmallerAmount))
}

func TestEditsAreCombinedWhenNoneIsEnough(t *testing.T) {
	assert.Equal(t, []string{"7"}, fitting(submitted(t, 9, "rusage[mem=7G]"), fix.FewerTasks, fix.Drops))
}

func TestARejectedJobGetsTheFixesThatFitFirst(t *testing.T) {
	fixes := submitted(t, 7, "span[block=4]").Accepted(nil)
	assert.Equal(t, []string{"4 span[block=4]", "7", "8 span[block=4]"}, texts(fixes))
}
