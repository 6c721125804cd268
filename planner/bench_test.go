package planner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
)

// BenchmarkGrid plans on hosts that are already read: hosts × tasks × span.
func BenchmarkGrid(b *testing.B) {
	for _, hosts := range []int{100, 10_000, 100_000} {
		var table strings.Builder
		table.WriteString("host maxslots slots\n")
		for i := range hosts {
			free := i * 7919 % 65 // scattered from 0 to 64
			fmt.Fprintf(&table, "n%d 64 %d\n", i, free)
		}
		snapshot := planner.Load(planner.Input{Hosts: table.String()})
		for _, tasks := range []string{"64", "1024", "1,1000000000"} {
			for _, span := range []string{"hosts=-1", "hosts=1", "ptile=16", "block=4", "stripe"} {
				b.Run(fmt.Sprintf("hosts=%d/n=%s/%s", hosts, tasks, span), func(b *testing.B) {
					for b.Loop() {
						snapshot.Plan("bsub -n " + tasks + " -R span[" + span + "]")
					}
				})
			}
		}
	}
}
