//go:build unix

package main

import (
	"fmt"
	"log"
	"os/exec"
	"strings"
)

// runAtLimits runs inputs as large as the limits allow.
func runAtLimits() {
	few := writeText("few.txt", "host maxslots slots\nn[1-100] 8 8\n")
	million := writeText("million.txt", "host maxslots slots maxmem mem\nn[1-1000000] 8 3 64G 9G\n")
	full, _ := bhosts(840_000, 49)
	csv := write("full.csv", "host,maxslots,slots,maxmem,mem,type,rack\n", 1_000_000, func(i int) string {
		return fmt.Sprintf("compute-node-%07d.example,64,%d,256G,%dG,X86_64,rack%d\n", i, i%9, i%200, i/40)
	})
	policy := write("policy.yaml", "projects:\n", 24_000, func(i int) string {
		return fmt.Sprintf("- {path: p%d, share: {slots: 1}}\n", i)
	})
	arrays := write("arrays.txt", "", 50, func(i int) string {
		return fmt.Sprintf("bsub -n %d -W %d -J 'w[1-1000]'\n", 1+i, 10+i)
	})
	narrow := writeText("narrow.txt", "host maxslots slots\nn[1-2000] 1 1\n")
	wide := writeText("wide.txt", strings.Repeat("bsub -n 2000 -W 1 -J 'a[1-1000]'\n", 10))
	selection := writeText("select.txt", "slots>0"+strings.Repeat("&&slots>0", 116_000))
	script := writeText("script.txt", strings.Repeat("#BSUB -R select[slots>0]\n", 40_000))
	alternatives := "{span[hosts=1]}" + strings.Repeat("||{span[hosts=1]}", 63)

	for _, c := range []struct {
		what string
		command
	}{
		{"1 MiB of select", plan(fits, few, "--job", selection)},
		{"1 MiB of script", plan(fits, few, "--job", script)},
		{"64 alternatives that pend", plan(pends, few, "-n", "9", "-R", alternatives)},
		{"1,000,000 hosts, a pend", plan(pends, million, "-n", "4096", "-R", "span[ptile=4] rusage[mem=4G]")},
		{"1,000,000 hosts, all taken", plan(fits, million, "-n", "1,1000000000")},
		{"64 MiB of bhosts, a pend", plan(pends, full, "-n", "4096", "-R", "span[ptile=16]")},
		{
			"1,000,000 rows of CSV, one rack",
			plan(pends, csv, "-n", "400", "-R", "cu[type=rack:maxcus=1] rusage[mem=8G]"),
		},
		{"1,000,000 hosts, listed", command{0, []string{cli, "hosts", "--json", million}}},
		{"1 MiB of policy", plan(pends, few, "--policy", policy, "--", "bsub -P p7 -n 2")},
		{"a forecast of 50,000 jobs", forecast(few, arrays)},
		{"10,000 jobs of 2,000 hosts each", forecast(narrow, wide)},
	} {
		m := sideBySide(1, c.command)[0]
		fmt.Printf("at the limit: %-36s %6.0f ms %5.0f MB\n", c.what, m.milliseconds, m.megabytes)
	}
	runPastLimits()
}

// runPastLimits runs small inputs that ask for far more work than the limits allow.
func runPastLimits() {
	many := writeText("past-many.txt", "host maxslots slots\nn[1-100000] 8 8\n")
	one := writeText("past-one.txt", "host maxslots slots\na 8 8\n")
	limits := write("past-limits.txt", "", 600, func(i int) string {
		return fmt.Sprintf("Begin Limit\nNAME = l%d\nPER_HOST = all ~n%d\nSLOTS = 4\nEnd Limit\n", i+1, i+1)
	})
	queues := write("past-queues.yaml", "queues:\n", 900, func(i int) string {
		return fmt.Sprintf("  - {name: q%d, run_limit: %dm}\n", i+1, i+60)
	})
	jobs := write("past-jobs.txt", "", 1000, func(i int) string { return fmt.Sprintf("bsub -W %d x\n", (i+1)%50+1) })

	for _, c := range []struct {
		what  string
		words []string
	}{
		{"600 limits on each of 100,000 hosts", []string{cli, "plan", "-n", "2", "--hosts", many, "--policy", limits}},
		{"1,000 jobs and 900 queues", []string{cli, "forecast", "--hosts", one, "--job", jobs, "--policy", queues}},
		{"a cluster file without end", []string{cli, "plan", "-n", "2", "--cluster", "/dev/zero"}},
	} {
		m, outcome, err := runBounded(c.words...)
		if err != nil {
			log.Fatalf("%s: %v", c.what, err)
		}
		fmt.Printf("past a limit: %-36s %6.0f ms %5.0f MB, %s\n", c.what, m.milliseconds, m.megabytes, outcome)
	}
}

// runBounded says whether the input was answered or refused. Its bounds keep a run that does neither from taking
// the machine with it.
func runBounded(words ...string) (m measure, outcome string, err error) {
	const bounds = `ulimit -v 2097152; ulimit -t 10; exec "$@"`
	process := exec.Command("sh", append([]string{"-c", bounds, "sh"}, words...)...)
	var stderr strings.Builder
	process.Stderr = &stderr
	if m, err = measureRun(process); err != nil {
		return m, "", err
	}
	status := process.ProcessState.ExitCode()
	// Go ends a crash with the status of a refusal.
	crashed := strings.Contains(stderr.String(), "fatal error: ") || strings.Contains(stderr.String(), "goroutine ")
	switch {
	case crashed || status < fits || status > rejected:
		return m, "", fmt.Errorf("neither answered nor refused: %v %.200s", process.ProcessState, stderr.String())
	case status == invalid:
		return m, "refused", nil
	}
	return m, "answered", nil
}
