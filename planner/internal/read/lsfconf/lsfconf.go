// Package lsfconf reads LSF's configuration files, which are made of sections from Begin to End.
package lsfconf

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Sections is a run of sections. One holds KEY = value lines, or a table with an entry in each row:
//
//	Begin Limit          Begin Limit
//	NAME = cap1          NAME  USERS      SLOTS
//	PER_USER = all       cap2  (ana eve)  8
//	SLOTS = 64           End Limit
//	End Limit
var Sections = &paste.Format{
	Name:       "configuration",
	Command:    "blimits -c",
	Shows:      "the limits of lsb.resources",
	Programs:   []string{"bresources"},
	Flags:      []string{"-c"},
	Gives:      "lsb.queues, lsb.resources, lsb.users, lsb.hosts, lsb.applications and lsb.params, as they are.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"begin", "#if", "#include"},
	Detect:     detectSections,
	Read:       readSections,
}

// ReservationUsage is the section that bresources -s prints. It is a format of its own only so that a failure names it.
var ReservationUsage = &paste.Format{
	Name:    "bresources -s",
	Command: "bresources -s",
	Flags:   []string{"-s"},
	Shows:   "how each resource is reserved",
	Read:    readSections,
}

// kinds says how each kind of section is read, by its name in lower case.
var kinds = map[string]func(r *paste.Reader, e entry){
	"limit": addLimit, "queue": addQueue, "application": addApplication, "user": addUser, "usergroup": addUserGroup,
	"host": addHostRule, "hostgroup": addHostGroup, "computeunit": addUnit, "parameters": addParameters,
	"hostpartition": addPartition,
}

// otherKinds are sections of LSF's whose rules are not applied. Those marked true bear on a start.
var otherKinds = map[string]bool{
	"guaranteedresourcepool": true, "serviceclass": true, "hostpartition": true, "resourcereservation": true,
	"reservationusage": true,
	"hostexport":       false, "sharedresourceexport": false, "powerpolicy": false, "pluginmodule": false,
	"resource": false, "resourcemap": false, "clusteradmins": false, "cluster": false, "hosttype": false,
	"hostmodel": false, "usermap": false,
}

// entry is one thing that a section defines.
type entry struct {
	fields []field
	at     source.Range
	// timed is set when some of it stands inside #if time(…).
	timed bool
}

type field struct {
	key   string
	value source.Text
	timed bool
}

func startsSections(line scan.Line) bool {
	return sectionKind(line.Text) != "" || opensTimed(line.Text) || isInclude(line.Text)
}

// detectSections claims all from a Begin to its End, and the comments between sections.
func detectSections(c *paste.Cutter, first scan.Line) paste.Claims {
	if !startsSections(first) {
		return nil
	}
	isOpen := false
	return func(line scan.Line) paste.Claim {
		word := line.FirstWord()
		switch {
		case startsSections(line):
			isOpen = isOpen || sectionKind(line.Text) != ""
			return paste.Own
		case isOpen && c.IsPrompt(line) && !strings.Contains(line.Text, "=") && !strings.HasPrefix(word, "#"):
			return paste.Next
		case isOpen && !strings.HasPrefix(word, "#"):
			isOpen = !strings.EqualFold(word, "End")
			return paste.Own
		case word == "" || strings.HasPrefix(word, "#"):
			return paste.Possible
		}
		return paste.Next
	}
}

// sectionKind is the Limit of "Begin Limit", or "".
func sectionKind(text string) string {
	text, _, _ = strings.Cut(text[:min(len(text), 200)], "#")
	words := strings.Fields(text)
	if len(words) != 2 || !strings.EqualFold(words[0], "Begin") {
		return ""
	}
	name := strings.ToLower(words[1])
	if _, isOther := otherKinds[name]; kinds[name] == nil && !isOther {
		return ""
	}
	return words[1]
}

func directive(text string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(text[:min(len(text), 40)]), " ", ""))
}

func opensTimed(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "#if") && strings.Contains(directive(text), "time(")
}

func isInclude(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "#INCLUDE") }

// reader walks the lines that are no comments.
type reader struct {
	*paste.Reader
	// timed counts the #if that are open.
	timed int
}

func readSections(r *paste.Reader, first scan.Line) {
	c := &reader{Reader: r}
	counts := map[string]int{}
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		if kind := sectionKind(line.Text); kind != "" {
			counts[kind]++
			c.section(kind, line)
		} else {
			c.isComment(line)
		}
	}
	r.IsFile()
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, phrase.Count(counts[kind], kind+" section"))
	}
	r.Describe(true, "configuration, with "+cmp.Or(phrase.List(parts, "and"), "no section"))
}

// isComment also takes an empty line, and the directives, which only look like comments.
func (c *reader) isComment(line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	switch {
	case opensTimed(text):
		c.timed++
		c.KeepAs(line, "#"+withoutComment(text[1:]))
	case c.timed > 0 && (strings.HasPrefix(text, "#elif") || strings.HasPrefix(text, "#else")):
		c.KeepAs(line, "#"+withoutComment(text[1:]))
	case strings.HasPrefix(text, "#endif"):
		c.KeepAs(line, "#endif")
		c.timed = max(0, c.timed-1)
	case isInclude(text):
		c.KeepAs(line, "#INCLUDE")
		c.Report.Warn(c.Whole(line), remarks.Include,
			"The file of this #INCLUDE is not read. Paste it too, in place of this line.")
		c.Site.NotChecked = append(c.Site.NotChecked, "#INCLUDE")
	}
	return text == "" || text[0] == '#'
}

// statement is a line without its comment, joined to those that a final \ continues it on.
func (c *reader) statement(line scan.Line) source.Text {
	var joined source.Builder
	for {
		text := c.TextOf(scan.Trim(withoutComment(line.Text), line.Start))
		if !strings.HasSuffix(text.Value, `\`) || c.Done() {
			joined.Add(text)
			return joined.Text()
		}
		joined.Add(text.Slice(0, len(text.Value)-1))
		joined.Put(" ", text.Whole().After())
		line = c.Next()
	}
}

func withoutComment(text string) string {
	quoted := false
	for i := range len(text) {
		quoted = quoted != (text[i] == '"')
		if text[i] == '#' && !quoted {
			return text[:i]
		}
	}
	return text
}

// section reads up to End.
func (c *reader) section(kind string, begin scan.Line) {
	whole := entry{at: c.Whole(begin), timed: c.timed > 0}
	var header []source.Text
	var rows []entry
	c.KeepAs(begin, "Begin "+kind)
	for !c.Done() {
		line := c.Next()
		if sectionKind(line.Text) != "" {
			c.Back(line)
			break
		}
		if c.isComment(line) {
			continue
		}
		text := c.statement(line)
		key, _, isPair := strings.Cut(text.Value, "=")
		if needed := c.neededOf(kind, text.Value); needed != "" && !strings.EqualFold(line.FirstWord(), "End") {
			c.KeepAs(line, needed)
		}
		switch {
		case strings.EqualFold(line.FirstWord(), "End"):
			if words := strings.Fields(text.Value); len(words) != 2 || !strings.EqualFold(words[1], kind) {
				c.Report.Invalid(text.Whole(), remarks.Section, "This should be End %s.", kind)
			}
			c.KeepAs(line, "End "+kind)
			if header == nil {
				c.define(kind, []entry{whole})
			} else {
				c.define(kind, rows)
			}
			return
		case header != nil:
			rows = append(rows, c.row(header, text))
		case isPair:
			value := text.From(len(key) + 1).Trim()
			whole.fields = append(whole.fields, field{strings.TrimSpace(key), value, c.timed > 0})
			whole.timed = whole.timed || c.timed > 0
		case whole.fields == nil:
			header = cells(text)
		default:
			c.Report.Invalid(text.Whole(), remarks.Section,
				"This line of a %s section is not of the form KEY = value.", kind)
		}
	}
	c.Report.Invalid(whole.at, remarks.Section, "This section has no End %s.", kind)
}

// neededOf is what planning needs of a statement, which may be nothing, or only that its key is set.
func (c *reader) neededOf(kind, statement string) string {
	key, value, isPair := strings.Cut(statement, "=")
	key = strings.TrimSpace(key)
	upper := strings.ToUpper(key)
	isRecord := strings.EqualFold(kind, "Queue") || strings.EqualFold(kind, "Application")
	switch {
	case kinds[strings.ToLower(kind)] == nil || upper == "DESCRIPTION":
		return ""
	case !isPair:
		return statement
	case isRecord:
		return neededOfField(field{key: key, value: source.Verbatim(source.Nowhere, 0, value)})
	case !strings.EqualFold(kind, "Parameters") || slices.Contains(policyvalue.ParameterKeys, upper):
		return statement
	case c.timed > 0:
		return key + " = set"
	}
	return ""
}

func (c *reader) define(kind string, entries []entry) {
	name := strings.ToLower(kind)
	if otherKinds[name] {
		c.Site.NotChecked = append(c.Site.NotChecked, "the "+kind+" section")
	}
	for _, e := range entries {
		if add := kinds[name]; add != nil && e.fields != nil {
			add(c.Reader, e)
		}
	}
	// Rows of one name stand for different times.
	isTimed := func(e entry) bool { return e.timed }
	if name != "limit" && name != "queue" && name != "application" && slices.ContainsFunc(entries, isTimed) {
		c.Site.NotChecked = append(c.Site.NotChecked, "#if time(…)")
	}
}

func (c *reader) row(header []source.Text, text source.Text) entry {
	e := entry{at: text.Whole(), timed: c.timed > 0}
	values := cells(text)
	if len(values) != len(header) {
		c.Report.Invalid(e.at, remarks.Section,
			"This row has %s, but the header has %s. Put a list in parentheses, and write - for no value.",
			phrase.Count(len(values), "value"), phrase.Count(len(header), "column"))
		return e
	}
	for i, value := range values {
		e.fields = append(e.fields, field{header[i].Value, value, e.timed})
	}
	return e
}

// cells cuts a row at the blanks outside parentheses, and takes the outermost of those off.
func cells(text source.Text) (list []source.Text) {
	start, depth := 0, 0
	for i := 0; i <= len(text.Value); i++ {
		if i == len(text.Value) || (depth == 0 && text.Value[i] <= ' ') {
			if i > start {
				list = append(list, withoutParentheses(text.Slice(start, i)))
			}
			start = i + 1
			continue
		}
		switch text.Value[i] {
		case '(':
			depth++
		case ')':
			depth = max(0, depth-1)
		}
	}
	return list
}

func withoutParentheses(text source.Text) source.Text {
	if !strings.HasPrefix(text.Value, "(") || !strings.HasSuffix(text.Value, ")") {
		return text
	}
	return text.Slice(1, len(text.Value)-1).Trim()
}

// value is that of the first of some keys that is set, or empty.
func (e entry) value(keys ...string) source.Text {
	for _, f := range e.fields {
		if f.isSet() && slices.Contains(keys, strings.ToUpper(f.key)) {
			return f.value
		}
	}
	return source.Text{}
}

// name is the value of the key that an entry must have. It reports one that lacks it.
func (e entry) name(r *paste.Reader, keys ...string) (name string, found bool) {
	name = e.value(keys...).Value
	if name == "" {
		r.Report.Invalid(e.at, remarks.Section, "This has no %s.", keys[0])
	}
	return name, name != ""
}

// slots reads a limit on slots, and gives nil for none.
func slots(r *paste.Reader, value source.Text) *amount.Amount {
	if _, bare, ok := policyvalue.Amount(value.Value); value.Value != "" && (!ok || !bare) {
		r.Report.Invalid(value.Whole(), remarks.Section, "%s is not a number of slots.", phrase.Quote(value.Value))
	}
	return policyvalue.Limit(value.Value)
}

// isSet is false for the - or () of a cell without a value.
func (f field) isSet() bool {
	return f.value.Value != "" && f.value.Value != "-" && f.value.Value != "()"
}
