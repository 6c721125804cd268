package resreq

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// MaxItems is the most entries in one branch of rusage. Each costs a pass over the hosts.
const MaxItems = 256

// gpuQualifiers are the entries of rusage whose value is a word.
var gpuQualifiers = []string{
	"gmodel", "gvendor", "nvlink", "glink", "mode", "mps", "j_exclusive", "mig", "gtile", "aff",
}

func (p *parser) usageBody(origin Origin) *Usage {
	usage := &Usage{Origin: origin, Branches: [][]Item{nil}}
	p.options(func(separator string) {
		if separator == "||" {
			if p.tooMany(len(usage.Branches), "alternatives") {
				p.skipRest()
				return
			}
			usage.Branches = append(usage.Branches, nil)
		}
		item := p.item()
		if p.lost {
			return
		}
		item.NewGroup = separator == ","
		branch := &usage.Branches[len(usage.Branches)-1]
		switch {
		case len(*branch) >= MaxItems:
			p.tooManyItems(item.At)
			p.skipRest()
		case item.repeats(*branch):
			p.reservedTwice(item)
		default:
			*branch = append(*branch, item)
		}
	}, "||")
	return usage
}

// repeats reports whether the item reserves what an earlier one does.
func (i Item) repeats(earlier []Item) bool { return !i.Qualifies() && Find(earlier, i.Name) >= 0 }

func (p *parser) reservedTwice(item Item) {
	p.report.Reject(item.At, remarks.Repeated, "%s is reserved twice. Keep one amount.", phrase.Quote(item.Name))
}

func (p *parser) tooManyItems(at source.Range) {
	p.report.Invalid(at, remarks.Limit, "rusage[…] has more than the limit of %d entries.", MaxItems)
}

// item reads mem=4G/task, mem=(50 10) or gmodel=V100.
func (p *parser) item() Item {
	start := p.tok.start
	item := Item{Name: p.resourceName()}
	if p.lost || !p.equals(item.Name) {
		return item
	}
	switch {
	case !slices.Contains(gpuQualifiers, item.Name):
		item.Phases = p.phases(item.Name)
	case p.acceptBang():
		item.Word = "!"
	default:
		item.Word = p.word("a value for " + item.Name)
		item.Word += p.restOfQualifier(item.Name)
	}
	if !p.lost && p.accept("/") {
		item.Per = p.keyword("option", "a way to charge a resource", []string{"task", "host", "job"})
	}
	item.At = p.since(start)
	if !p.lost {
		p.checkItem(item)
	}
	return item
}

// restOfQualifier takes the #16G of gmodel=T4#16G, and the /2 of mig=3/2.
func (p *parser) restOfQualifier(name string) string {
	sign := map[string]string{"gmodel": "#", "mig": "/"}[name]
	if p.lost || sign == "" || p.peek(p.tok).kind != tokenNumber || !p.accept(sign) {
		return ""
	}
	return sign + p.take("string").text
}

// phases reads one amount, or several in parentheses.
func (p *parser) phases(name string) []Number {
	several := p.accept("(")
	phases := []Number{p.phase(name)}
	if !several {
		return phases
	}
	for !p.lost && p.tok.kind == tokenNumber {
		phases = append(phases, p.phase(name))
	}
	p.closing(")")
	return phases
}

// phase reads a size, or for a duration a time such as 2h.
func (p *parser) phase(name string) Number {
	number, ok := ParseNumber(p.tok.text)
	number.Suffix = strings.ToLower(number.Suffix)
	isTime := ok && slices.Contains([]string{"h", "m", "s"}, number.Suffix)
	if name == "duration" && isTime {
		p.take("number")
		return number
	}
	return p.size()
}

func (p *parser) checkItem(item Item) {
	name := cluster.Canonical(item.Name)
	installed := strings.HasPrefix(item.Name, "max") && cluster.IsNumber(name)
	switch {
	case name == "slots":
		p.report.Reject(item.At, remarks.NotReservable, "Slots cannot be reserved in rusage[…]: ask for tasks with -n.")
	case installed || cluster.IsStatic(name) || cluster.IsText(name):
		p.report.Reject(item.At, remarks.NotReservable,
			"%s is not used up by jobs, so it cannot be reserved. Test it in select[…].", phrase.Quote(item.Name))
	}
	if !item.Qualifies() && rises(item.Phases) {
		p.report.Reject(item.At, remarks.RisingPhases,
			"The phases of a reservation may stay level or fall, but not rise.")
	}
}

// rises does not compare the phases of (4 1G): a bare number's unit is a setting.
func rises(phases []Number) bool {
	for i := 1; i < len(phases); i++ {
		before := phases[i-1]
		after := phases[i]
		alike := (before.Suffix == "") == (after.Suffix == "")
		if alike && after.In(amount.One) > before.In(amount.One) {
			return true
		}
	}
	return false
}
