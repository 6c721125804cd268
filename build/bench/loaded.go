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
	busy, _ := bhosts(100_000, 49)
	text, err := os.ReadFile(busy)
	if err != nil {
		log.Fatal(err)
	}
	snapshot := planner.Load(planner.Input{Hosts: string(text)}).WithoutTimes()
	fit, never, waits := spanned{"ptile=8", ""}, spanned{"hosts=1", result.Never}, spanned{"ptile=16", result.Waits}
	whole := timePlans(snapshot, fit, never, waits)
	printRatio("100,000 loaded hosts, explained pend (never) / fit", whole[1], whole[0], "ms")
	printRatio("100,000 loaded hosts, explained pend (waits) / fit", whole[2], whole[0], "ms")
	// These are timed apart, so that they do not pay for the garbage of the whole answers.
	short := timePlans(snapshot.Briefly(), fit, waits)
	printRatio("100,000 loaded hosts, short answer: pend (waits) / fit", short[1], short[0], "ms")
}

// spanned is a job of 1,024 tasks, with the outlook that it must get.
type spanned struct {
	span    string
	outlook result.Outlook
}

// timePlans plans the jobs in turn, and gives the median of each in milliseconds.
func timePlans(snapshot *planner.Snapshot, jobs ...spanned) (medians []float64) {
	const runs = 101
	measures := make([][]measure, len(jobs))
	for range runs {
		for i, job := range jobs {
			start := time.Now()
			answer := snapshot.Plan("bsub -n 1024 -R span[" + job.span + "]")
			measures[i] = append(measures[i], measure{milliseconds: time.Since(start).Seconds() * 1000})
			if answer.Outlook != job.outlook {
				log.Fatal(answer.Summary)
			}
		}
	}
	for _, ofJob := range measures {
		medians = append(medians, median(ofJob).milliseconds)
	}
	return medians
}
