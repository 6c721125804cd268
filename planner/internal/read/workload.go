package read

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// MergeJobs merges the site's records by job.
func MergeJobs(site *Contents) *job.Records { return job.MergeRecords(site.Jobs) }

// Listed merges the site's records by job, and completes the names that bjobs cut short. user is the input's.
func Listed(site *Contents, p *policy.Policy, user string) *job.Records {
	jobs := MergeJobs(site)
	if p.HidesJobs {
		hideSummaries(jobs)
	}
	if HasCutNames(site) {
		completeNames(jobs, append(p.Users(), user), p.QueueNames())
	}
	return jobs
}

// HasCutNames reports whether bjobs may have cut some user's or queue's name short.
func HasCutNames(site *Contents) bool {
	return slices.ContainsFunc(site.Jobs, func(listed *job.Record) bool { return listed.Cut })
}

func completeNames(jobs *job.Records, users, queues []string) {
	for _, listed := range jobs.All {
		if len(listed.User) > lsfout.UserWidthInJobs {
			users = append(users, listed.User)
		}
	}
	wholeUsers := byCutName(users, lsfout.UserWidthInJobs)
	wholeQueues := byCutName(queues, lsfout.QueueWidthInJobs)
	for i, listed := range jobs.All {
		if !listed.Cut {
			continue
		}
		completed := *listed
		completed.User = cmp.Or(wholeUsers[listed.User], listed.User)
		if queue := wholeQueues[listed.Option("-q")]; queue != "" {
			completed.Replace("-q", queue)
		}
		jobs.All[i] = &completed
	}
}

// hideSummaries is for a cluster that shows only a summary of others' jobs. A pending job's record without a request
// and without a reason is then no job of one task that nothing holds.
func hideSummaries(jobs *job.Records) {
	for i, listed := range jobs.All {
		if listed.Status.Waits() && listed.HasRequest && listed.Reasons == nil && listed.CombinedText.Value == "" {
			summary := *listed
			summary.HasRequest = false
			jobs.All[i] = &summary
		}
	}
}

// byCutName maps the start of each name to that name, or to "" where several start alike.
func byCutName(names []string, width int) map[string]string {
	whole := map[string]string{}
	for _, name := range phrase.Unique(names) {
		if len(name) >= width {
			_, taken := whole[name[:width]]
			if taken {
				whole[name[:width]] = ""
			} else {
				whole[name[:width]] = name
			}
		}
	}
	return whole
}

// Workload is the jobs that hold slots, with their hosts looked up. c may be nil.
func Workload(
	jobs *job.Records, c *cluster.Cluster, p *policy.Policy, now clock.Clock, report *source.Report,
) (workload []job.RunningJob) {
	w := workloadReader{cluster: c, report: report, claimed: map[hostResource]amount.Amount{}}
	checked := map[string]bool{"": true, "default": true}
	for _, listed := range jobs.All {
		if !listed.UsesSlots() {
			continue
		}
		if project := listed.Option("-P"); !checked[project] {
			checked[project] = true
			checkSpelling(project, p, listed.At, report)
		}
		running := job.RunningJob{Record: listed, Label: cmp.Or(listed.ID, strconv.Itoa(len(workload)+1))}
		timer{c, p, now}.setTimes(&running)
		w.readAllocations(&running, listed)
		noteOwnGPUs(running.Allocations, listed.Option("-gpu"))
		workload = append(workload, running)
	}
	return workload
}

// checkSpelling warns of a project that the policy lacks,
// if it has one that differs only in letter case or punctuation.
func checkSpelling(project string, p *policy.Policy, at source.Range, report *source.Report) {
	letters := strings.NewReplacer("-", "", "_", "", "/", "", ".", "")
	alike := func(path string) bool { return strings.EqualFold(letters.Replace(path), letters.Replace(project)) }
	if p.HasProject(project) {
		return
	}
	if i := slices.IndexFunc(p.Projects, func(other *policy.Project) bool { return alike(other.Path) }); i >= 0 {
		report.Warn(at, remarks.ProjectSpelling,
			"This job's project is %s, and the policy spells it %s. It is not counted against that share.",
			phrase.Quote(project), phrase.Quote(p.Projects[i].Path))
	}
}

type workloadReader struct {
	cluster *cluster.Cluster
	report  *source.Report
	// claimed is what the jobs so far hold.
	claimed map[hostResource]amount.Amount
	// remarked has the kinds of the remarks that were made on the output of bjobs. One of each is enough.
	remarked []remarks.Kind
}

type hostResource struct {
	host     int
	resource string
}

// hostItems cuts a list such as 4*n01:2*n02, or n01:n01:n02.
func hostItems(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(r rune) bool { return r == ':' || r == ' ' || r == ',' })
}

func (w *workloadReader) readAllocations(running *job.RunningJob, listed *job.Record) {
	previous := ""
	for item := range hostItems(listed.Hosts) {
		slots, name, ok := lsfout.SlotsOnHost(item)
		switch {
		case !ok && !listed.ByHand:
			w.warn(listed, remarks.BadHosts,
				"%s is not slots on a host, so what job %s holds there is not counted.", phrase.Quote(item), listed.ID)
		case !ok:
			w.report.Invalid(listed.HostsAt, remarks.BadHosts,
				"%s is not slots on a host. Write it as in 4*n01.", phrase.Quote(item))
		case name == previous:
			running.Allocations[len(running.Allocations)-1].Slots += slots
		default:
			allocation := job.Allocation{Host: w.findHost(name, listed), Slots: slots}
			running.Allocations = append(running.Allocations, allocation)
			previous = name
		}
	}
	for _, allocation := range running.Allocations {
		slots := amount.Amount(allocation.Slots)
		running.Charges = append(running.Charges, cluster.OnHost(allocation.Host, "slots", slots*amount.One))
		for _, name := range []string{"mem", "gpus"} {
			if each := listed.PerTask[name]; each > 0 {
				running.Charges = append(running.Charges, cluster.OnHost(allocation.Host, name, slots*each))
			}
		}
	}
	for _, charge := range running.Charges {
		w.claim(running, charge)
	}
}

func (w *workloadReader) warn(listed *job.Record, kind remarks.Kind, format string, args ...any) {
	if !listed.ByHand && slices.Contains(w.remarked, kind) {
		return
	}
	w.report.Warn(listed.HostsAt, kind, format, args...)
	if !listed.ByHand {
		w.remarked = append(w.remarked, kind)
	}
}

// findHost gives -1 for a host that is not in the table.
func (w *workloadReader) findHost(name string, listed *job.Record) int {
	if w.cluster == nil {
		return -1
	}
	host, found := w.cluster.Find(name)
	if !found && listed.Cut {
		host, found = w.cluster.FindByStart(name)
	}
	if !found {
		w.warn(listed, remarks.UnknownHost,
			"The host %s is not in the table. Its slots count against shares, but free nothing.", phrase.Quote(name))
		return -1
	}
	return host
}

// claim works out what the job's end gives back on a host:
// no more than is in use there, and not claimed by an earlier job.
func (w *workloadReader) claim(running *job.RunningJob, charge cluster.Charge) {
	host, name, taken := charge.Host, charge.Resource, charge.Amount
	if host < 0 || taken == 0 || !w.cluster.Resources[name].FreeAt(host).Known() {
		return
	}
	key := hostResource{host, name}
	column := w.cluster.Resources[name]
	// Without the installed amount this is unknown, and bounds nothing.
	unclaimed := max(0, column.TotalAt(host)-column.FreeAt(host)-w.claimed[key])
	if taken > unclaimed {
		taken = unclaimed
		w.warn(running.Record, remarks.OverHeld,
			"Job %s holds more of %s on %s than the host table shows in use. It gives back only what is in use.",
			phrase.Clip(running.Label), name, w.cluster.Names[host])
	}
	w.claimed[key] += taken
	running.Returns = append(running.Returns, cluster.Release{Host: host, Resource: name, Amount: taken})
}
