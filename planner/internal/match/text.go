package match

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// TextComparison takes e apart if it compares a string resource with a value,
// as in type==X86_64. c may be nil.
func TextComparison(e *resreq.Expr, c *cluster.Cluster) (name, text string, ok bool) {
	if !e.Is("==") || len(e.Ops) != 1 {
		return "", "", false
	}
	isText := func(side *resreq.Expr) bool {
		name := strings.ToLower(side.Text)
		return side.Kind == resreq.KindName && (cluster.IsText(name) || (c != nil && c.Attributes[name] != nil))
	}
	left, right := e.Operands[0], e.Operands[1]
	if isText(right) && !isText(left) {
		left, right = right, left
	}
	isWord := right.Kind == resreq.KindString || (right.Kind == resreq.KindName && IsBoolean(right.Text, c))
	switch {
	case isText(left) && right.Kind == resreq.KindNumber:
		return strings.ToLower(left.Text), right.Number.String(), true
	case isText(left) && right.Text != "", left.Kind == resreq.KindName && IsBoolean(left.Text, c) && isWord:
		return strings.ToLower(left.Text), right.Text, true
	}
	return "", "", false
}

func (k *compiler) textEquals(name, text string) value {
	if name == "type" && text == "local" && k.settings.LocalType != "" {
		text = k.settings.LocalType
	}
	attribute := k.cluster.Attributes[name]
	switch {
	case name == "hname":
		named, found := k.cluster.Find(text)
		return func(host int) interval { return truth(found && host == named, false) }
	case (name == "type" || name == "model") && (text == "any" || text == "local"):
		return constant(yes)
	case attribute == nil:
		return k.missing(name)
	}
	number, numeric := k.parsed(text)
	return k.byValue(name, func(has string) interval {
		if len(has) == attribute.CutAt && len(text) > len(has) && strings.HasPrefix(text, has) {
			return maybe
		}
		other, alsoNumeric := k.parsed(has)
		return truth(has == text || (numeric && alsoNumeric && number == other), false)
	})
}

// byValue works a test out once for each distinct value of an attribute.
func (k *compiler) byValue(name string, test func(string) interval) value {
	return k.byValueOf(k.cluster.Attributes[name], k.gaps.flag(name), test)
}

func (k *compiler) byValueOf(attribute *cluster.Attribute, gap *bool, test func(string) interval) value {
	answers := make([]interval, len(attribute.Values))
	for code, text := range attribute.Values {
		answers[code] = anything
		if code != 0 {
			answers[code] = test(text)
		}
	}
	return func(host int) interval {
		answer := answers[attribute.Codes[host]]
		*gap = *gap || answer.low != answer.high
		return answer
	}
}

// listed reports whether some host has a Boolean of that name.
func (k *compiler) listed(name string) bool {
	attribute := k.cluster.Attributes[cluster.Booleans]
	listsIt := func(list string) bool { return cluster.ListsBoolean(list, name) }
	return attribute != nil && slices.ContainsFunc(attribute.Values, listsIt)
}

// boolean reads a name from a column of its own, or from the lists of Booleans.
func (k *compiler) boolean(written string) value {
	name := strings.ToLower(written)
	if k.cluster.Attributes[name] != nil {
		return k.byValue(name, func(text string) interval {
			return truth(!slices.Contains([]string{"no", "n", "false", "0", "none"}, strings.ToLower(text)), false)
		})
	}
	if name == "server" {
		// A host that is none is unavailable.
		return constant(yes)
	}
	lists := k.cluster.Attributes[cluster.Booleans]
	if lists == nil {
		return k.missing(name)
	}
	return k.byValueOf(lists, k.gaps.flag(name), func(list string) interval {
		return truth(cluster.ListsBoolean(list, name), false)
	})
}

// Mention is a resource that a select names.
type Mention struct {
	// Name is canonical. Value is what a string resource is compared with.
	Name, Value string
	Boolean     bool
	Expr        *resreq.Expr
}

// Mentions lists the resources that clauses name, in the order written. c may be nil.
func Mentions(clauses []*resreq.Expr, c *cluster.Cluster) []Mention {
	var found []Mention
	var visit func(e *resreq.Expr, alone bool)
	visit = func(e *resreq.Expr, alone bool) {
		name, text, isText := TextComparison(e, c)
		switch {
		case isText:
			found = append(found, Mention{Name: name, Value: text, Expr: e})
		case e.Kind == resreq.KindName && alone && IsBoolean(e.Text, c):
			found = append(found, Mention{Name: strings.ToLower(e.Text), Boolean: true, Expr: e})
		case e.Kind == resreq.KindName || e.Kind == resreq.KindDefined:
			found = append(found, Mention{Name: cluster.Canonical(e.Text), Expr: e})
		default:
			wantsTruth := e.Is("&&") || e.Is("||") || (e.Kind == resreq.KindUnary && (alone || e.Ops[0] == "!"))
			for _, operand := range e.Operands {
				visit(operand, wantsTruth)
			}
		}
	}
	for _, clause := range clauses {
		visit(clause, true)
	}
	return found
}

// Has reports whether the table says anything about a resource.
func Has(c *cluster.Cluster, name string) bool {
	if installed, ok := strings.CutPrefix(name, "max"); ok && c.Resources[installed] != nil {
		return c.Resources[installed].Total != nil
	}
	k := compiler{cluster: c}
	return name == "hname" || name == "server" || c.Resources[name] != nil ||
		c.Attributes[name] != nil || c.HasPool(name) || k.listed(name)
}
