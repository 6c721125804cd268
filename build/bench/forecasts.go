//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os/exec"
	"strings"
)

// The usual cluster: hosts of 32 slots, on each of which two or three jobs hold 30, for up to two days.
const (
	usualHosts    = 2000
	usualRunning  = 5000
	usualProjects = 500
)

func usualWorkload() string {
	columns := "job user project queue hosts mem time_left\n"
	return write("usual-workload.txt", columns, usualRunning, func(i int) string {
		host := i % usualHosts
		slots := 10
		if host >= usualRunning-2*usualHosts {
			slots = 15
		}
		project := i * 7919 % usualProjects
		return fmt.Sprintf("%d u%d p%d normal %d*n%d 2G %dm\n", i+1, project, project, slots, host+1, 1+i*6007%2880)
	})
}

// usualPolicy gives every project an equal share of all the slots, if it has shares.
func usualPolicy(shares, fairshare bool) string {
	header := "default_queue: normal\nqueues: [{name: normal}, {name: books, reserve: true}]\n"
	if fairshare {
		header += "fairshare: {half_life: 7d}\n"
	}
	share := ""
	if shares {
		share = fmt.Sprintf(", share: {slots: %d}", usualHosts*32/usualProjects)
	}
	name := fmt.Sprintf("usual-%t-%t.yaml", shares, fairshare)
	return write(name,
		header+"projects:\n", usualProjects, func(i int) string {
			return fmt.Sprintf("- {path: p%d%s}\n", i, share)
		})
}

// usualJobs has jobs of 36 kinds in every project. If any reserve, one in twenty does.
func usualJobs(jobs int, reserving bool) string {
	return write(fmt.Sprintf("usual-%d-%t.txt", jobs, reserving), "", jobs, func(i int) string {
		queue := "normal"
		if reserving && i%20 == 7 {
			queue = "books"
		}
		return fmt.Sprintf("bsub -P p%d -q %s %s\n", (i*31+i/usualProjects)%usualProjects, queue, mixedOptions(i))
	})
}

func usualForecast(jobs int, shares, reserving bool) command {
	hosts := writeText("usual-hosts.txt",
		fmt.Sprintf("host maxslots slots maxmem mem\nn[1-%d] 32 2 128G 68G\n", usualHosts))
	c := forecast(hosts, usualJobs(jobs, reserving))
	c.words = append(c.words, "--workload", usualWorkload(), "--policy", usualPolicy(shares, reserving))
	requireWhole(c)
	return c
}

// requireWhole keeps a forecast that was cut short from passing as a fast one.
func requireWhole(c command) {
	output, _ := exec.Command(c.words[0], c.words[1:]...).Output() // it exits with 1, as jobs pend
	var f struct{ Summary string }
	if err := json.Unmarshal(output, &f); err != nil ||
		strings.Contains(f.Summary, "not ") || strings.Contains(f.Summary, "rejected") {
		log.Fatalf("%s: %s %v", strings.Join(c.words, " "), f.Summary, err)
	}
}

func compareForecasts() {
	m := sideBySide(7, usualForecast(2000, false, false),
		usualForecast(2000, true, false), usualForecast(2000, true, true),
		usualForecast(4000, false, false), usualForecast(4000, true, false), usualForecast(4000, true, true))
	printRatio("forecast of 2,000 jobs with shares / without", m[1].milliseconds, m[0].milliseconds, "ms")
	printRatio("with reserving and fairshare too / without any", m[2].milliseconds, m[0].milliseconds, "ms")
	for i, what := range []string{"without shares", "with shares", "with reserving and fairshare too"} {
		printRatio("twice the jobs, "+what, m[3+i].milliseconds, m[i].milliseconds, "ms")
	}

	idle := writeText("forecast-hosts.txt", "host maxslots slots maxmem mem\nn[1-1000] 16 16 64G 64G\n")
	m = sideBySide(5, forecast(idle, mixedJobs(10_000, 1)), forecast(idle, mixedJobs(10_000, 5)))
	printRatio("forecast of 50,000 / 10,000 jobs on 1,000 hosts", m[1].milliseconds, m[0].milliseconds, "ms")
}
