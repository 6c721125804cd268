//go:build unix

// Command bench measures whole runs of dist/bin/spanplan, for content/speed.md.
// Arguments, such as site, pick some parts.
package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
)

const cli = "dist/bin/spanplan"

// The exit statuses of spanplan.
const (
	fits     = 0
	pends    = 1
	invalid  = 2
	rejected = 3
)

func main() {
	parts := map[string]func(){
		"plans": comparePlans, "site": compareOnSite, "forecasts": compareForecasts, "limits": runAtLimits,
		"loaded": compareOnLoadedHosts, "varied": func() { runVariedJobs(20_000, 2000) },
	}
	// The last two hold much themselves, which would count toward the memory of any command started after them.
	for _, name := range []string{"plans", "site", "varied", "limits", "forecasts", "loaded"} {
		if len(os.Args) == 1 || slices.Contains(os.Args, name) {
			parts[name]()
		}
	}
}

// plan asks for a placement, and for no start time.
func plan(status int, hosts string, job ...string) command {
	return command{status, append([]string{cli, "plan", "--json", "--no-time", "--hosts", hosts}, job...)}
}

func forecast(hosts, jobs string) command {
	return command{pends, []string{cli, "forecast", "--json", "--hosts", hosts, "--job", jobs}}
}

// pipeline is the yardstick: it only ranks the hosts.
func pipeline(hosts string) command {
	script := `awk 'NR>1 && $2=="ok" {print $4-$5, $1}' "$0" | LC_ALL=C sort -rn | head -256`
	return command{0, []string{"sh", "-c", script, hosts}}
}

func comparePlans() {
	small, _ := bhosts(10_000, 0)
	large, free := bhosts(100_000, 0)
	busy, _ := bhosts(100_000, 49)
	ptile := func(status int, hosts string, size int) command {
		return plan(status, hosts, "-n", "4096", "-R", fmt.Sprintf("span[ptile=%d]", size))
	}

	m := sideBySide(21, pipeline(large), ptile(fits, large, 16), ptile(pends, large, 128), ptile(fits, small, 16))
	ranking, fit, never, smallFit := m[0], m[1], m[2], m[3]
	printRatio("100,000 hosts, fits / awk | sort", fit.milliseconds, ranking.milliseconds, "ms")
	printRatio("same table, explained pend (never) / awk | sort", never.milliseconds, ranking.milliseconds, "ms")
	printRatio("same table, explained pend (never) / fit", never.milliseconds, fit.milliseconds, "ms")
	printRatio("100,000 / 10,000 hosts, time", fit.milliseconds, smallFit.milliseconds, "ms")
	printRatio("100,000 / 10,000 hosts, memory", fit.megabytes, smallFit.megabytes, "MB")

	m = sideBySide(21, pipeline(busy), ptile(pends, busy, 16), ptile(fits, busy, 8))
	busyRanking, waits, busyFit := m[0], m[1], m[2]
	printRatio("busy table, explained pend (waits) / awk | sort", waits.milliseconds, busyRanking.milliseconds, "ms")
	printRatio("busy table, explained pend (waits) / fit", waits.milliseconds, busyFit.milliseconds, "ms")
	fmt.Printf("the most memory of these runs: %.0f MB\n", max(fit.megabytes, never.megabytes, waits.megabytes))

	m = sideBySide(21, plan(fits, large, "-n", "1,1000000000"), plan(fits, large, "-n", strconv.Itoa(free)))
	printRatio("-n 1,1000000000 / the count that it gets", m[0].milliseconds, m[1].milliseconds, "ms")
}
