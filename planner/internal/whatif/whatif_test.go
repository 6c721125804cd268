package whatif

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func changed(text string) *Changer {
	hosts := enginetest.Cluster(enginetest.Host{Slots: 1, MaxSlots: 4}, enginetest.Host{Slots: 2, MaxSlots: 8})
	s := &Changer{Cluster: hosts, Policy: &policy.Policy{}, Bounds: source.Bounds{Little: true}, Report: &source.Report{}}
	s.ChangeHosts(Read(source.Verbatim(source.Changes, 0, text), s.Report))
	return s
}

func TestChangesAreMadeInOrder(t *testing.T) {
	s := changed("# for Monday\nadd x[1-2] like h2\nclose x1")
	require.Empty(t, s.Report.Errors())
	assert.Equal(t, []string{"h1", "h2", "x1", "x2"}, s.Cluster.Names)
	assert.Equal(t, 8, s.Cluster.Slots().FreeAt(3).Whole())
	assert.Equal(t, []cluster.State{cluster.Closed, s.Cluster.States[1]}, s.Cluster.States[2:])
	assert.Len(t, s.Made(), 2)
}

func TestAChangeThatCannotBeMadeIsAnError(t *testing.T) {
	for text, says := range map[string]string{
		"close h9":               `"h9" is not a host`,
		"add h1 like h2":         `There is a host "h1" already`,
		"add x[1-50000] like h2": "limit of 50,000 hosts",
	} {
		faults := changed(text).Report.Errors()
		require.Len(t, faults, 1, text)
		assert.Contains(t, faults[0].Message, says)
	}
}
