package sitetest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// columnLayout is bjobs -o. A width after a field's name is accepted, and has no effect.
type columnLayout struct {
	site      *Generated
	header    bool
	delimiter string
	titles    []string
	fields    []field
}

var delimiterOption = regexp.MustCompile(`delimiter=['"](.)['"]`)

func (s *Generated) columnLayout(args arguments) (columnLayout, error) {
	l := columnLayout{site: s, header: !args.has("-noheader"), delimiter: " "}
	format := args.flags["-o"]
	if match := delimiterOption.FindStringSubmatch(format); match != nil {
		l.delimiter = match[1]
		format = strings.Replace(format, match[0], "", 1)
	}
	for word := range strings.FieldsSeq(format) {
		name, _, _ := strings.Cut(word, ":")
		f, known := fieldNamed(strings.ToLower(name))
		if !known {
			return l, complaint("<%s> in the format string is not a valid field name.", name)
		}
		l.titles = append(l.titles, strings.ToUpper(name))
		l.fields = append(l.fields, f)
	}
	return l, nil
}

// print escapes nothing, so a name may hold the delimiter or a newline.
func (l columnLayout) print(p *page, jobs []*Job) {
	if l.header {
		p.print(strings.Join(l.titles, l.delimiter), "\n")
	}
	cells := make([]string, len(l.fields))
	for _, j := range jobs {
		for i, f := range l.fields {
			cells[i] = cmp.Or(f(l.site, j), "-")
		}
		p.print(strings.Join(cells, l.delimiter), "\n")
	}
}

// printJSON lays the text out itself, to keep LSF's blanks and the order of the fields.
func (l columnLayout) printJSON(p *page, jobs []*Job) {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	p.printf("{\n  \"COMMAND\":\"bjobs\",\n  \"JOBS\":%d,\n  \"RECORDS\":[", len(jobs))
	for i, j := range jobs {
		if i > 0 {
			p.print(",")
		}
		p.print("\n    {")
		for column, f := range l.fields {
			if column > 0 {
				p.print(",")
			}
			quoted.Reset()
			_ = encoder.Encode(f(l.site, j)) // any string can be encoded
			p.print("\n      \"", l.titles[column], "\":", strings.TrimSuffix(quoted.String(), "\n"))
		}
		p.print("\n    }")
	}
	p.print("\n  ]\n}\n")
}
