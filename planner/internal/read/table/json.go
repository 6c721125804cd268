package table

import (
	"errors"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// maxJSONDepth bounds the lists within one value.
const maxJSONDepth = 8

// JSON is a table that was written as JSON.
type JSON struct {
	Records
	// About holds the plain values of an object that wraps the records, such as COMMAND and HOSTS in bhosts -json.
	About map[string]string
}

// ReadJSON takes an array of objects, an object that wraps one, or one object a line, from the line first on.
// A fault is an error that ends the lines. The records before it are given all the same.
func ReadJSON(lines *scan.Lines, first scan.Line, maxCells int) *JSON {
	r := &jsonReader{tokens: tokens{text: lines.Text, offset: first.Start}, maxCells: maxCells}
	r.About = map[string]string{}
	r.topValue()
	for r.err == nil && !r.wrapped && r.peek() == '{' {
		r.topValue()
	}
	lines.Offset = r.offset
	at := lines.At(scan.Cell{Start: r.offset})
	switch {
	case r.Cells() > maxCells:
		lines.Report.Invalid(at, remarks.Limit,
			"This JSON has more than the limit of %s values.", phrase.Number(maxCells))
	case r.err != nil:
		lines.Report.Invalid(at, remarks.BadJSON, "This JSON cannot be read: %v.", r.err)
	default:
		return &r.JSON
	}
	lines.SkipRest()
	return &r.JSON
}

type jsonReader struct {
	JSON
	tokens
	maxCells int
	// wrapped is set once an object has turned out to wrap the records.
	wrapped bool
}

type field struct{ key, value scan.Cell }

var errTooLarge = errors.New("it is too large")

func (r *jsonReader) topValue() {
	if opening, _ := r.next(); opening == '[' {
		r.array()
		return
	}
	fields := r.fields(nil, true)
	if !r.wrapped {
		r.addRecord(fields)
		return
	}
	for _, f := range fields {
		r.About[f.key.Text] = f.value.Text
	}
}

// array reads records up to the closing bracket.
func (r *jsonReader) array() {
	var fields []field
	for r.more() {
		if opening, _ := r.next(); r.err == nil && opening != '{' {
			r.err = errors.New("each element must be an object")
		}
		fields = r.fields(fields[:0], false)
		r.addRecord(fields)
	}
}

func (r *jsonReader) addRecord(fields []field) {
	if r.err != nil {
		return
	}
	r.Begin()
	for _, f := range fields {
		r.Put(f.key, f.value)
	}
	if r.Cells() > r.maxCells {
		r.err = errTooLarge
	}
}

// fields adds those of an object, up to its closing brace. At the top, an array of objects in it holds the records.
func (r *jsonReader) fields(fields []field, top bool) []field {
	for r.more() {
		keyKind, key := r.next()
		kind, value := r.next()
		switch {
		case r.err != nil:
		case keyKind != plainValue || kind == '}' || kind == ']':
			r.err = errors.New("a name lacks its value, or a value its name")
		case len(fields) > 2*MaxColumns:
			r.err = errors.New("one of its objects has too many values for a table")
		case kind == plainValue:
			fields = append(fields, field{key, value})
		case kind == '{':
			fields = append(fields, r.flattened(key)...)
		case top && (r.peek() == '{' || key.Text == "RECORDS"):
			r.wrapped = true
			r.array()
		default:
			value.Text = strings.Join(scan.Texts(r.nestedValues(maxJSONDepth)), " ")
			fields = append(fields, field{key, value})
		}
	}
	return fields
}

// flattened makes a field free_mem of "free": {"mem": 1}. The fields of "attributes" keep their names.
func (r *jsonReader) flattened(outer scan.Cell) []field {
	values := r.nestedValues(1)
	var fields []field
	for i := 0; i+1 < len(values); i += 2 {
		key := values[i]
		if outer.Text != "attributes" {
			key.Text = outer.Text + "_" + key.Text
		}
		fields = append(fields, field{key, values[i+1]})
	}
	return fields
}

// nestedValues lists the keys and values up to the end of the array or object that has just opened.
func (r *jsonReader) nestedValues(maxDepth int) []scan.Cell {
	var values []scan.Cell
	for depth := 1; depth > 0 && r.err == nil; {
		kind, value := r.next()
		switch kind {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		default:
			values = append(values, value)
		}
		if depth > maxDepth {
			r.err = errors.New("its values are nested too deep for a table")
		}
		if len(values) > 2*MaxColumns {
			r.err = errors.New("one of its values is too long for a table")
		}
	}
	return values
}
