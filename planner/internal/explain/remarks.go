package explain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// remarkOnJob warns of common mistakes, and notes each assumption that the answer
// rests on. c may be nil.
func remarkOnJob(j *engine.Prepared, c *cluster.Cluster, report *source.Report) {
	r := remarker{j, c, report}
	r.onOptions()
	for _, choice := range j.Valid() {
		if len(choice.Terms) > 1 {
			r.Note(choice.Alternative.At, remarks.Assumed,
				"Assumed: the parts of a compound request do not share a host.")
		}
		if choice.Alternative.Delay > 0 {
			r.Note(choice.Alternative.At, remarks.Delay,
				"The scheduler holds this alternative back for %s. That matters only in a forecast.",
				phrase.Count(choice.Alternative.Delay, "minute"))
		}
		for _, t := range choice.Terms {
			r.onSpan(t)
			r.onNeeds(t)
			r.onOrder(t)
			r.onSlips(t)
			if c != nil {
				r.onNames(t)
			}
		}
	}
}

// ForecastRemarks gives those of the remarks that bear on a forecast.
func ForecastRemarks(j *engine.Prepared, report *source.Report) {
	for _, choice := range j.Valid() {
		for _, t := range choice.Terms {
			remarker{job: j, Report: report}.onOrder(t)
		}
	}
}

type remarker struct {
	job     *engine.Prepared
	cluster *cluster.Cluster
	*source.Report
}

func (r remarker) onOptions() {
	j := r.job
	first := j.Valid()[0]
	t := first.Terms[0]
	written, _ := j.Written.Request.AsSimple()
	hasSpan := t.Span != nil || written.Span != nil || first.Alternative.Compound || t.Layout.MaxHosts == 1
	if first.Counts.Max() > 1 && !hasSpan && !j.FromQsub && !j.RunsMPI {
		r.onNoSpan(first.Counts.Min())
	}
	if j.MemoryLimit != "" && t.Need("mem") == nil {
		r.Warn(j.At["-M"], remarks.LimitOnly,
			"-M limits memory but does not reserve it, unless your site adds a reservation. "+
				"Add rusage[mem=%s] to be sure of it.",
			j.MemoryLimit)
	}
	need, limit := t.Need("mem"), j.MemoryLimitIn(j.Settings.Unit)
	if need != nil && limit > 0 && 2*limit <= need.Amount {
		r.Warn(j.At["-M"], remarks.LimitBelowReservation,
			"-M is %s, far below the %s that rusage reserves. "+
				"Unless your site counts -M for each task, the job is stopped at the lower.",
			limit.Size(), need.Amount.Size())
	}
	if j.Array != nil {
		size := j.Array.Size()
		tasks := first.Counts.Max()
		if size > 1 && (tasks > 1 || t.Span != nil || j.RunsMPI) {
			r.Warn(j.At["-J"], remarks.Array,
				"This array is %s of %s each, which start separately. For one parallel job, use -n alone.",
				phrase.Count(size, "job"), phrase.Count(tasks, "task"))
		} else if size > 1 {
			r.Note(j.At["-J"], remarks.Array,
				"This is the answer for one of the array's %s. A forecast places them all.",
				phrase.Count(size, "job"))
		}
	}
	if j.ScriptAsCommand.Input != source.Nowhere {
		r.Warn(j.ScriptAsCommand, remarks.ScriptAsCommand,
			"Without < before it, bsub runs this script as a command, and by default does not read its #BSUB lines.")
	}
	if j.Routed && j.InQueue.RunLimit > 0 {
		r.Note(j.At["-W"], remarks.Routed,
			"The job names no queue, so it goes by run time to %s, which allows %s.",
			j.Queue, j.InQueue.RunLimit.String())
	}
}

// onNoSpan suggests one host only where some host is that large.
func (r remarker) onNoSpan(tasks int) {
	remark := r.Warn(r.job.Where("-n"), remarks.NoSpan,
		"With no span, the tasks may land on several hosts, and a threaded program would use only the first.")
	largeEnough := r.cluster == nil
	for host := 0; !largeEnough && host < r.cluster.Len(); host++ {
		slots := r.cluster.Slots()
		largeEnough = slots.TotalAt(host).Or(slots.FreeAt(host)).Whole() >= tasks
	}
	if largeEnough {
		remark.Message += " Add span[hosts=1] if yours is one."
	}
}

func (r remarker) onOrder(t *engine.Term) {
	if t.Order != nil && t.Order.PerJob && !r.job.Settings.PerJobSort {
		r.Warn(t.Order.At, remarks.PerJobSort,
			"The ! has no effect, as per-job-sort is off (SCHED_PER_JOB_SORT in LSF). "+
				"It does not reverse the order: - does.")
	}
}

func (r remarker) onSpan(t *engine.Term) {
	span, s := t.Span, r.job.Settings
	if span == nil {
		return
	}
	if span.MaxHosts > 1 || span.MinHosts > 0 {
		r.Note(span.HostsAt, remarks.XCEExtension,
			"This form of hosts= is an extension of XCE. LSF documents only hosts=1 and hosts=-1.")
	}
	if least := t.Counts.Min(); least > t.Low {
		r.Note(r.job.Where("-n"), remarks.MinimumRaised,
			"The span allows no count below %d, so the minimum became %d.", least, least)
	}
	if span.Ptile > t.High {
		r.Warn(span.ShapeAt, remarks.PtileAboveN,
			"ptile=%d is more than the %s asked for, so all go on one host. "+
				"An IBM support note says that LSF pends such a job.",
			span.Ptile, phrase.Count(t.High, "task"))
	}
	if span.Ptile > 1 && s.PtileAnyCount && t.High > t.Low {
		r.Note(span.ShapeAt, remarks.Assumed, "Assumed: a range under ptile may take any count (ptile-range=any).")
	}
	if span.Ptile > 1 && !s.PtileLastFull && t.High > span.Ptile &&
		(t.High%span.Ptile != 0 || (s.PtileAnyCount && t.High > t.Low)) {
		r.Note(span.ShapeAt, remarks.Assumed,
			"Assumed for LSF: the last host needs room only for the tasks left over (ptile-last=remainder).")
	}
	if span.WholeHost {
		r.Note(span.ShapeAt, remarks.Assumed,
			"Assumed: ptile='!' is each host's installed slots, and hosts of different sizes are not mixed.")
	} else if span.PtileBy != nil {
		r.Note(span.ShapeAt, remarks.Assumed,
			"Assumed: hosts of a type or model that this list leaves out are not used.")
	}
}

func (r remarker) onNeeds(t *engine.Term) {
	if t.Cores > 1 {
		r.Note(t.Affinity.At, remarks.Assumed, "Assumed: a task of %[1]d cores takes %[1]d slots.", t.Cores)
	}
	changesOverTime := func(i resreq.Item) bool { return i.Timing() || len(i.Phases) > 1 }
	if t.Usage != nil && slices.ContainsFunc(t.Usage.Branches[0], changesOverTime) {
		r.Note(t.Usage.At, remarks.Phases,
			"Placement uses the initial amount. Later phases, duration and decay do not change where the job starts.")
	}
	for i := range t.Needs {
		need := &t.Needs[i]
		if need.Per == engine.PerJob && !need.Pooled && t.High > 1 && t.Layout.MaxHosts != 1 {
			r.Note(need.Item.At, remarks.Assumed, "Assumed: an amount for the whole job is held on its first host.")
		}
		for _, clause := range t.Query.Clauses {
			r.onContradiction(t, need, clause)
		}
	}
}

// unsetWords are what programs print for a variable that was never set.
var unsetWords = []string{"null", "none", "nil", "undefined", "nan"}

// onSlips finds conditions that are valid, and cannot have been meant.
func (r remarker) onSlips(t *engine.Term) {
	for _, clause := range t.Query.Clauses[:min(len(t.Query.Clauses), diagnose.MostClauses)] {
		if clause.Kind == resreq.KindName && slices.Contains(unsetWords, strings.ToLower(clause.Text)) {
			r.Warn(clause.At, remarks.UnsetValue,
				"%s is what a program prints for a variable that is not set. No host has such a resource.",
				phrase.Quote(clause.Text))
		}
		if !clause.Is(">") || len(clause.Ops) > 1 || clause.Ops[0][0] != '>' ||
			clause.Operands[0].Kind != resreq.KindNumber {
			continue
		}
		number, resource := clause.Operands[0], clause.Operands[1]
		if name := cluster.Canonical(resource.Text); cluster.IsNumber(name) && !cluster.IsLoad(name) {
			meant := resource.Text + clause.Ops[0] + number.String()
			r.Warn(clause.At, remarks.Backwards, "%s asks for hosts with less than that. Did you mean %s?",
				clause, meant).Replace(meant)
		}
	}
}

// warnOfFewCPUs is for a table that gives a host's CPUs but not its slots, where any count fits.
func (q *Inquiry) warnOfFewCPUs(won *engine.Attempt) {
	c := q.World.Cluster
	for _, part := range won.Parts() {
		cpus := c.Resources["ncpus"].FreeAt(part.Host)
		_, known := c.Slots().Available(part.Host)
		if !known && !c.Slots().TotalAt(part.Host).Known() && amount.Of(part.Tasks) > cpus {
			q.Report.Warn(q.Job.Where("-n"), remarks.FewCPUs,
				"%s would take %s on %s CPUs. "+
					"Its slots are not known, and a host rarely has more of those than CPUs. bhosts -w shows them.",
				c.Names[part.Host], phrase.Count(part.Tasks, "task"), cpus)
			return
		}
	}
}

// onContradiction compares select[mem>x] or select[mem<x] with rusage[mem=y].
func (r remarker) onContradiction(t *engine.Term, need *engine.Need, clause *resreq.Expr) {
	if !clause.Is("<") || len(clause.Ops) > 1 || clause.Operands[1].Kind != resreq.KindNumber || need.Tested {
		return
	}
	name, installed := strings.CutPrefix(cluster.Canonical(clause.Operands[0].Text), "max")
	if name != need.Resource {
		return
	}
	unit := amount.One
	if cluster.IsMemory(name) {
		unit = r.job.Settings.Unit
	}
	bound := clause.Operands[1].Number.In(unit)
	reserved := cluster.Quantity(r.cluster, name, need.Amount)
	differs := bound > 0 && (bound < need.Amount-amount.MB || bound > need.Charge(t.High, 1))
	switch operator := clause.Ops[0]; {
	case (operator == "<" && bound <= need.Amount) || (operator == "<=" && bound < need.Amount):
		r.Warn(clause.At, remarks.Contradiction,
			"No host can meet %s and also have the %s that rusage reserves.", clause, reserved)
	case operator[0] == '>' && !installed && cluster.IsSize(name) && differs:
		r.Warn(clause.At, remarks.Contradiction,
			"select asks for %s free, but rusage reserves %s. Was one changed without the other?",
			cluster.Measure(r.cluster, name, bound), reserved)
	}
}

// onNames checks Booleans and values against the table.
func (r remarker) onNames(t *engine.Term) {
	c := r.cluster
	mentions := match.Mentions(t.Query.Clauses, c)
	for _, m := range mentions[:min(len(mentions), diagnose.MostClauses)] {
		attribute := c.Attributes[m.Name]
		isHost := false
		if m.Name == "hname" {
			_, isHost = c.Find(m.Value)
		}
		switch {
		case m.Boolean && slices.Contains(unsetWords, m.Name):
		case m.Boolean && c.Attributes[cluster.Booleans] != nil && !match.Has(c, m.Name):
			r.Warn(m.Expr.At, remarks.UnknownBoolean,
				"No host has the resource %s, so it is false everywhere.", phrase.Quote(m.Name)).
				Suggest(phrase.Nearest(m.Name, append(c.BooleanNames(), c.ResourceNames()...)))
		case m.Value == "" || m.Value == "any" || isHost:
		case m.Name == "hname":
			r.Warn(m.Expr.At, remarks.UnknownValue, "No host is called %s.%s",
				phrase.Quote(m.Value), didYouMean(m.Value, c.Names))
		case m.Value == "local" && attribute != nil:
			if len(attribute.Values) > 2 && (m.Name != "type" || r.job.Settings.LocalType == "") {
				r.Note(m.Expr.At, remarks.LocalUnknown,
					"The %s of the submitting host is not known, "+
						"so local counts as any, although the hosts have several. "+
						"The setting local-type names the type.",
					m.Name)
			}
		case attribute != nil && attribute.CutAt == 0 && !slices.Contains(attribute.Values, m.Value):
			r.Warn(m.Expr.At, remarks.UnknownValue,
				"No host has the %s %s.%s",
				m.Name, phrase.Quote(m.Value), didYouMean(m.Value, attribute.Values[1:]))
		}
	}
}

// didYouMean looks at only the first names, as a table may have a million.
func didYouMean(typo string, known []string) string {
	const most = 2000
	return phrase.DidYouMean(phrase.Nearest(typo, known[:min(len(known), most)]))
}
