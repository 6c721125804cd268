//go:build unix

package main

import (
	"log"
	"os"
	"time"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// compareOnLoadedHosts times answers on a table that has been read, which is what typing in the playground costs.
func compareOnLoadedHosts() {
	const runs = 101
	busy, _ := bhosts(100_000, 49)
	text, err := os.ReadFile(busy)
	if err != nil {
		log.Fatal(err)
	}
	snapshot := planner.Load(planner.Input{Hosts: string(text)}).WithoutTimes()
	jobs := []struct {
		snapshot *planner.Snapshot
		span     string
		outlook  result.Outlook
	}{
		{snapshot, "ptile=8", ""},
		{snapshot, "hosts=1", result.Never},
		{snapshot, "ptile=16", result.Waits},
		{snapshot.Briefly(), "ptile=8", ""},
		{snapshot.Briefly(), "ptile=16", result.Waits},
	}
	measures := make([][]measure, len(jobs))
	for range runs {
		for i, job := range jobs {
			start := time.Now()
			answer := job.snapshot.Plan("bsub -n 1024 -R span[" + job.span + "]")
			measures[i] = append(measures[i], measure{milliseconds: time.Since(start).Seconds() * 1000})
			if answer.Outlook != job.outlook {
				log.Fatal(answer.Summary)
			}
		}
	}
	fit := median(measures[0]).milliseconds
	printRatio("100,000 loaded hosts, explained pend (never) / fit", median(measures[1]).milliseconds, fit, "ms")
	printRatio("100,000 loaded hosts, explained pend (waits) / fit", median(measures[2]).milliseconds, fit, "ms")
	shortFit, shortPend := median(measures[3]).milliseconds, median(measures[4]).milliseconds
	printRatio("100,000 loaded hosts, short answer: pend (waits) / fit", shortPend, shortFit, "ms")
}
