package submit

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var (
	// assignment matches RAM=5120 and its kin in sh and csh, as a statement of its own.
	assignment = regexp.MustCompile(`(?:^|[;$%>] )\s*(?:(?:export|local|readonly|declare|let|set) +)?(\w+) ?= ?` +
		`("[^"]*"|'[^']*'|[^\s;]*)\s*(?:;|#|$)|setenv +(\w+) +("[^"]*"|\S+)|\b(?:for|foreach|read) +(\w+)`)
	variable = regexp.MustCompile(`^\$(?:(\w+)|\{(\w+)\})`)
	// hereDocument matches <<END. With quotes around END, the shell fills nothing in.
	hereDocument = regexp.MustCompile(`<<-?\s*(['"\\]?)([A-Za-z_]\w*)`)
)

// fillVariables puts in the variables that the text itself sets to plain values, wherever a shell would.
// That is not in single quotes, and in a #BSUB line only if a here-document holds it.
func fillVariables(text source.Text, report *source.Report) source.Text {
	if !strings.Contains(text.Value, "$") || !strings.ContainsAny(text.Value, "=v") {
		return text
	}
	f := filler{values: map[string]string{}}
	var document, quoted string
	for start := 0; start < len(text.Value); {
		end, next := source.LineEnd(text.Value, start)
		line := text.Slice(start, next)
		plain := strings.TrimSpace(text.Value[start:end])
		start = next
		offset, _ := directive(plain)
		switch {
		case document != "" && plain == document:
			document = ""
			f.out.Add(line)
		case document != "" && quoted == "" && offset >= 0:
			f.fill(line, false)
		case document != "" || strings.HasPrefix(plain, "#"):
			f.out.Add(line)
		default:
			f.statements(line)
			if opened := hereDocument.FindStringSubmatch(plain); opened != nil {
				quoted, document = opened[1], opened[2]
			}
		}
		if len(f.out.Text().Value) > 2*source.MaxJob {
			report.Invalid(line.Whole(), remarks.Limit,
				"With its variables filled in, the job is larger than the limit of 2 MiB.")
			return source.Text{}
		}
	}
	return f.out.Text()
}

type filler struct {
	values map[string]string
	out    source.Builder
}

// statements fills a line in, and takes note of what it sets.
func (f *filler) statements(line source.Text) {
	done := 0
	for _, at := range assignment.FindAllStringSubmatchIndex(strings.TrimRight(line.Value, "\r\n"), -1) {
		f.fill(line.Slice(done, at[1]), true)
		done = at[1]
		group := func(n int) string { return line.Value[max(0, at[2*n]):max(0, at[2*n+1])] }
		f.set(group(1)+group(3)+group(5), group(2)+group(4))
	}
	f.fill(line.From(done), true)
}

// set forgets a variable whose value is not plain, as is one of a loop or one from a command.
func (f *filler) set(name, written string) {
	const longest = 4096
	inner := filler{values: f.values}
	inner.fill(source.Verbatim(source.Job, 0, written), true)
	value := inner.out.Text().Value
	if quoteAround(value) != 0 {
		value = value[1 : len(value)-1]
	}
	delete(f.values, name)
	isLiteral := !strings.ContainsAny(value, "$`\"\\;") && !strings.HasPrefix(written, "(")
	if value != "" && len(value) < longest && isLiteral {
		f.values[name] = value
	}
}

func (f *filler) fill(text source.Text, quotesCount bool) {
	done := 0
	var quote byte
	for i := 0; i < len(text.Value) && len(f.out.Text().Value) <= 2*source.MaxJob; i++ {
		switch c := text.Value[i]; {
		case c == '\\' && quote != '\'':
			i++
		case quotesCount && isOneOf(c, `'"`) && (quote == 0 || quote == c):
			quote ^= c
		case c == '$' && quote != '\'':
			found := variable.FindStringSubmatch(text.Value[i:])
			if found == nil || f.values[found[1]+found[2]] == "" {
				continue
			}
			f.out.Add(text.Slice(done, i))
			done = i + len(found[0])
			f.out.Put(f.values[found[1]+found[2]], text.Range(i, done))
			i = done - 1
		}
	}
	f.out.Add(text.From(done))
}
