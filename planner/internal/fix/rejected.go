package fix

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Accepted finds edits that get a rejected job accepted, those that also fit first and another queue last.
// errors are the job's own.
func (j *Submitted) Accepted(errors []*source.Remark) []Fix {
	s := j.newSearch(mostTrials, result.Fits, result.Accepted, result.Pends)
	// The search for the nearest counts offers more than a refused count's one replacement.
	// The cluster's own refusal comes first, and has none.
	own := errors[min(len(errors), phrase.If(j.Written.Refusal != "", 1, 0)):]
	if len(own) > 0 && own[0].Kind != remarks.NoAllowedCount {
		s.keep(Fix{[]Edit{{Kind: Mend}}, j.Mend()})
	}
	if j.Written.Refusal != "" && len(errors) == 1 {
		// The cluster refused it for a cause that we do not see, so only its words can guide an edit.
		s.againstWords(refusal.Parse(j.Written.Refusal))
		return s.fixes
	}
	if j.Job != nil {
		remedies := s.remedies()
		for _, edit := range s.againstRefusal(remedies) {
			s.offer(edit)
		}
		if s.fixes == nil && len(remedies) > 1 {
			s.offer(remedies...)
		}
	}
	if s.fixes == nil && !s.reservesPool() {
		s.dropFaults(errors)
	}
	rank := func(f Fix) (place int) {
		if f.ChangesQueue() {
			place += 2
		}
		if f.Verdict == result.Pends {
			place++
		}
		return place
	}
	slices.SortStableFunc(s.fixes, func(a, b Fix) int { return rank(a) - rank(b) })
	return s.fixes[:min(len(s.fixes), mostFixes)]
}

func (s *Search) remedies() (edits []Edit) {
	for _, finding := range s.job.Findings {
		if remedy := remedies[finding.Code]; remedy != nil && finding.Effect == job.Refusal {
			edits = append(edits, remedy(s.job, finding))
		}
	}
	return edits
}

func (s *Search) againstRefusal(remedies []Edit) (edits []Edit) {
	choice := s.job.Choices[0]
	t := choice.Terms[0]
	for _, tasks := range NearestCounts(s.job, choice) {
		edits = append(edits, askFor(tasks))
	}
	if limit := s.job.InQueue.HostLimit; limit > 0 && t.Layout.Ptile > 0 && choice.Low > 0 {
		edits = append(edits, withSpan(t, resreq.Span{Ptile: (choice.Low + limit - 1) / limit}))
	}
	edits = slices.Concat(edits, remedies, OtherProjects(s, diagnose.Cause{}))
	if choice.Fault == engine.SpanAllowsNone {
		edits = append(edits, withoutSpan(t))
	}
	return append(edits, OtherQueues(s, diagnose.Cause{})...)
}

// dropFaults drops the sections that hold an error, or else the whole request.
func (s *Search) dropFaults(errors []*source.Remark) {
	var kept, dropped []string
	sections, _ := s.of.Written.Request.AsSimple()
	for _, section := range sections.Each() {
		within := func(e *source.Remark) bool { return section.At.Start <= e.At.Start && e.At.End <= section.At.End }
		if slices.ContainsFunc(errors, within) {
			name, _, _ := strings.Cut(section.Text, "[")
			dropped = append(dropped, name)
		} else {
			kept = append(kept, section.Text)
		}
	}
	// These go past try, as a request with an error has no printed form to compare with.
	lastResort := func(edit Edit) bool { return s.keep(Fix{[]Edit{edit}, s.of.Try(edit.changes...)}) }
	withoutFaults := Edit{Kind: DropSections, Names: dropped}.setting("-R", strings.Join(kept, " "))
	if dropped == nil || !lastResort(withoutFaults) {
		lastResort(withoutRequest())
	}
}

func longestRunLimit(_ *engine.Prepared, refusal job.Finding) Edit {
	return Edit{Kind: ShortenRunLimit, RunLimit: refusal.Longest}.setting("-W", job.Minutes(refusal.Longest))
}

// someRunLimit asks for the queue's run limit, or else for an hour.
func someRunLimit(j *engine.Prepared, _ job.Finding) Edit {
	limit := j.InQueue.RunLimit
	if limit < clock.Minute {
		limit = clock.Hour
	}
	return setting(GiveRunLimit, "-W", job.Minutes(limit))
}

// plainArray numbers an array from 1, up to the refusal's limit if it has one.
func plainArray(j *engine.Prepared, refusal job.Finding) Edit {
	size := cmp.Or(refusal.Limit, j.Array.Size())
	return Edit{Kind: RenumberArray, Count: size}.setting("-J", j.Name+"[1-"+strconv.Itoa(size)+"]")
}

// withinOwnLimit asks for as many tasks as one user may hold.
func withinOwnLimit(j *engine.Prepared, refusal job.Finding) Edit {
	t := j.Valid()[0].Terms[0]
	return askFor(max(1, place.Allowed(1, refusal.Most.Whole()/t.Cores, t.Layout, true).Max()))
}

// listedSize asks for the nearest count that JOB_SIZE_LIST has.
func listedSize(_ *engine.Prepared, refusal job.Finding) Edit { return askFor(refusal.Limit) }

func largestMemoryLimit(_ *engine.Prepared, refusal job.Finding) Edit {
	return setting(LowerMemoryLimit, "-M", refusal.Most.Literal())
}

// reservable reserves the nearest amount that RESRSV_LIMIT allows.
func reservable(_ *engine.Prepared, refusal job.Finding) Edit {
	allowed := min(max(refusal.Asked, refusal.Least), refusal.Most)
	literal := strconv.Itoa(allowed.Whole())
	if cluster.IsSize(refusal.Name) {
		literal = allowed.Literal()
	}
	number, _ := resreq.ParseNumber(literal)
	edit := Edit{Kind: ReserveAllowed, Resource: refusal.Name, Amount: allowed, Asked: refusal.Asked}
	return edit.onSections(func(s *resreq.Sections) {
		if s.Usage == nil {
			return
		}
		branch := slices.Clone(s.Usage.Branches[0])
		if i := resreq.Find(branch, refusal.Name); i >= 0 {
			branch[i].Phases = []resreq.Number{number}
		}
		s.Usage = &resreq.Usage{Branches: append([][]resreq.Item{branch}, s.Usage.Branches[1:]...)}
	})
}

// plainNumbers writes every size in the site's unit, and drops a span that OpenLava lacks.
func plainNumbers(j *engine.Prepared, _ job.Finding) Edit {
	unit := j.Settings.Unit
	plain := func(n resreq.Number) resreq.Number {
		if n.HasUnit() {
			return resreq.Number{Value: math.Ceil(float64(n.In(unit) / unit))}
		}
		return n
	}
	edit := onSections(PlainNumbers, func(s *resreq.Sections) {
		s.Usage = s.Usage.WithNumbers(plain)
		s.Select = s.Select.WithNumbers(plain)
		if span := s.Span; span != nil && (span.Block > 0 || span.Stripe || span.MaxHosts < 0 || span.MaxHosts > 1) {
			s.Span = nil
		}
	})
	if number, _ := resreq.ParseNumber(j.Written.MemoryLimit); number.HasUnit() {
		edit.changes = []job.Change{{Option: "-M", Value: strconv.Itoa(int(plain(number).Value))}}
	}
	return edit
}
