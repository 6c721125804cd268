package read

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// MergeJobs merges the site's records by job.
func MergeJobs(site *Site) *Jobs { return paste.MergeJobs(site.Jobs) }

// Listed merges the site's records by job, and completes the names that bjobs cut short. user is the input's.
func Listed(site *Site, p *policy.Policy, user string) *Jobs {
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
func HasCutNames(site *Site) bool {
	return slices.ContainsFunc(site.Jobs, func(listed *Job) bool { return listed.Cut })
}

func completeNames(jobs *Jobs, users, queues []string) {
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
func hideSummaries(jobs *Jobs) {
	for i, listed := range jobs.All {
		if listed.Status.Waits() && listed.HasRequest && listed.Reasons == nil && listed.Combined.Value == "" {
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
			whole[name[:width]] = phrase.If(taken, "", name)
		}
	}
	return whole
}

// Statuses gives the status of each job. One in a table of running jobs runs.
func Statuses(jobs *Jobs) map[string]job.Status {
	statuses := make(map[string]job.Status, len(jobs.All))
	for _, listed := range jobs.All {
		status := listed.Status
		if status == "" && listed.Holds() {
			status = job.Running
		}
		// Elements of an array that are printed without their index are only as far as the slowest.
		if earlier, repeated := statuses[listed.ID]; !repeated || status.Waits() || earlier == job.Done {
			statuses[listed.ID] = status
		}
	}
	return statuses
}

// Workload is the jobs that hold slots, with their hosts looked up. c may be nil.
func Workload(jobs *Jobs, c *cluster.Cluster, p *policy.Policy, report *source.Report) (workload []cluster.RunningJob) {
	w := workloadReader{cluster: c, report: report, claimed: map[hostResource]amount.Amount{}}
	checked := map[string]bool{"": true, "default": true}
	for _, listed := range jobs.All {
		if !listed.Holds() {
			continue
		}
		if project := listed.Option("-P"); !checked[project] {
			checked[project] = true
			checkSpelling(project, p, listed.At, report)
		}
		running := cluster.RunningJob{
			Name: cmp.Or(listed.ID, strconv.Itoa(len(workload)+1)), User: listed.User, PerTask: listed.PerTask,
			Project: listed.Option("-P"), Queue: listed.Option("-q"), Application: listed.Option("-app"),
			TimeLeft: *cmp.Or(listed.TimeLeft, new(int64(-1))),
		}
		w.readHoldings(&running, listed)
		noteOwnGPUs(running.Holdings, listed.Option("-gpu"))
		workload = append(workload, running)
	}
	return workload
}

// checkSpelling warns of a project that the policy lacks, if it has one that differs only in letter case or punctuation.
func checkSpelling(project string, p *policy.Policy, at source.Range, report *source.Report) {
	letters := strings.NewReplacer("-", "", "_", "", "/", "", ".", "")
	alike := func(path string) bool { return strings.EqualFold(letters.Replace(path), letters.Replace(project)) }
	if p.HasProject(project) {
		return
	}
	if i := slices.IndexFunc(p.Projects, func(other *policy.Project) bool { return alike(other.Path) }); i >= 0 {
		report.Warn(at, "project-spelling", "This job's project is %s, and the policy spells it %s. It is not counted against that share.",
			phrase.Quote(project), phrase.Quote(p.Projects[i].Path))
	}
}

type workloadReader struct {
	cluster *cluster.Cluster
	report  *source.Report
	// claimed is what the jobs so far hold.
	claimed map[hostResource]amount.Amount
	// remarked has the codes of the remarks that were made on the output of bjobs. One of each is enough.
	remarked []string
}

type hostResource struct {
	host     int
	resource string
}

// hostItems cuts a list such as 4*n01:2*n02, or n01:n01:n02.
func hostItems(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(r rune) bool { return r == ':' || r == ' ' || r == ',' })
}

func (w *workloadReader) readHoldings(running *cluster.RunningJob, listed *paste.Job) {
	previous := ""
	for item := range hostItems(listed.Hosts) {
		slots, name, ok := lsfout.SlotsOnHost(item)
		switch {
		case !ok && !listed.ByHand:
			w.warn(listed, "bad-hosts", "%s is not slots on a host, so what job %s holds there is not counted.", phrase.Quote(item),
				listed.ID)
		case !ok:
			w.report.Invalid(listed.HostsAt, "bad-hosts", "%s is not slots on a host. Write it as in 4*n01.", phrase.Quote(item))
		case name == previous:
			running.Holdings[len(running.Holdings)-1].Slots += slots
		default:
			running.Holdings = append(running.Holdings, cluster.Holding{Host: w.findHost(name, listed), Slots: slots})
			previous = name
		}
	}
	for _, holding := range running.Holdings {
		if holding.Host >= 0 {
			w.claim(running, holding, listed)
		}
	}
}

func (w *workloadReader) warn(listed *paste.Job, code, format string, args ...any) {
	if !listed.ByHand && slices.Contains(w.remarked, code) {
		return
	}
	w.report.Warn(listed.HostsAt, code, format, args...)
	if !listed.ByHand {
		w.remarked = append(w.remarked, code)
	}
}

// findHost gives -1 for a host that is not in the table.
func (w *workloadReader) findHost(name string, listed *paste.Job) int {
	if w.cluster == nil {
		return -1
	}
	host, found := w.cluster.Find(name)
	if !found && listed.Cut {
		host, found = w.cluster.FindByStart(name)
	}
	if !found {
		w.warn(listed, "unknown-host", "The host %s is not in the table. Its slots count against shares, but free nothing.",
			phrase.Quote(name))
		return -1
	}
	return host
}

// claim works out what the job's end gives back on a host: no more than is in use there, and not claimed by an earlier job.
func (w *workloadReader) claim(running *cluster.RunningJob, holding cluster.Holding, listed *paste.Job) {
	host := holding.Host
	for _, name := range []string{"slots", "mem", "gpus"} {
		r := w.cluster.Resources[name]
		held := running.Each(name) * amount.Amount(holding.Slots)
		if held == 0 || !r.FreeAt(host).Known() {
			continue
		}
		key := hostResource{host, name}
		// Without the installed amount this is unknown, and bounds nothing.
		unclaimed := max(0, r.TotalAt(host)-r.FreeAt(host)-w.claimed[key])
		if held > unclaimed {
			held = unclaimed
			w.warn(listed, "over-held",
				"Job %s holds more of %s on %s than the host table shows in use. It gives back only what is in use.",
				phrase.Clip(running.Name), name, w.cluster.Names[host])
		}
		w.claimed[key] += held
		running.Returns = append(running.Returns, cluster.Release{Host: host, Resource: name, Amount: held})
	}
}
