//go:build unix

// Command bench measures whole runs of dist/bin/spanplan against its targets.
// The commands of one comparison take turns, so that noise hits them alike.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	cli    = "dist/bin/spanplan"
	folder = "dist/bench"
)

// measure is the medians of one command's runs.
type measure struct{ milliseconds, megabytes float64 }

// command is a program with the exit status that shows it did the work meant.
type command struct {
	status int
	words  []string
}

func plan(status int, hosts string, job ...string) command {
	return command{status, append([]string{cli, "plan", "--json", "--hosts", hosts}, job...)}
}

func (c command) run() measure {
	process := exec.Command(c.words[0], c.words[1:]...)
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	if exit := (&exec.ExitError{}); (err != nil && !errors.As(err, &exit)) || process.ProcessState.ExitCode() != c.status {
		log.Fatalf("%.200s: want exit status %d: %v", strings.Join(c.words, " "), c.status, err)
	}
	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1000
	if runtime.GOOS == "darwin" {
		peak /= 1000 // it counts bytes, not kilobytes
	}
	return measure{elapsed.Seconds() * 1000, peak}
}

func sideBySide(runs int, commands ...command) []measure {
	times, peaks := make([][]float64, len(commands)), make([][]float64, len(commands))
	for range runs {
		for i, c := range commands {
			m := c.run()
			times[i], peaks[i] = append(times[i], m.milliseconds), append(peaks[i], m.megabytes)
		}
	}
	medians := make([]measure, len(commands))
	for i := range commands {
		slices.Sort(times[i])
		slices.Sort(peaks[i])
		medians[i] = measure{times[i][runs/2], peaks[i][runs/2]}
	}
	return medians
}

func ratio(what string, value, base, target float64, unit string) {
	verdict := "met"
	if value > base*target {
		verdict = "MISSED"
	}
	fmt.Printf("%-62s %7.1f / %6.1f %s = %5.2f×  (at most %g×: %s)\n", what, value, base, unit, value/base, target, verdict)
}

// write makes a file line by line. Holding it in memory would count toward the
// peak of every command that this process starts.
func write(name, header string, lines int, line func(i int) string) string {
	path := filepath.Join(folder, name)
	file, err := os.Create(path)
	chunk := []byte(header)
	for i := 0; i <= lines && err == nil; i++ {
		if i == lines || len(chunk) > 1<<16 {
			_, err = file.Write(chunk)
			chunk = chunk[:0]
		}
		chunk = append(chunk, line(i)...)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		log.Fatal(err)
	}
	return path
}

// bhosts writes hosts of 64 slots, of which each has from least to 64 in use,
// and gives the slots left.
func bhosts(hosts, least int) (path string, free int) {
	const header = "HOST_NAME          STATUS       JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV\n"
	return write(fmt.Sprintf("bhosts-%d-%d.txt", hosts, least), header, hosts, func(i int) string {
		used, status := least+i*7919%(65-least), "ok"
		if used == 64 {
			status = "closed"
		}
		if i < hosts {
			free += 64 - used
		}
		return fmt.Sprintf("node%06d         %-15s -     64 %6d %6d      0      0      0\n", i, status, used, used)
	}), free
}

func main() {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		log.Fatal(err)
	}
	placement()
	forecast()
	limits()
}

func placement() {
	job := []string{"-n", "4096", "-R", "span[ptile=16]"}
	small, _ := bhosts(10_000, 0)
	large, free := bhosts(100_000, 0)
	busy, _ := bhosts(100_000, 49)
	pipeline := func(file string) command {
		return command{0, []string{"sh", "-c", `awk 'NR>1 && $2=="ok" {print $4-$5, $1}' "$0" | LC_ALL=C sort -rn | head -256`, file}}
	}
	m := sideBySide(21, pipeline(large), plan(0, large, job...), plan(1, large, "-n", "4096", "-R", "span[ptile=128]"), plan(0, small, job...),
		pipeline(busy), plan(1, busy, job...), plan(0, busy, "-n", "4096", "-R", "span[ptile=8]"))
	ratio("100,000 hosts, fits / awk | sort", m[1].milliseconds, m[0].milliseconds, 1, "ms")
	ratio("same table, explained pend (never) / awk | sort", m[2].milliseconds, m[0].milliseconds, 3, "ms")
	ratio("same table, explained pend (never) / fit", m[2].milliseconds, m[1].milliseconds, 3, "ms")
	ratio("busy table, explained pend (waits) / awk | sort", m[5].milliseconds, m[4].milliseconds, 3, "ms")
	ratio("busy table, explained pend (waits) / fit", m[5].milliseconds, m[6].milliseconds, 3, "ms")
	ratio("100,000 / 10,000 hosts, time", m[1].milliseconds, m[3].milliseconds, 13, "ms")
	ratio("100,000 / 10,000 hosts, memory", m[1].megabytes, m[3].megabytes, 13, "MB")
	ratio("100,000 hosts, the most memory of these runs / 150 MB", max(m[1].megabytes, m[2].megabytes, m[5].megabytes), 150, 1, "MB")
	m = sideBySide(21, plan(0, large, "-n", "1,1000000000"), plan(0, large, "-n", strconv.Itoa(free)))
	ratio("-n 1,1000000000 / the count that it gets", m[0].milliseconds, m[1].milliseconds, 1.2, "ms")
}

// forecast runs 36 kinds of job, with run limits of 10 minutes to 8 hours, on
// 1,000 idle hosts. Even the smaller run asks for more slots than there are.
func forecast() {
	hosts := write("forecast-hosts.txt", "host maxslots slots maxmem mem\nn[1-1000] 16 16 64G 64G\n", 0, func(int) string { return "" })
	run := func(lines, elements int) command {
		file := write(fmt.Sprintf("jobs-%d-%d.txt", lines, elements), "", lines, func(i int) string {
			span := []string{"span[hosts=1]", "span[ptile=8]", "span[block=2]"}[i%3]
			tasks := []int{2, 4, 6, 8, 12, 16}[i/3%6] * []int{1, 8, 4}[i%3]
			return fmt.Sprintf("bsub -n %d -W %d -R '%s rusage[mem=%dG]' -J w[1-%d]\n", tasks, 10+i*7919%470, span, 1+i/18%2*3, elements)
		})
		return command{1, []string{cli, "forecast", "--json", "--hosts", hosts, "--job", file}}
	}
	m := sideBySide(5, run(10_000, 1), run(1000, 1), run(10_000, 5))
	ratio("forecast of 10,000 / 1,000 jobs on 1,000 hosts", m[0].milliseconds, m[1].milliseconds, 20, "ms")
	// The smallest run also simulates advice, which flatters that ratio. These two are too large for advice.
	ratio("forecast of 50,000 / 10,000 jobs on 1,000 hosts", m[2].milliseconds, m[0].milliseconds, 10, "ms")
}
