package renamer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

func TestANameIsReplacedAlikeWhereverItStands(t *testing.T) {
	n := New(nil, &policy.Policy{})
	assert.Equal(t, "user1 ~user2 ~user1 all", n.Users([]string{`CORP\ana`, "~bo", `~CORP\ana`, "all"}))
	assert.NotContains(t, n.Name("lab/ana_md"), "ana")
	assert.Contains(t, n.Name("lab/ana_md"), "lab/")
	assert.Equal(t, "short", n.Name("short"))
}

func TestAListOfHostsKeepsItsMarks(t *testing.T) {
	n := New(enginetest.Cluster(enginetest.Host{}, enginetest.Host{}), &policy.Policy{})
	first, second := n.Host("h1"), n.Host("h2")
	require.NotEqual(t, first, second)
	assert.Equal(t, "~"+first+" ~"+second, n.Host("~h[1-2]"))
	assert.Equal(t, second+"+2 other1 others", n.Hosts([]string{"h2+2", "login", "others"}))
}
