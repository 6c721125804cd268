package diagnose_test

import (
	"fmt"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
)

type host = enginetest.Host

// hosts has 10 free slots of 24, and 16 more on a closed host.
func hosts() *cluster.Cluster {
	return enginetest.Cluster(
		host{Slots: 4, MaxSlots: 8, Mem: 1024, MaxMem: 8192, Rack: "a"},
		host{Slots: 3, MaxSlots: 8, Mem: 2048, MaxMem: 8192, Rack: "a"},
		host{Slots: 3, MaxSlots: 8, Mem: 2048, MaxMem: 8192, Rack: "b"},
		host{Slots: 16, Mem: 8192, MaxMem: 8192, Rack: "c", Status: "closed_Adm"},
	)
}

func TestCauseAndOutlookComeWithoutWords(t *testing.T) {
	for _, want := range []struct {
		tasks   int
		request string
		code    job.Code
		outlook result.Outlook
	}{
		{1, "select[rack==z]", diagnose.NoCandidates, result.Never},
		{1, "rusage[mem=4G]", diagnose.Resource, result.Waits},
		{11, "", diagnose.Slots, result.Waits},
		{41, "", diagnose.Slots, result.Never},
		{9, "span[hosts=1]", diagnose.SingleHost, result.ClosedHosts},
		{8, "span[ptile=4]", diagnose.Ptile, result.Waits},
		{8, "span[block=4]", diagnose.Block, result.Waits},
		{7, "span[stripe=2]", diagnose.Stripe, result.ClosedHosts},
		{8, "span[hosts=2]", diagnose.HostLimit, result.Waits},
		{4, "span[hosts=4,4]", diagnose.HostMinimum, result.ClosedHosts},
		{8, "same[rack]", diagnose.Same, result.Waits},
		{8, "cu[type=rack:maxcus=1]", diagnose.Units, result.Waits},
		{8, "4*{span[hosts=1]} + 4*{span[hosts=1]}", diagnose.Compound, result.Waits},
	} {
		w := engine.NewWorld(hosts())
		admission := enginetest.Admit(enginetest.Site(t, w.Cluster, nil), enginetest.Job(t, want.tasks, want.request))
		failed := w.Decide(admission.Job, 0).Lead()
		assert.Equal(t, want.code, diagnose.Find(w, admission.Job, failed).Code, want.request)
		assert.Equal(t, want.outlook, diagnose.Look(w, admission).Kind, want.request)
	}
}

func TestSurveyAccountsForEveryHostOnce(t *testing.T) {
	w := engine.NewWorld(hosts())
	j := enginetest.Admit(enginetest.Site(t, w.Cluster, nil), enginetest.Job(t, 8, "span[ptile=4] rusage[mem=300]")).Job
	var found []string
	for _, group := range diagnose.NewSurvey(w, j, j.Choices[0]).Groups() {
		resource, needed := group.Lack()
		found = append(found, fmt.Sprint(group.Code, group.Hosts, resource, needed))
	}
	assert.Equal(t, []string{"host-closed[3]0", "host-short-of-resource[0]mem1,200", "host-too-busy[1 2]slots4"}, found)
}
