package bridge

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// A triage may have 200,000 rows. It stays here, and the page gets only what it draws.

const (
	rowsOnPage  = 25
	groupsShown = 90
	namesShown  = 2000
	queuesShown = 6
)

type lastTriage struct {
	result.Triage
	job string
}

type triaged struct {
	// Triage lacks its jobs, its groups and its closures.
	Triage result.Triage `json:"triage"`
	Jobs   int           `json:"jobs"`
	// Causes are the largest groups of each standing, and Unlisted counts the others.
	Causes   []cause        `json:"causes"`
	Unlisted int            `json:"unlisted"`
	Users    []string       `json:"users"`
	Queues   []string       `json:"queues"`
	Codes    []causeKind    `json:"codes"`
	First    rowPage        `json:"first"`
	Closures []shownClosure `json:"closures"`
	// Doubts are for the engineer who sends the replies.
	Doubts []string `json:"doubts,omitempty"`
	// SlowToTime is set where triageTimes may take long.
	SlowToTime bool `json:"slow_to_time,omitempty"`
}

// cause is a group of a triage, without its lists.
type cause struct {
	Group    int             `json:"group"`
	Standing result.Standing `json:"standing"`
	Text     string          `json:"text"`
	Jobs     int             `json:"jobs"`
	Size     string          `json:"size"`
	// Queues has the fullest of its queues, if it has several, and OtherQueues counts the rest.
	Queues      []queueCount `json:"queues,omitempty"`
	OtherQueues int          `json:"other_queues,omitempty"`
}

type queueCount struct {
	Name string `json:"name"`
	Jobs int    `json:"jobs"`
}

func causeOf(t result.Triage, group int) cause {
	g := t.Groups[group]
	c := cause{Group: group, Standing: g.Standing, Text: g.Text, Jobs: len(g.Jobs), Size: report.GroupSize(g)}
	counts := map[string]int{}
	for i := range t.Jobs {
		if j := &t.Jobs[i]; j.Group == group && j.Queue != "" {
			counts[j.Queue]++
		}
	}
	if len(counts) < 2 {
		return c
	}
	queues := cluster.SortedKeys(counts)
	slices.SortStableFunc(queues, func(a, b string) int { return counts[b] - counts[a] })
	for _, name := range queues[:min(len(queues), queuesShown)] {
		c.Queues = append(c.Queues, queueCount{name, counts[name]})
	}
	c.OtherQueues = len(queues) - len(c.Queues)
	return c
}

func (s *session) triage(a jobArguments) (triaged, error) {
	t, err := s.about(a.Job).TriageContext(context.Background(), a.Job, s.progress)
	if err != nil {
		return triaged{}, err
	}
	return s.keep(t, a.Job), nil
}

func (s *session) triageTimes(a jobArguments) (triaged, error) {
	t, err := s.about(a.Job).TriageWhen(context.Background(), a.Job, s.progress)
	if err != nil {
		return triaged{}, err
	}
	return s.keep(t, a.Job), nil
}

// keep makes a triage the last one, and gives what the page draws of it at first.
func (s *session) keep(t result.Triage, jobText string) triaged {
	s.triaged = &lastTriage{t, jobText}
	answer := triaged{Triage: t, Jobs: len(t.Jobs), Causes: []cause{}, First: s.triaged.page(rowQuery{})}
	answer.Triage.Jobs, answer.Triage.Groups = []result.TriageJob{}, []result.TriageGroup{}
	answer.Triage.Maintenance, answer.Closures = nil, closuresOf(t)
	answer.Doubts = report.RepliesDoubtList(t)
	answer.SlowToTime = s.isSlowToTime(jobText)
	shown := map[result.Standing]int{}
	for i, g := range t.Groups {
		if shown[g.Standing]++; shown[g.Standing] <= groupsShown/len(t.Totals) {
			answer.Causes = append(answer.Causes, causeOf(t, i))
		}
	}
	answer.Unlisted = len(t.Groups) - len(answer.Causes)
	answer.Users = distinct(t.Jobs, func(j *result.TriageJob) string { return j.User })
	answer.Queues = distinct(t.Jobs, func(j *result.TriageJob) string { return j.Queue })
	answer.Codes = causeKinds(t.Jobs)
	return answer
}

func distinct(jobs []result.TriageJob, of func(*result.TriageJob) string) []string {
	values := map[string]bool{}
	for i := range jobs {
		values[of(&jobs[i])] = true
	}
	delete(values, "")
	return orEmpty(cluster.SortedKeys(values)[:min(len(values), namesShown)])
}

func codeOf(j *result.TriageJob) string {
	if j.Reason == nil {
		return ""
	}
	return j.Reason.Code
}

// causeKind is a reason's code, with the words for it in a menu.
type causeKind struct {
	Code string `json:"code"`
	Text string `json:"text"`
}

func causeKinds(jobs []result.TriageJob) []causeKind {
	// An error's code has no meaning of its own to show, so the first job's error stands for it.
	texts, varies := map[string]string{}, map[string]bool{}
	for i := range jobs {
		if reason := jobs[i].Reason; reason != nil {
			texts[reason.Code] = cmp.Or(texts[reason.Code], reason.Text)
			varies[reason.Code] = varies[reason.Code] || texts[reason.Code] != reason.Text
		}
	}
	kinds := []causeKind{}
	for _, known := range explain.Causes {
		if code := string(known.Code); texts[code] != "" {
			kinds = append(kinds, causeKind{code, strings.TrimSuffix(known.Meaning, ".")})
			delete(texts, code)
		}
	}
	for _, code := range cluster.SortedKeys(texts) {
		kinds = append(kinds, causeKind{code, texts[code] + phrase.If(varies[code], ", and the like", "")})
	}
	return kinds
}

// rowQuery picks rows. A filter that is empty lets all through.
type rowQuery struct {
	User     string `json:"user,omitempty"`
	Queue    string `json:"queue,omitempty"`
	Code     string `json:"code,omitempty"`
	Standing string `json:"standing,omitempty"`
	Group    *int   `json:"group,omitempty"`
	// Changed keeps the jobs whose standing or start the changes have moved.
	Changed bool `json:"changed,omitempty"`
	// Sort is "id", "user", "queue", "tasks", "start" or "cause". Without one, rows go by their groups.
	Sort     string `json:"sort,omitempty"`
	Reversed bool   `json:"reversed,omitempty"`
	Page     int    `json:"page,omitempty"`
}

type rowPage struct {
	Rows []result.TriageJob `json:"rows"`
	// Matching counts the rows on all pages. Page counts from 0.
	Matching int `json:"matching"`
	Page     int `json:"page"`
	Pages    int `json:"pages"`
}

var errNoTriage = errors.New("there is no triage yet")

func (s *session) triageRows(q rowQuery) (rowPage, error) {
	if s.triaged == nil {
		return rowPage{}, errNoTriage
	}
	return s.triaged.page(q), nil
}

// matching lists the rows of all pages, in their order.
func (t *lastTriage) matching(q rowQuery) (rows []*result.TriageJob) {
	for i := range t.Jobs {
		if q.admits(&t.Jobs[i]) {
			rows = append(rows, &t.Jobs[i])
		}
	}
	slices.SortStableFunc(rows, q.compare)
	if q.Reversed {
		slices.Reverse(rows)
	}
	return rows
}

func (t *lastTriage) page(q rowQuery) rowPage {
	matching := t.matching(q)
	p := rowPage{Matching: len(matching), Pages: max(1, (len(matching)+rowsOnPage-1)/rowsOnPage)}
	p.Page = min(max(0, q.Page), p.Pages-1)
	p.Rows = copies(matching[p.Page*rowsOnPage : min(len(matching), (p.Page+1)*rowsOnPage)])
	return p
}

func copies(rows []*result.TriageJob) []result.TriageJob {
	jobs := make([]result.TriageJob, len(rows))
	for i, j := range rows {
		jobs[i] = *j
	}
	return jobs
}

func (q rowQuery) admits(j *result.TriageJob) bool {
	is := func(wanted, value string) bool { return wanted == "" || wanted == value }
	moved := j.Before != nil && (j.Before.Standing != j.Standing || !sameTime(j.BeforeStart, j.Start))
	return is(q.User, j.User) && is(q.Queue, j.Queue) && is(q.Code, codeOf(j)) && is(q.Standing, string(j.Standing)) &&
		(q.Group == nil || *q.Group == j.Group) && (!q.Changed || moved)
}

func sameTime(a, b *int64) bool { return a == b || (a != nil && b != nil && *a == *b) }

func (q rowQuery) compare(a, b *result.TriageJob) int {
	// A shorter number is a smaller one.
	byDigits := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	switch q.Sort {
	case "id":
		return cmp.Or(byDigits(job.ArrayID(a.ID), job.ArrayID(b.ID)), byDigits(a.ID, b.ID))
	case "user":
		return cmp.Compare(a.User, b.User)
	case "queue":
		return cmp.Compare(a.Queue, b.Queue)
	case "tasks":
		return a.Min - b.Min
	case "start":
		return cmp.Compare(startOf(a), startOf(b))
	case "cause":
		return cmp.Compare(codeOf(a), codeOf(b))
	}
	return a.Group - b.Group
}

// startOf puts a job without a time after all others.
func startOf(j *result.TriageJob) int64 {
	if start := cmp.Or(j.Start, j.LikelyStart); start != nil {
		return *start
	}
	return math.MaxInt64
}
