//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os/exec"
	"slices"
	"strings"
)

// The targets of start times. The ratios are of processor time.
const (
	oneJobTarget, forecastTarget, tenfoldTarget = 5, 15, 20
	availableTarget                             = 3
	forecastMegabytes                           = 1536 * 1.024
	variedMilliseconds, variedMegabytes         = 5000, 1024 * 1.024
)

// compareTimes measures start times on a site's capture, against a plan that gives none.
func compareTimes(large, small site, waiting []string) {
	onSite := func(s site, words ...string) command {
		return command{pends, append([]string{cli, words[0], "--json", "--cluster", s.path(captureFile)}, words[1:]...)}
	}
	listed := onSite(large, "plan", "--job-id", waiting[len(waiting)/2])
	user, queue := listed.request()
	// It may have room and still wait its turn, so either status will do.
	typed := onSite(large, "plan", "--user", user, "--", "bsub", "-q", queue, "-n", "16", "-W", "60", "./a")
	typed = typed.fitsOrPends()
	untimed := onSite(large, "plan", "--no-time", "--job-id", waiting[len(waiting)/2])
	m := sideBySide(3, untimed, listed, typed, onSite(large, "forecast"), onSite(small, "forecast"))
	base, all := m[0].processor, m[3]
	printBounded("a listed job's time / a plan without", m[1].processor, base, oneJobTarget)
	printBounded("a job typed at the end of its queue / the same", m[2].processor, base, oneJobTarget)
	printBounded("the whole forecast / the same", all.processor, base, forecastTarget)
	printBounded("the whole forecast at scale 1 / at scale 0.1", all.processor, m[4].processor, tenfoldTarget)
	compareAvailable(onSite(large, "available", "--user", user), queue, untimed, listed, typed)
	fmt.Printf("the whole forecast, peak memory: %.0f MB%s\n", all.megabytes, beside(all.megabytes, forecastMegabytes))
}

// compareAvailable takes the command without a queue, a plan without a time, and two that time a job in that queue.
// A map has both small jobs that start at once and large ones that wait long, so it is held against both.
func compareAvailable(available command, queue string, untimed, listed, typed command) {
	sizes := command{fits, slices.Concat(available.words, []string{"--no-time"})}
	oneMap := command{fits, slices.Concat(available.words, []string{"--queue", queue})}
	m := sideBySide(3, untimed, sizes, listed, typed, oneMap)
	printBounded("the sizes of all queues / a plan without a time", m[1].processor, m[0].processor, availableTarget)
	printBounded("the map of queue "+queue+" / the listed job's time", m[4].processor, m[2].processor, availableTarget)
	printBounded("the same map / the typed job's time", m[4].processor, m[3].processor, availableTarget)
}

// request gives the user and the queue of the job that a plan is for.
func (c command) request() (user, queue string) {
	output, _ := exec.Command(c.words[0], c.words[1:]...).Output() // it exits with 1, as the job pends
	var answer struct{ Request struct{ User, Queue string } }
	if err := json.Unmarshal(output, &answer); err != nil {
		log.Fatalf("%s: %v", strings.Join(c.words, " "), err)
	}
	return answer.Request.User, answer.Request.Queue
}

// fitsOrPends is the command with whichever of those two statuses it has.
func (c command) fitsOrPends() command {
	c.status = pends
	if exec.Command(c.words[0], c.words[1:]...).Run() == nil {
		c.status = fits
	}
	return c
}

// runVariedJobs forecasts jobs of which no two are alike, so that none shares a decision with another.
func runVariedJobs(jobs, hosts int) {
	table := writeText("varied-hosts.txt", fmt.Sprintf("host maxslots slots\nn[1-%d] 16 16\n", hosts))
	lines := write("varied-jobs.txt", "", jobs, func(i int) string { return fmt.Sprintf("bsub -n %d -W 1\n", i+2) })
	m := sideBySide(3, forecast(table, lines))[0]
	fmt.Printf("a forecast of %d jobs that all differ: %.0f ms of processor time%s, %.0f MB%s\n",
		jobs, m.processor, beside(m.processor, variedMilliseconds), m.megabytes, beside(m.megabytes, variedMegabytes))
}

func printBounded(what string, value, base, target float64) {
	fmt.Printf("%-52s %7.1f / %6.1f ms = %5.2f×%s\n", what, value, base, value/base, beside(value/base, target))
}

func beside(value, target float64) string {
	if value > target {
		return fmt.Sprintf(" (MISSES the target of %.4g)", target)
	}
	return fmt.Sprintf(" (at most %.4g)", target)
}
