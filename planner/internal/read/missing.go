package read

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfconf"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file keeps what is missing from passing for empty.

// Missed is a command whose output is missing, in whole or in part.
type Missed = paste.Missed

// ofEveryCluster has the formats whose commands no cluster lacks. Any other may be for a feature that it does not have.
var ofEveryCluster = []*paste.Format{
	lsfout.Bhosts, lsfout.BhostsLong, lsfout.Lshosts, lsfout.Lsload, lsfout.Bmgroup, lsfout.Bqueues, lsfout.BqueuesLong,
	lsfout.Bugroup, lsfout.Busers, lsfout.Bparams, lsfout.Bjobs, lsfout.BjobsLong,
}

// mayPrintNothing has those of which it is not known that they say so when they have nothing to list.
var mayPrintNothing = []*paste.Format{
	lsfout.BhostsGPU, lsfout.BhostsShared, lsfout.BmgroupUnits, lsfout.Blimits, lsfout.GuaranteedPools, lsfout.Bhpart,
	lsfconf.ReservationUsage, lsfout.Bjgroup,
}

// Failures lists the commands that failed or were cut short, and leaves out those for a feature that the cluster lacks.
func Failures(site *Contents) []Missed {
	return slices.DeleteFunc(slices.Clone(site.Missed), isHarmless)
}

func isHarmless(missed Missed) bool {
	if missed.IsMadeUp {
		return true
	}
	isSilent := missed.Why == paste.PrintedNothing && slices.Contains(mayPrintNothing, missed.Format)
	return isSilent || (missed.IsLacking() && !slices.Contains(ofEveryCluster, missed.Format))
}

// IsOfJobs reports a command that lists jobs which have not finished.
func IsOfJobs(missed Missed) bool {
	words := strings.Fields(missed.Command)
	return words[0] == "bjobs" && !slices.Contains(words, "-d")
}

// FailureText is "bqueues -l failed (LSF is down)".
func FailureText(missed Missed) string {
	if missed.Why == paste.CutShort {
		return "the output of " + missed.Command + " is cut short or damaged"
	}
	return fmt.Sprintf("%s failed (%s)", missed.Command, missed.Why)
}

func noteMissed(site *Contents, report *source.Report) {
	var lacking []string
	for _, missed := range site.Missed {
		if isHarmless(missed) {
			lacking = append(lacking, missed.Command)
		} else {
			report.Warn(missed.At, remarks.CommandFailed,
				"Some of the cluster is not known, as %s.", FailureText(missed))
		}
	}
	if lacking != nil {
		report.Note(source.Range{}, remarks.NotCaptured,
			"This cluster has no output for %s.", phrase.List(phrase.Unique(lacking), "or"))
	}
}

// notePassedOver makes one remark for each text, and one for each block that would have borne on the answer.
func notePassedOver(site *Contents, report *source.Report) {
	noted := map[source.Input]bool{}
	for _, block := range site.Blocks {
		switch input := block.First.Input; {
		case block.IsRead():
		case block.Telling.Input != source.Nowhere:
			report.Warn(block.Telling, remarks.LineIgnored,
				"This looks like LSF's, and is not read here. "+
					"Put a job in the job text, and output under its own command.")
		case !noted[input]:
			noted[input] = true
			report.Note(block.First, remarks.LineIgnored,
				"Lines outside any table, such as %s, are passed over.", phrase.Quote(block.Summary))
		}
	}
}

// addMissing has every answer name what the texts lack. What is not named here shows when a job asks for it.
func addMissing(p *policy.Policy, site *Contents, texts *source.Texts) {
	for _, format := range missingFormats(site) {
		if format.Shows != "" {
			p.Missing = p.Missing.With(job.CommandFailed, format.Shows)
		}
		p.MoreApplications = p.MoreApplications || format == lsfout.BappLong
		if format == lsfout.Bparams && p.MaxArraySize == 0 {
			p.MaxArraySize = math.MaxInt32
		}
	}
	const mostNamed = 3
	for _, block := range site.Blocks {
		if block.Telling.Input != source.Nowhere && len(p.Missing) < mostNamed {
			at := texts.Locate(block.Telling)
			p.Missing = p.Missing.With(job.NotUnderstood, fmt.Sprintf("line %d of the %s text", at.Line, at.Input))
		}
	}
}

// missingFormats lists those whose command failed, and those that a capture which is cut short never came to.
func missingFormats(site *Contents) (missing []*paste.Format) {
	for _, missed := range Failures(site) {
		missing = append(missing, missed.Format)
	}
	for _, format := range append([]*paste.Format{lsfout.BappLong, lsfout.Brsvs, lsfconf.Sections}, ofEveryCluster...) {
		shown := func(block *Block) bool { return block.IsRead() && block.Format.Shows == format.Shows }
		if site.IsCutCapture && !slices.ContainsFunc(site.Blocks, shown) {
			missing = append(missing, format)
		}
	}
	return missing
}

// listsEveryQueue does not believe a list that lacks a queue which other output names.
func listsEveryQueue(site *Contents) bool {
	if !site.Lists(paste.AllQueues) {
		return false
	}
	listed := map[string]bool{"": true}
	for _, queue := range site.Queues {
		listed[queue.Name] = true
	}
	isOfOtherQueue := func(j *job.Record) bool {
		return !j.Cut && !j.ByHand && j.Status.Waits() && !listed[j.Option("-q")]
	}
	namesOtherQueue := func(parameter paste.Parameter) bool {
		return parameter.Key == "DEFAULT_QUEUE" && !parameter.FromFile &&
			slices.ContainsFunc(strings.Fields(parameter.Value), func(name string) bool { return !listed[name] })
	}
	return !slices.ContainsFunc(site.Jobs, isOfOtherQueue) && !slices.ContainsFunc(site.Parameters, namesOtherQueue)
}

// Shortfall is slots that the queues count and bjobs does not show, out of all that they count.
type Shortfall struct{ Unlisted, Counted int }

// IsLarge tells jobs that are hidden or cut off from the few that start or end between two commands.
func (s Shortfall) IsLarge() bool { return s.Unlisted*50 > s.Counted }

// Unlisted compares the lists of everyone's jobs with what the queues count. A list of only some jobs lacks none.
func Unlisted(site *Contents, jobs *job.Records) (pending, running Shortfall) {
	pending, running = Unaccounted(site, jobs)
	anyPending := slices.ContainsFunc(jobs.All, func(j *job.Record) bool { return j.Status.Waits() })
	if !site.Lists(paste.AllPendingJobs) && (!site.ListsJobs || anyPending) {
		pending = Shortfall{}
	}
	if !site.Lists(paste.AllRunningJobs) {
		running = Shortfall{}
	}
	return pending, running
}

// Unaccounted compares the jobs that are listed, however few were asked for, with what the queues count.
func Unaccounted(site *Contents, jobs *job.Records) (pending, running Shortfall) {
	type slots struct{ pending, running int }
	listed := map[string]slots{}
	for _, j := range jobs.All {
		queue := listed[j.Option("-q")]
		if j.Status.Waits() {
			if j.HasRequest || j.Fault != "" || !site.Lists(paste.AllPendingRequests) {
				queue.pending += mostSlots(j)
			}
		} else if j.UsesSlots() {
			queue.running += heldSlots(j)
		}
		listed[j.Option("-q")] = queue
	}
	if _, withoutQueue := listed[""]; withoutQueue {
		return pending, running
	}
	counting := slices.DeleteFunc(slices.Clone(site.Queues), func(q *paste.Queue) bool { return q.FromFile })
	for _, queue := range latest(counting, func(q *paste.Queue) string { return q.Name }) {
		pending.add(queue.Pending, listed[queue.Name].pending)
		running.add(queue.Running, listed[queue.Name].running)
	}
	return pending, running
}

func (s *Shortfall) add(counted, listed int) {
	s.Counted += counted
	s.Unlisted += max(0, counted-listed)
}

// anySlots stands for the slots of a job whose record does not tell them. It is more than any queue counts.
const anySlots = 1 << 30

// mostSlots is what a queue may count for a pending job: a range at its maximum.
func mostSlots(j *job.Record) int {
	takesMoreThanTasks := j.Option("-x") != "" || strings.Contains(j.CombinedText.Value+j.Option("-R"), "affinity[")
	if !j.HasRequest || takesMoreThanTasks {
		return anySlots
	}
	count := j.Option("-n")
	most, _ := strconv.Atoi(count[strings.IndexByte(count, ',')+1:])
	return max(1, min(most, anySlots))
}

func heldSlots(j *job.Record) (held int) {
	for item := range hostItems(j.Hosts) {
		slots, _, _ := lsfout.SlotsOnHost(item)
		held += slots
	}
	if held == 0 || j.Option("-x") != "" {
		return anySlots
	}
	return held
}
