package resreq

import (
	"strconv"
	"strings"
)

// String is the canonical form: sections in a fixed order, keys in lower case,
// and only the parentheses that are needed. Parsing it gives the same request.
func (r Request) String() string {
	if sections, simple := r.AsSimple(); simple && r.Alternatives[0].Delay == 0 {
		return sections.String()
	}
	var parts []string
	for _, alternative := range r.Alternatives {
		text := alternative.String()
		if !alternative.Compound {
			text = braced(text)
		} else if len(r.Alternatives) > 1 || alternative.Delay > 0 {
			text = "{" + text + "}"
		}
		if alternative.Delay > 0 {
			text += "@" + strconv.Itoa(alternative.Delay)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " || ")
}

func (a Alternative) String() string {
	if !a.Compound {
		return a.Terms[0].Sections.String()
	}
	var terms []string
	for _, term := range a.Terms {
		terms = append(terms, term.String())
	}
	if outer := a.Outer.String(); outer != "" {
		return "{" + strings.Join(terms, " + ") + "} " + outer
	}
	return strings.Join(terms, " + ")
}

func (t Term) String() string {
	if t.Count == 0 {
		return braced(t.Sections.String())
	}
	return strconv.Itoa(t.Count) + "*" + braced(t.Sections.String())
}

func braced(text string) string {
	if text == "" {
		text = "-"
	}
	return "{" + text + "}"
}

// Printed is one section in canonical form.
type Printed struct {
	Text string
	Origin
}

// Each prints the sections that are present, in canonical order.
func (s Sections) Each() []Printed {
	var printed []Printed
	add := func(name, body string, origin Origin) {
		if body != "" {
			printed = append(printed, Printed{name + "[" + body + "]", origin})
		}
	}
	if s.Select != nil {
		add("select", s.Select.Body(), s.Select.Origin)
	}
	if s.Order != nil {
		add("order", s.Order.body(), s.Order.Origin)
	}
	if s.Usage != nil {
		add("rusage", s.Usage.body(), s.Usage.Origin)
	}
	if s.Span != nil {
		add("span", s.Span.Body(), s.Span.Origin)
	}
	if s.Same != nil {
		add("same", strings.Join(s.Same.Names, ":"), s.Same.Origin)
	}
	if s.Units != nil {
		add("cu", s.Units.body(), s.Units.Origin)
	}
	if s.Affinity != nil {
		add("affinity", s.Affinity.Text, s.Affinity.Origin)
	}
	return printed
}

func (s Sections) String() string {
	var texts []string
	for _, section := range s.Each() {
		texts = append(texts, section.Text)
	}
	return strings.Join(texts, " ")
}

// Body is what stands between the brackets.
func (s *Select) Body() string {
	if len(s.Clauses) == 1 {
		return s.Clauses[0].String()
	}
	var out strings.Builder
	for i, clause := range s.Clauses {
		if i > 0 {
			out.WriteString(" && ")
		}
		clause.print(&out, precedenceAnd)
	}
	return out.String()
}

func (e *Expr) String() string {
	var out strings.Builder
	e.print(&out, 0)
	return out.String()
}

// print parenthesises e unless it binds tighter than what surrounds it.
func (e *Expr) print(out *strings.Builder, surrounding int) {
	switch e.Kind {
	case KindNumber:
		out.WriteString(e.Number.String())
	case KindName:
		out.WriteString(e.Text)
	case KindString:
		out.WriteString(quoted(e.Text))
	case KindDefined:
		out.WriteString("defined(" + e.Text + ")")
	case KindUnary:
		out.WriteString(e.Ops[0])
		e.Operands[0].print(out, precedenceUnary)
	case KindChain:
		e.printChain(out, surrounding)
	}
}

// printChain sets comparisons tight, and other operators between blanks: mem>4 && ssd.
func (e *Expr) printChain(out *strings.Builder, surrounding int) {
	level := precedence(e.Ops[0])
	gap := " "
	if level == precedenceEquality || level == precedenceOrder {
		gap = ""
	}
	parenthesised := level <= surrounding
	if parenthesised {
		out.WriteByte('(')
	}
	for i, operand := range e.Operands {
		if i > 0 {
			out.WriteString(gap + e.Ops[i-1] + gap)
		}
		operand.print(out, level)
	}
	if parenthesised {
		out.WriteByte(')')
	}
}

func quoted(text string) string {
	if strings.Contains(text, "'") {
		return `"` + text + `"`
	}
	return "'" + text + "'"
}

func quotedUnlessWord(text string) string {
	if text != "" && scanWord(text, 0).text == text {
		return text
	}
	return quoted(text)
}

func (n Number) String() string { return strconv.FormatFloat(n.Value, 'f', -1, 64) + n.Suffix }

func (o *Order) body() string {
	var keys []string
	for _, key := range o.Keys {
		if key.Reversed {
			key.Name = "-" + key.Name
		}
		keys = append(keys, key.Name)
	}
	if o.PerJob {
		return "!" + strings.Join(keys, ":")
	}
	return strings.Join(keys, ":")
}

func (u *Usage) body() string {
	var branches []string
	for _, branch := range u.Branches {
		var out strings.Builder
		for i, item := range branch {
			if i > 0 && item.NewGroup {
				out.WriteByte(',')
			} else if i > 0 {
				out.WriteByte(':')
			}
			out.WriteString(item.String())
		}
		branches = append(branches, out.String())
	}
	return strings.Join(branches, " || ")
}

func (i Item) String() string {
	var phases []string
	for _, phase := range i.Phases {
		phases = append(phases, phase.String())
	}
	value := strings.Join(phases, " ")
	if len(phases) == 0 {
		value = quotedUnlessWord(i.Word)
	} else if len(phases) > 1 {
		value = "(" + value + ")"
	}
	if i.Per != "" {
		value += "/" + i.Per
	}
	return i.Name + "=" + value
}

// optionList collects the options that were given.
type optionList []string

func (l *optionList) add(given bool, text string) {
	if given {
		*l = append(*l, text)
	}
}

// Body is what stands between the brackets. s may be nil.
func (s *Span) Body() string {
	if s == nil {
		return ""
	}
	var ptile, options optionList
	ptile.add(s.Ptile > 0, strconv.Itoa(s.Ptile))
	ptile.add(s.WholeHost, "'!'")
	for _, typed := range s.PtileBy {
		ptile.add(true, typed.Name+":"+strconv.Itoa(typed.Ptile))
	}
	options.add(ptile != nil, "ptile="+strings.Join(ptile, ","))
	options.add(s.Block > 0, "block="+strconv.Itoa(s.Block))
	options.add(s.Stripe && s.StripeCap == 0, "stripe")
	options.add(s.StripeCap > 0, "stripe="+strconv.Itoa(s.StripeCap))
	options.add(s.MaxHosts != 0 && s.MinHosts == 0, "hosts="+strconv.Itoa(s.MaxHosts))
	options.add(s.MinHosts > 0, "hosts="+strconv.Itoa(s.MinHosts)+","+strconv.Itoa(s.MaxHosts))
	options.add(s.Gtile != "", "gtile="+s.Gtile)
	return strings.Join(options, ":")
}

func (u *Units) body() string {
	var options optionList
	options.add(u.Type != "", "type="+quotedUnlessWord(u.Type))
	options.add(u.Max > 0, "maxcus="+strconv.Itoa(u.Max))
	options.add(u.Prefer != "", "pref="+u.Prefer)
	options.add(u.UsableSlots > 0, "usablecuslots="+strconv.Itoa(u.UsableSlots))
	options.add(u.Balance, "balance")
	options.add(u.Exclusive, "excl")
	return strings.Join(options, ":")
}
