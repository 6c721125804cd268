package planner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/available"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Available tells what the input's user can get in each queue: the largest jobs now and ever, and a grid of waits.
// The job text may be empty. Its options narrow the question, but for -n.
func (s *Snapshot) Available(jobText string) result.Available {
	a, _ := s.AvailableContext(context.Background(), jobText, AvailableParts{}) // that context never ends
	return a
}

// AvailableParts picks a part of the answer. Its zero value is the whole.
type AvailableParts struct {
	// Queue takes the place of the job's -q. AllQueues ignores that option, and -W in a queue that would refuse it.
	Queue     string
	AllQueues bool
	// OnlySizes leaves out the waits, which take a forecast. OnlyWaits leaves out what starts now, which takes a cycle.
	OnlySizes, OnlyWaits bool
}

// AvailableContext is a part of Available, and stops when the context ends. Its error is that of the context.
func (s *Snapshot) AvailableContext(
	ctx context.Context, jobText string, parts AvailableParts,
) (result.Available, error) {
	s = s.WithJobText(jobText)
	o := s.newOffer(ctx)
	a := result.Available{Version: formatVersion, Now: s.clock.String(), User: o.user}
	a.Queues = []result.AvailableQueue{}
	a.Units, a.Settings, a.Changes = explain.Units(&s.settings), s.settings.Map(), slices.Clone(s.site.Changes)
	report := &o.narrowing.Report
	if !s.unreadable {
		explain.CannotNarrow(&o.narrowing.Job, s.site.Cluster != nil, report)
		explain.TooManyQueues(len(o.queueNames(parts)), s.HostCount(), s.bounds, report)
	}
	isUnreadable := s.unreadable || report.Failed()
	if !isUnreadable {
		o.fill(&a, parts)
	}
	if err := ctx.Err(); err != nil {
		return result.Available{}, err
	}
	a.Diagnostics = s.withOwn(report.Diagnostics(&s.texts))
	a.Summary = explain.AvailableSummary(&a, isUnreadable, o.gaps, o.doubt)
	return a, nil
}

// offer is the work on one answer of Available.
type offer struct {
	*Snapshot
	context context.Context
	// narrowing is the job whose options narrow the question, which may have none.
	narrowing *submit.Submission
	user      string
	lists     match.Lists
	gaps      job.Gaps
	// doubt is a clause on what may take the room that is shown.
	doubt string
}

func (s *Snapshot) newOffer(ctx context.Context) *offer {
	o := &offer{Snapshot: s, context: ctx, narrowing: s.jobs(nil).TypedOrNamed(), lists: match.Lists{}}
	o.user = cmp.Or(s.user, o.narrowing.User)
	return o
}

// notNarrowing takes off the options that make a job wait for something else than room, or that set its size.
var notNarrowing = []job.Change{
	{Option: "-n"}, {Option: "-nnodes"}, {Option: "-J"}, {Option: "-b"}, {Option: "-w"}, {Option: "-H"},
	submit.NoCommand,
}

// admitLine reads the line that it writes, so that what is proven is the text that the user gets.
func (o *offer) admitLine(changes ...job.Change) available.Variant {
	line := o.narrowing.CommandLine(slices.Concat(changes, notNarrowing))
	written := o.readLine(line)
	written.User = o.user
	v := available.Variant{Line: line, Admission: o.admit(written, o.lists)}
	if errors := written.Report.Errors(); errors != nil {
		v.Refusal = errors[0].Message
	}
	return v
}

func (s *Snapshot) readLine(line string) *submit.Submission {
	pasted := s.toRead(line)
	// The line names no other job, so none need be looked through.
	pasted.Listed = &job.Records{}
	return submit.Read(pasted, nil).Chosen()
}

func (o *offer) fill(a *result.Available, parts AvailableParts) {
	a.Options = o.options(parts)
	queues := o.measuredQueues(a, parts)
	o.doubt = o.unlistedSlots()
	if !parts.OnlyWaits && !o.behindBacklog(queues) {
		o.doubt = explain.BacklogTooLarge
	}
	grids := make([][]available.Cell, len(queues))
	if !parts.OnlySizes {
		grids = o.timedGrids(queues)
	}
	asWritten := o.admitLine(job.Change{Option: "-n", Value: "1"}).Job
	for i, q := range queues {
		shown := result.AvailableQueue{Name: q.Name, Ever: explain.Sizes(q.Ever), Waits: []result.Cell{}}
		shown.IsDefault = asWritten != nil && asWritten.Queue == q.Name
		shown.UsualRunLimit = int64(q.UsualRunLimit())
		if !parts.OnlyWaits {
			shown.Now = explain.Sizes(q.Now)
		}
		for _, cell := range grids[i] {
			worded := explain.Cell(cell, o.clock)
			worded.IsWritten = shown.IsDefault && cell.HasSizeOf(&o.narrowing.Job)
			shown.Waits = append(shown.Waits, worded)
		}
		shown.Backfills = q.Smallest.Job.InQueue.Backfill && o.hasIdleSlots()
		shown.IfShort = explain.IfShort(shown.Waits)
		a.Queues = append(a.Queues, shown)
	}
}

// hasIdleSlots counts reserved slots as idle, as those are what a short job borrows.
func (o *offer) hasIdleSlots() bool {
	isFree := func(slots amount.Amount) bool { return slots > 0 }
	return o.site.Holders != nil || slices.ContainsFunc(o.site.Cluster.Slots().Free, isFree)
}

// options are those of the job that narrow the question.
func (o *offer) options(parts AvailableParts) string {
	dropped := notNarrowing
	if parts.AllQueues || parts.Queue != "" {
		dropped = append(slices.Clone(dropped), job.Change{Option: "-q"})
	}
	return strings.TrimSpace(strings.TrimPrefix(o.narrowing.CommandLine(dropped), "bsub"))
}

func (o *offer) queueNames(parts AvailableParts) []string {
	named := parts.Queue
	if named == "" && !parts.AllQueues {
		named = o.narrowing.Queue
	}
	return available.QueueNames(o.site.Policy, named)
}

// measuredQueues gives those that take the job, and notes the others in the answer.
func (o *offer) measuredQueues(a *result.Available, parts AvailableParts) (queues []*available.Queue) {
	question := &available.Question{
		Context: o.context, Site: &o.site, Written: &o.narrowing.Job, Admit: o.admitLine, Worlds: o.site.Worlds(),
	}
	for _, name := range o.queueNames(parts) {
		q := question.Queue(name)
		if q.Smallest.Refusal != "" && parts.AllQueues && o.narrowing.RunLimit > 0 {
			q = q.WithoutRunLimit()
		}
		if q.Smallest.Refusal != "" {
			a.LeftOut = append(a.LeftOut, result.RefusingQueue{Name: q.Name, Reason: q.Smallest.Refusal})
			continue
		}
		q.Measure()
		o.gaps = o.gaps.Join(q.Gaps())
		queues = append(queues, q)
	}
	return queues
}

// backlogBefore is the backlog with a place for a new job: that of the typed one, or the end. It is nil if too large.
func (o *offer) backlogBefore() (*forecast.Input, *forecast.Submission) {
	b := o.admitBacklog(o.context, &source.Report{})
	if !b.isWhole() || o.context.Err() != nil {
		return nil, nil
	}
	subject := b.place(o.asNewJob(), nil)
	in := b.input()
	in.Progress = o.progress
	return in, subject
}

// asNewJob is the narrowing job, unless that is one that the cluster lists, and which then stays in the backlog.
func (o *offer) asNewJob() *job.Job {
	if o.narrowing.Listing != nil {
		return &job.Job{}
	}
	return &o.narrowing.Job
}

func (o *offer) behindBacklog(queues []*available.Queue) (isSimulated bool) {
	if queues == nil || o.jobs(nil).IsAlone(o.asNewJob()) {
		return true
	}
	in, subject := o.backlogBefore()
	return in != nil && available.BehindBacklog(queues, in, subject)
}

// timedGrids times the cells of all the queues together.
func (o *offer) timedGrids(queues []*available.Queue) (grids [][]available.Cell) {
	isAlone := o.jobs(nil).IsAlone(o.asNewJob())
	var usual, others []*available.Cell
	for _, q := range queues {
		cells, usualLimit := q.Grid(), q.UsualRunLimit()
		grids = append(grids, cells)
		for i := range cells {
			cell := &cells[i]
			if cell.Refusal != "" || cell.Outlook == result.Never || forecast.Held(cell.Job, nil) != nil {
				continue
			}
			if known := o.withoutForecast(cell.Job, isAlone, cell.Outlook); known != nil {
				cell.Timing = known.Timing
				continue
			}
			cell.IsUnsettled = true
			if cell.RunLimit == usualLimit {
				usual = append(usual, cell)
			} else {
				others = append(others, cell)
			}
		}
	}
	// Where the work does not reach for all, the usual row gets it.
	o.forecastCells(slices.Concat(usual, others))
	return grids
}

func (o *offer) forecastCells(cells []*available.Cell) {
	if len(cells) == 0 {
		return
	}
	in, subject := o.backlogBefore()
	if in == nil {
		return
	}
	var variants [][]*engine.Prepared
	for _, cell := range cells {
		variants = append(variants, cell.Routes)
	}
	timed := forecast.TimeGrid(in, subject, variants)
	for i, cell := range cells {
		cell.Timing, cell.IsUnsettled = timed.Timings[i], !timed.IsSettled[i]
	}
}

// AskingFor is a job text with its job changed into one that Available gave. A script keeps its other lines. Output
// that was pasted with the job stays, and where there is no typed job the line is added.
func (s *Snapshot) AskingFor(jobText, line string) string {
	s = s.WithJobText(jobText).ForJob("")
	own := s.jobs(nil).TypedOrNamed()
	if own.Whole.End > own.Whole.Start {
		if revision, ok := own.Rewrite(own.ChangesInto(s.readLine(line))); ok {
			return revision.Text
		}
	}
	if strings.TrimSpace(jobText) == "" {
		return line
	}
	return strings.TrimRight(jobText, "\r\n") + "\n" + line + "\n"
}
