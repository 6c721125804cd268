package renamer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

func TestOnlyWordsThatTellNothingStay(t *testing.T) {
	n := New(nil)
	n.Users(`CORP\ana`, "bo", "max")
	n.Keep("short", "lab/ana_md", "max_mem_queue")
	assert.Equal(t, "user1 ~user2 ~user1 all user3", n.Text(`CORP\ana ~bo ~CORP\ana all max`))
	assert.Equal(t, "short lab/name1 max_mem_queue", n.Text("short lab/ana_md max_mem_queue"))
	assert.Equal(t, "MAX JL/U ok 1.5G span[ptile=4] name2 name2", n.Text("MAX JL/U ok 1.5G span[ptile=4] stranger Stranger"))
}

func TestAListOfHostsKeepsItsMarks(t *testing.T) {
	n := New(cluster.New([]string{"gpu-01.example.org", "gpu-02.example.org", "n7"}))
	n.Hosts("hub")
	n.Keep("near_gpu_01")
	for text, want := range map[string]string{
		"~gpu-0[1-2]":          "~host[1-2]",
		"gpu*":                 "host[1-2]",
		"n7+2 hub others":      "host3+2 other1 others",
		"4*GPU-02:2*n7":        "4*host2:2*host3",
		"gpu-01.exam      ok":  "host1            ok",
		"select[near_gpu_01]":  "select[name1]",
		"select[mem*2>4] 7[1]": "select[mem*2>4] 7[1]",
	} {
		assert.Equal(t, want, n.Text(text))
	}
}
