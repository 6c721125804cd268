package resreq

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// MaxItems is the most entries in one branch of rusage. Each costs a pass over the hosts.
const MaxItems = 256

// gpuQualifiers are the entries of rusage whose value is a word.
var gpuQualifiers = []string{"gmodel", "gvendor", "nvlink", "glink", "mode", "mps", "j_exclusive", "mig", "gtile", "aff"}

func (p *parser) usageBody(origin Origin) *Usage {
	usage := &Usage{origin, [][]Item{nil}}
	p.options(func(separator string) {
		if separator == "||" {
			if p.tooMany(len(usage.Branches), "alternatives") {
				p.seek(len(p.text.Value))
				return
			}
			usage.Branches = append(usage.Branches, nil)
		}
		branch := &usage.Branches[len(usage.Branches)-1]
		item := p.item()
		item.NewGroup = separator == ","
		switch {
		case p.lost:
		case len(*branch) >= MaxItems:
			p.tooManyItems(item.At)
			p.seek(len(p.text.Value))
		case !item.Timing() && Find(*branch, item.Name) >= 0:
			p.report.Reject(item.At, "repeated", "%s is reserved twice. Keep one amount.", phrase.Quote(item.Name))
		default:
			*branch = append(*branch, item)
		}
	}, "||")
	return usage
}

func (p *parser) tooManyItems(at source.Range) {
	p.report.Invalid(at, "limit", "rusage[…] has more than the limit of %d entries.", MaxItems)
}

func (p *parser) item() Item {
	start := p.tok
	item := Item{Name: p.resourceName()}
	if p.lost || !p.equals(item.Name) {
		return item
	}
	switch {
	case slices.Contains(gpuQualifiers, item.Name):
		if item.Word = "!"; !p.bang() {
			item.Word = p.word("a value for " + item.Name)
		}
	case p.accept("("):
		for item.Phases = []Number{p.phase(item)}; !p.lost && p.tok.kind == tokenNumber; {
			item.Phases = append(item.Phases, p.phase(item))
		}
		p.closeParenthesis()
	default:
		item.Phases = []Number{p.phase(item)}
	}
	if !p.lost && p.accept("/") {
		item.Per, _ = p.keyword("option", "a way to charge a resource", []string{"task", "host", "job"})
	}
	item.At = p.since(start.start)
	if !p.lost {
		p.checkItem(item)
	}
	return item
}

func (p *parser) phase(item Item) Number {
	number, ok := ParseNumber(p.tok.text)
	if number.Suffix = strings.ToLower(number.Suffix); ok && item.Name == "duration" && slices.Contains([]string{"h", "m", "s"}, number.Suffix) {
		p.take("number")
		return number
	}
	return p.size()
}

func (p *parser) checkItem(item Item) {
	name := cluster.Canonical(item.Name)
	switch {
	case name == "slots":
		p.report.Reject(item.At, "not-reservable", "Slots cannot be reserved in rusage[…]: ask for tasks with -n.")
	case cluster.IsStatic(name) || cluster.IsText(name) || (strings.HasPrefix(item.Name, "max") && cluster.IsNumber(name)):
		p.report.Reject(item.At, "not-reservable", "%s is not used up by jobs, so it cannot be reserved. Test it in select[…].", phrase.Quote(item.Name))
	}
	for i := 1; i < len(item.Phases) && !item.Timing(); i++ {
		before, after := item.Phases[i-1], item.Phases[i]
		if (before.Suffix == "") == (after.Suffix == "") && after.In(amount.One) > before.In(amount.One) {
			p.report.Reject(item.At, "rising-phases", "The phases of a reservation may stay level or fall, but not rise.")
			return
		}
	}
}
