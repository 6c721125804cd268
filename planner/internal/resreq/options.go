package resreq

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

func (p *parser) orderBody(origin Origin) *Order {
	order := &Order{Origin: origin}
	p.options(func(string) {
		start := p.tok.start
		perJob := p.accept("!")
		key := OrderKey{Reversed: p.accept("-")}
		order.PerJob = p.accept("!") || perJob || order.PerJob
		if key.Name = p.resourceName(); !p.lost {
			key.At = p.since(start)
			order.Keys = append(order.Keys, key)
		}
	})
	return order
}

func (p *parser) sameBody(origin Origin) *Same {
	same := &Same{Origin: origin}
	p.options(func(string) {
		if name := p.resourceName(); !p.lost {
			same.Names = append(same.Names, name)
		}
	})
	return same
}

func (p *parser) unitsBody(origin Origin) *Units {
	units := &Units{Origin: origin}
	seen := map[string]bool{}
	p.options(func(string) {
		name, nameToken := p.keyword("option", "an option of cu", []string{"type", "maxcus", "pref", "usablecuslots", "balance", "excl"})
		switch {
		case name == "":
			return
		case name == "balance":
			units.Balance = true
		case name == "excl":
			units.Exclusive = true
		case !p.equals(name):
		case name == "type":
			units.Type = strings.ToLower(p.word("the name of a column, such as rack"))
		case name == "pref":
			units.Prefer, _ = p.keyword("option", "a value of pref", []string{"config", "maxavail", "minavail", "bestfit"})
		case name == "maxcus":
			units.Max = p.count(name)
		default:
			units.UsableSlots = p.count(name)
		}
		p.once(seen, name, p.since(nameToken.start))
	})
	if units.Balance && units.Prefer == "bestfit" {
		p.report.Reject(origin.At, "conflict", "The options pref=bestfit and balance cannot be used together in cu[…].")
	}
	return units
}

var affinityOptions = []string{"core", "thread", "cpu", "socket", "numa", "mcm", "cpubind", "membind", "distribute"}

func (p *parser) affinityBody(origin Origin) *Affinity {
	affinity := &Affinity{Origin: origin}
	var options []string
	seen := map[string]bool{}
	p.options(func(string) {
		name, nameToken := p.keyword("option", "an option of affinity", affinityOptions)
		switch name {
		case "":
			return
		case "cpubind", "membind", "distribute":
			if affinity.More = true; p.equals(name) {
				options = append(options, name+"="+strings.ToLower(p.resourceName()+p.parenthesised()))
			}
		default:
			options = append(options, p.processorUnits(affinity, name))
			name = "a processor unit"
		}
		p.once(seen, name, p.since(nameToken.start))
	})
	affinity.Text = strings.Join(options, ":")
	return affinity
}

// processorUnits reads the (n,…)*count after a unit such as core.
func (p *parser) processorUnits(affinity *Affinity, unit string) string {
	if !p.accept("(") {
		p.expected("a count in parentheses, as in " + unit + "(2)")
		return ""
	}
	count := p.count(unit)
	qualifiers := ""
	if p.tok.text == "," {
		qualifiers = p.balanced()
	}
	p.closeParenthesis()
	text := unit + "(" + strconv.Itoa(count) + qualifiers + ")"
	if !p.lost && p.accept("*") {
		times := p.count(unit)
		text, count = text+"*"+strconv.Itoa(times), min(count*times, amount.MaxTasks)
	}
	if unit == "core" {
		affinity.Cores = count
	}
	affinity.More = affinity.More || unit != "core" || qualifiers != ""
	return text
}

func (p *parser) parenthesised() string {
	if p.lost || !p.accept("(") {
		return ""
	}
	inside := p.balanced()
	p.closeParenthesis()
	return "(" + inside + ")"
}

// balanced takes the tokens up to the ) that closes the current parenthesis.
// They describe binding, which is shown but not evaluated.
func (p *parser) balanced() string {
	var text strings.Builder
	afterWord := false
	for depth := 0; !p.atEnd() && (depth > 0 || p.tok.text != ")"); {
		isWord := p.tok.kind == tokenName || p.tok.kind == tokenNumber
		switch {
		case isWord && !afterWord:
		case p.tok.text == "(":
			depth++
		case p.tok.text == ")":
			depth--
		case p.tok.text != "," && p.tok.text != "=":
			p.expected("a qualifier such as same=socket")
			return ""
		}
		afterWord = isWord
		text.WriteString(strings.ToLower(p.take("option").text))
	}
	return text.String()
}
