//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
)

// backlog writes a terminal log of busy hosts, queues with limits, running jobs, and pending jobs of 400 kinds.
// A kind has one of 100 users, and one in forty can never start.
func backlog(hosts, jobs int) string {
	const kinds = 400
	part := func(name, header string, lines int, line func(int) string) string {
		return write(fmt.Sprintf("backlog-%d-%s.txt", hosts, name), header, lines, line)
	}
	table := part("hosts", "host maxslots slots maxmem mem\n", hosts, func(i int) string {
		return fmt.Sprintf("n%d 64 %d 256G %dG\n", i, i*7919%9, i*31%200)
	})
	queues := part("queues", "$ bqueues\nQUEUE_NAME PRIO STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SUSP\n", 4, func(i int) string {
		return fmt.Sprintf("q%d 30 Open:Active - %d - - 0 0 0 0\n", i, hosts/4*(i+1))
	})
	running := part("running", "$ bjobs -u all -w -r\nJOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n", hosts,
		func(i int) string {
			return fmt.Sprintf("%d user%d RUN q%d login %d*n%d job Mar 2 08:00\n", 1+i, i%100, i%4, 64-i*7919%9, i)
		})
	pending := part("pending", "$ bjobs -u all -p -l\n", jobs, func(i int) string {
		kind := i * 7919 % kinds
		span := []string{"span[hosts=1]", "span[ptile=8]", "span[ptile=16]", "span[block=4]"}[kind%4]
		tasks := []int{4, 16, 32, 48, 64}[kind/4%5]
		if kind%40 == 0 {
			tasks = 128
		}
		return fmt.Sprintf(record, 1_000_000+i, kind%100, kind/100, tasks, span, 1+kind/20)
	})
	return joinFiles(fmt.Sprintf("backlog-%d.txt", hosts), table, queues, running, pending)
}

const record = `
Job <%d>, User <user%d>, Project <default>, Status <PEND>, Queue <q%d>, Command <./solve>
Mon Mar  2 08:15:02: Submitted from host <login>, CWD <$HOME>, %d Task(s), Requested Resources <%s rusage[mem=%dG]>;
 PENDING REASONS:
 Not enough job slot(s): 12 hosts;
`

func joinFiles(name string, paths ...string) string {
	return write(name, "", len(paths), func(i int) string {
		text, err := os.ReadFile(paths[i])
		if err != nil {
			log.Fatal(err)
		}
		return string(text) + "\n"
	})
}

func compareTriage() {
	small, large := backlog(2000, 5000), backlog(20_000, 50_000)
	triage := func(log string) command { return command{0, []string{cli, "triage", "--json", "--hosts", log}} }
	m := sideBySide(9, plan(pends, small, "--job-id", "1000001"), triage(small), triage(large))
	printRatio("triage of 5,000 jobs on 2,000 hosts / one plan", m[1].milliseconds, m[0].milliseconds, "ms")
	printRatio("ten times the jobs on ten times the hosts", m[2].milliseconds, m[1].milliseconds, "ms")
	fmt.Printf("the memory of that run: %.0f MB\n", m[2].megabytes)
}
