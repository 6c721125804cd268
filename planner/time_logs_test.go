package planner_test

import (
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
)

// This file draws LSF sites, and prints each as a terminal log. Times are in seconds from logNow.

var (
	logNow   = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	logUsers = []string{"ana", "bo", "cy"}
)

// The queue dusk starts jobs from 12:00 to 16:00, and each slot has 1 GB.
const (
	duskOpens, duskCloses = 2 * 3600, 6 * 3600
	megabytesPerSlot      = 1024
)

type loggedSite struct {
	// sizes has each host's slots.
	sizes []int
	// urgentMax is the MAX of the queue urgent, and normalPerUser the JL/U of normal.
	urgentMax, normalPerUser int
	// Maintenance takes the first closedHosts hosts.
	closedHosts, closedFrom, closedTo int
	finished, running, pending        []loggedJob
}

type loggedJob struct {
	id, user, queue string
	// ptile is -1 for one host. megabytes is for each task.
	tasks, ptile, megabytes, limit int
	// A job waits until begin, and until the job awaited passes test.
	begin         int
	test, awaited string
	// host and start are those of a job that has started, and ran is how long a finished one did.
	host, start, ran int
}

func loggedHost(i int) string { return fmt.Sprintf("n%02d", i+1) }

func drawInt(t *rapid.T, least, most int) int { return rapid.IntRange(least, most).Draw(t, "n") }

func oneOf[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "choice") }

// drawBusySite has no pending job yet.
func drawBusySite(t *rapid.T, hosts int) *loggedSite {
	s := &loggedSite{urgentMax: oneOf(t, 8, 16, 999), normalPerUser: oneOf(t, 8, 12, 999)}
	for host := range hosts {
		s.sizes = append(s.sizes, oneOf(t, 8, 4, 12))
		for free := s.sizes[host]; free > 0 && drawInt(t, 0, 3) < 3; {
			j := loggedJob{id: s.nextID(), user: oneOf(t, logUsers...), queue: "short", tasks: drawInt(t, 1, free), host: host}
			j.start, j.megabytes = -60*drawInt(t, 1, 50), oneOf(t, 0, 512, 1024)
			j.limit = 60*drawInt(t, 5, 180) - j.start
			free -= j.tasks
			s.running = append(s.running, j)
		}
	}
	return s
}

func drawLoggedSite(t *rapid.T, hosts, pending int) *loggedSite {
	s := drawBusySite(t, hosts)
	s.closedHosts, s.closedFrom = drawInt(t, 0, min(2, hosts)), 600*drawInt(t, 1, 30)
	s.closedTo = s.closedFrom + 600*drawInt(t, 1, 18)
	for range oneOf(t, 0, 4) {
		j := loggedJob{id: s.nextID(), user: "ana", queue: "normal", tasks: 1, limit: 3600, start: -3400}
		j.ran = 60 * drawInt(t, 5, 55)
		s.finished = append(s.finished, j)
	}
	for range pending {
		j := s.drawJob(t, oneOf(t, "normal", "wide", "short", "urgent", "normal", "short", "dusk"))
		j.ptile, j.megabytes = oneOf(t, 0, 0, -1, 2, 4), oneOf(t, 0, 0, 512, 2048)
		switch earlier := append(s.running[:len(s.running):len(s.running)], s.pending...); drawInt(t, 0, 7) {
		case 5:
			j.begin = 60 * drawInt(t, 1, 300)
		case 6:
			if len(earlier) > 0 {
				j.test, j.awaited = oneOf(t, "done", "ended", "started"), earlier[drawInt(t, 0, len(earlier)-1)].id
			}
		}
		s.pending = append(s.pending, j)
	}
	return s
}

func (s *loggedSite) drawJob(t *rapid.T, queue string) loggedJob {
	return loggedJob{
		id: s.nextID(), user: oneOf(t, logUsers...), queue: queue, tasks: drawInt(t, 1, 12), limit: 60 * drawInt(t, 5, 200),
	}
}

func (s *loggedSite) nextID() string {
	return fmt.Sprint(1 + len(s.finished) + len(s.running) + len(s.pending))
}

func (s *loggedSite) input() planner.Input {
	var b strings.Builder
	b.WriteString("$ date\n" + logNow.Format(time.UnixDate) + "\n")
	s.printHosts(&b)
	s.printQueues(&b)
	if s.closedHosts > 0 {
		b.WriteString("$ brsvs -w\nRSVID        TYPE      USER       NCPUS          RSV_HOSTS     TIME_WINDOW\n")
		for host, size := range s.sizes[:s.closedHosts] {
			fmt.Fprintf(&b, "system#%d      sys    system          %2d         %s:0 / %d     %s-%s\n", host, size, loggedHost(host), size,
				logTime(s.closedFrom, "1/2/15/4"), logTime(s.closedTo, "1/2/15/4"))
		}
	}
	b.WriteString("$ bjobs -u all -a -l\n")
	for _, j := range s.running {
		j.print(&b, "RUN")
	}
	for _, j := range s.pending {
		j.print(&b, "PEND")
	}
	for _, j := range s.finished {
		j.print(&b, "DONE")
	}
	return planner.Input{Hosts: b.String(), Settings: map[string]string{"unit": "MB", "reserve": "task"}}
}

func logTime(seconds int, layout string) string {
	return logNow.Add(time.Duration(seconds) * time.Second).Format(layout)
}

func logStamp(seconds int) string { return logTime(seconds, "Mon Jan _2 15:04:05") }

func (s *loggedSite) printHosts(b *strings.Builder) {
	slots, memory := make([]int, len(s.sizes)), make([]int, len(s.sizes))
	for _, j := range s.running {
		slots[j.host] += j.tasks
		memory[j.host] += j.tasks * j.megabytes
	}
	b.WriteString("$ bhosts -w\nHOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n")
	for i, size := range s.sizes {
		status := map[bool]string{true: "closed_Full", false: "ok"}[slots[i] == size]
		fmt.Fprintf(b, "%s %s - %d %d %d 0 0 0\n", loggedHost(i), status, size, slots[i], slots[i])
	}
	b.WriteString("$ lshosts -w\nHOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\n")
	for i, size := range s.sizes {
		fmt.Fprintf(b, "%s X86_64 Xeon 1.0 %d %dM 4G Yes ()\n", loggedHost(i), size, size*megabytesPerSlot)
	}
	b.WriteString("$ lsload -w\nHOST_NAME status r15s r1m r15m ut pg ls it tmp swp mem\n")
	for i, size := range s.sizes {
		fmt.Fprintf(b, "%s ok 0.0 0.0 0.0 0%% 0.0 0 9 9G 4G %dM\n", loggedHost(i), size*megabytesPerSlot-memory[i])
	}
}

func (s *loggedSite) printQueues(b *strings.Builder) {
	b.WriteString("$ bqueues -l\n")
	queue := func(name string, priority int, status string, most, perUser any, rules string) {
		fmt.Fprintf(b, "\nQUEUE: %s\n  -- No description provided.\n\nPARAMETERS/STATISTICS\n"+
			"PRIO NICE STATUS          MAX JL/U JL/P JL/H NJOBS  PEND   RUN SSUSP USUSP  RSV\n"+
			" %d    0  Open:%-10s %3v  %3v    -    -     0     0     0     0     0    0\n\n%s\n\nUSERS: all\nHOSTS:  all\n",
			name, priority, status, most, perUser, rules)
	}
	queue("urgent", 60, "Active", s.urgentMax, "-", "")
	queue("wide", 50, "Active", "-", "-", "Maximum slot reservation time: 86400 seconds")
	queue("normal", 30, "Active", "-", s.normalPerUser, "SCHEDULING POLICIES:  FAIRSHARE\nUSER_SHARES:  [ana, 3] [default, 1]")
	queue("dusk", 30, "Inact_Win", "-", "-", "DISPATCH_WINDOW: 12:00-16:00")
	queue("short", 20, "Active", "-", "-", "SCHEDULING POLICIES:  BACKFILL")
}

func (j loggedJob) request() string {
	var sections []string
	if j.ptile < 0 {
		sections = append(sections, "span[hosts=1]")
	} else if j.ptile > 0 {
		sections = append(sections, fmt.Sprintf("span[ptile=%d]", j.ptile))
	}
	if j.megabytes > 0 {
		sections = append(sections, fmt.Sprintf("rusage[mem=%d]", j.megabytes))
	}
	return strings.Join(sections, " ")
}

func (j loggedJob) bsub() string {
	line := fmt.Sprintf("bsub -q %s -n %d -W %d", j.queue, j.tasks, j.limit/60)
	if j.request() != "" {
		line += " -R '" + j.request() + "'"
	}
	return line + " ./a"
}

func (j loggedJob) print(b *strings.Builder, status string) {
	fmt.Fprintf(b, "\nJob <%s>, User <%s>, Project <default>, Status <%s>, Queue <%s>, Command <./a>\n", j.id, j.user, status, j.queue)
	fmt.Fprintf(b, "%s: Submitted from host <n01>, CWD <$HOME>, %d Task(s)", logStamp(-3600), j.tasks)
	if j.request() != "" {
		fmt.Fprintf(b, ", Requested Resources <%s>", j.request())
	}
	if j.test != "" {
		fmt.Fprintf(b, ", Dependency Condition <%s(%s)>", j.test, j.awaited)
	}
	if j.begin > 0 {
		fmt.Fprintf(b, ", Specified Start Time <%s>", logStamp(j.begin))
	}
	b.WriteString(";\n")
	if status != "PEND" {
		fmt.Fprintf(b, "%s: Started %d Task(s) on Host(s) <%[2]d*%[3]s>, Allocated %[2]d Slot(s) on Host(s) <%[2]d*%[3]s>;\n",
			logStamp(j.start), j.tasks, loggedHost(j.host))
	}
	if status == "DONE" {
		fmt.Fprintf(b, "%s: Done successfully. The CPU time used is 1.0 seconds.\n", logStamp(j.start+j.ran))
	}
	fmt.Fprintf(b, "\n RUNLIMIT\n %d.0 min\n%s\n", j.limit/60, strings.Repeat("-", 78))
}
