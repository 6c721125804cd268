package whatif

import (
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Limits compiles the site's limits, with the changes to them made. users are those of the jobs.
func (s *Changer) Limits(changes []Change, users func() []string, unit amount.Amount) *policy.Limits {
	changes = slices.DeleteFunc(slices.Clone(changes), func(change Change) bool {
		return change.Verb != Limit || s.isOfHostColumn(change)
	})
	if len(changes) > 0 {
		present := s.Policy.Compile(s.Cluster, unit, s.Bounds, &source.Report{})
		for _, change := range changes {
			if limitsNamed(present, change) == nil {
				s.addMissing(change, users())
			}
		}
	}
	limits := s.Policy.Compile(s.Cluster, unit, s.Bounds, s.Report)
	for _, change := range changes {
		if limit := s.oneNamed(limits, change); limit != nil {
			s.set(limit, change, unit)
		}
	}
	return limits
}

// kindOf is the word that tells limits of one name apart.
func kindOf(limit *policy.Limit) string {
	switch {
	case limit.Owner == "":
		return "section"
	case limit.Queues.Names != nil:
		return "queue"
	}
	return "user"
}

// limitsNamed takes [KIND] NAME [RESOURCE]. Without a resource, a limit on slots outranks others of its name.
func limitsNamed(limits *policy.Limits, change Change) (found []*policy.Limit) {
	written := strings.Join(change.Words(), " ")
	for _, limit := range limits.All {
		rest := strings.TrimSuffix(written, " "+limit.Resource)
		if rest == limit.Name || rest == kindOf(limit)+" "+limit.Name {
			found = append(found, limit)
		}
	}
	notOnSlots := func(limit *policy.Limit) bool { return limit.Resource != "slots" }
	if onSlots := slices.DeleteFunc(slices.Clone(found), notOnSlots); len(onSlots) > 0 {
		return onSlots
	}
	return found
}

// addMissing gives a MAX to a queue, a user or a group that has none.
func (s *Changer) addMissing(change Change, users []string) {
	p := s.Policy
	kind, name, _ := strings.Cut(strings.Join(change.Words(), " "), " ")
	if name == "" {
		kind, name = "", kind
	}
	_, isGroup := p.UserGroups[name]
	row := slices.IndexFunc(p.UserLimits, func(row policy.UserLimit) bool {
		return strings.TrimSuffix(row.Name, "/") == name
	})
	if queue := p.Queue(name); queue != nil && (kind == "" || kind == "queue") {
		share := policy.Shares{"slots": {}}
		maps.Copy(share, queue.Share)
		queue.Share = share
	}
	switch {
	case kind != "" && kind != "user":
	case row >= 0:
		p.UserLimits[row].Slots = new(amount.Amount)
	case isGroup || slices.Contains(users, name) || slices.Contains(p.Users(), name):
		p.UserLimits = append(p.UserLimits, policy.UserLimit{Name: name, Slots: new(amount.Amount)})
	}
}

func (s *Changer) oneNamed(limits *policy.Limits, change Change) *policy.Limit {
	at := change.Names[0].Whole().To(change.Names[len(change.Names)-1].Whole())
	written := strings.Join(change.Words(), " ")
	found := limitsNamed(limits, change)
	var names []string
	switch {
	case found == nil:
		for _, limit := range limits.All {
			names = append(names, limit.Name)
		}
		remark := s.Report.Invalid(at, remarks.Change,
			"%s is no limit, queue, user or group that is known.", phrase.Quote(written))
		remark.Suggest(phrase.Nearest(written, append(names, s.Policy.QueueNames()...)))
	case len(found) > 1:
		for _, limit := range found {
			names = append(names, phrase.Quote(kindOf(limit)+" "+limit.Name+" "+limit.Resource))
		}
		s.Report.Invalid(at, remarks.Change, "Several limits have this name. Write %s.",
			phrase.List(phrase.Unique(names), "or"))
	case found[0].OfProject():
		s.Report.Invalid(at, remarks.Change,
			"A project's share bears on those of others, so change it in the policy itself.")
	default:
		return found[0]
	}
	return nil
}

// amountOf reads the amount of a limit. unit is that of a size without one.
func (s *Changer) amountOf(change Change, resource string, unit amount.Amount) (most amount.Amount, ok bool) {
	number, ok := resreq.ParseNumber(change.Last.Value)
	isSize := cluster.IsSize(resource)
	if !ok || (number.Suffix != "" && (!isSize || !number.IsSize())) {
		s.Report.Invalid(change.Last.Whole(), remarks.Change,
			"%s is not an amount of %s.", phrase.Quote(change.Last.Value), cluster.Noun(resource))
		return 0, false
	}
	return number.In(phrase.If(isSize, unit, amount.One)), true
}

func (s *Changer) set(limit *policy.Limit, change Change, unit amount.Amount) {
	most, ok := s.amountOf(change, limit.Resource, unit)
	if !ok {
		return
	}
	limit.Set(most)
	each := ""
	if limit.PerProcessor {
		each = " for each CPU"
	}
	s.say(change, "%s: limited to %s%s",
		phrase.Clip(limit.Name), cluster.Quantity(nil, limit.Resource, limit.Amount), each)
}
