package resreq

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// orderBody reads keys such as -slots. The ! may stand before or after the minus.
func (p *parser) orderBody(origin Origin) *Order {
	order := &Order{Origin: origin}
	p.options(func(string) {
		start := p.tok.start
		bangBefore := p.accept("!")
		reversed := p.accept("-")
		bangAfter := p.accept("!")
		order.PerJob = order.PerJob || bangBefore || bangAfter
		name := p.resourceName()
		if !p.lost {
			order.Keys = append(order.Keys, OrderKey{Name: name, Reversed: reversed, At: p.since(start)})
		}
	})
	return order
}

func (p *parser) sameBody(origin Origin) *Same {
	same := &Same{Origin: origin}
	p.options(func(string) {
		name := p.resourceName()
		if !p.lost {
			same.Names = append(same.Names, name)
		}
	})
	return same
}

var unitsOptions = []string{"type", "maxcus", "pref", "usablecuslots", "balance", "excl"}

// Preferences lists the values of pref in cu[…].
var Preferences = []string{"config", "maxavail", "minavail", "bestfit"}

func (p *parser) unitsBody(origin Origin) *Units {
	units := &Units{Origin: origin}
	seen := map[string]bool{}
	p.options(func(string) {
		start := p.tok.start
		name := p.keyword("option", "an option of cu", unitsOptions)
		if name != "" {
			p.unitsOption(units, name)
			p.once(seen, name, p.since(start))
		}
	})
	if units.Balance && units.Prefer == "bestfit" {
		p.report.Reject(origin.At, remarks.Conflict,
			"The options pref=bestfit and balance cannot be used together in cu[…].")
	}
	return units
}

func (p *parser) unitsOption(units *Units, name string) {
	takesValue := name != "balance" && name != "excl"
	if takesValue && !p.equals(name) {
		return
	}
	switch name {
	case "balance":
		units.Balance = true
	case "excl":
		units.Exclusive = true
	case "type":
		units.Type = strings.ToLower(p.word("the name of a column, such as rack"))
	case "pref":
		units.Prefer = p.keyword("option", "a value of pref", Preferences)
	case "maxcus":
		units.Max = p.count(name)
	case "usablecuslots":
		units.UsableSlots = p.count(name)
	}
}

var affinityOptions = []string{"core", "thread", "cpu", "socket", "numa", "mcm", "cpubind", "membind", "distribute"}

func (p *parser) affinityBody(origin Origin) *Affinity {
	affinity := &Affinity{Origin: origin}
	var options []string
	seen := map[string]bool{}
	p.options(func(string) {
		start := p.tok.start
		name := p.keyword("option", "an option of affinity", affinityOptions)
		switch name {
		case "":
			return
		case "cpubind", "membind", "distribute":
			affinity.More = true
			if p.equals(name) {
				value := p.resourceName()
				value += p.parenthesised()
				options = append(options, name+"="+value)
			}
		default:
			options = append(options, p.processorUnits(affinity, name))
			name = "a processor unit" // core and thread count as the same option
		}
		p.once(seen, name, p.since(start))
	})
	affinity.Text = strings.Join(options, ":")
	return affinity
}

// processorUnits reads what follows a unit such as core. core(2)*3 is 6 cores, and core alone is 1.
func (p *parser) processorUnits(affinity *Affinity, unit string) string {
	count, qualifiers := 1, ""
	switch {
	case p.accept("("):
		count = p.count(unit)
		if p.tok.text == "," {
			qualifiers = p.balanced()
		}
		p.closing(")")
	case p.tok.kind == tokenNumber || (p.tok.is("=") && p.peek(p.tok).kind == tokenNumber):
		start := p.done
		p.accept("=")
		written := p.tok.text
		count = p.count(unit)
		p.report.Reject(p.since(start), remarks.Syntax,
			"The count of %[1]s goes in parentheses, as in %[1]s(2).", unit).Replace("(" + written + ")")
	case p.tok.is("="):
		p.expected("a count in parentheses, as in " + unit + "(2)")
		return ""
	}
	text := unit + "(" + strconv.Itoa(count) + qualifiers + ")"
	if !p.lost && p.accept("*") {
		times := p.count(unit)
		text += "*" + strconv.Itoa(times)
		count = min(count*times, amount.MaxTasks)
	}
	if unit == "core" {
		affinity.Cores = count
	}
	if unit != "core" || qualifiers != "" {
		affinity.More = true
	}
	return text
}

func (p *parser) parenthesised() string {
	if p.lost || !p.accept("(") {
		return ""
	}
	inside := p.balanced()
	p.closing(")")
	return "(" + inside + ")"
}

// balanced takes the tokens up to the ) that closes the current parenthesis.
// They describe binding, which is shown but not evaluated.
func (p *parser) balanced() string {
	var text strings.Builder
	afterWord := false
	depth := 0
	for !p.atEnd() && (depth > 0 || p.tok.text != ")") {
		isWord := p.tok.kind == tokenName || p.tok.kind == tokenNumber
		allowed := (isWord && !afterWord) || p.tok.is("(", ")", ",", "=")
		if !allowed {
			p.expected("a qualifier such as same=socket")
			return ""
		}
		t := p.take("option")
		switch t.text {
		case "(":
			depth++
		case ")":
			depth--
		}
		afterWord = isWord
		text.WriteString(strings.ToLower(t.text))
	}
	return text.String()
}
