package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

const (
	jsonBlanks = " \t\r\n"
	// maxJSONDepth bounds the lists within one value.
	maxJSONDepth = 8
)

// JSON is a table that was written as JSON.
type JSON struct {
	Records
	// About holds the plain values of an object that wraps the records, such as COMMAND and HOSTS in bhosts -json.
	About map[string]string
}

// ReadJSON takes an array of objects, an object that wraps one, or one object a line, from the line first on.
// JSON that cannot be read is an error that ends the text, and gives nil.
func ReadJSON(lines *scan.Lines, first scan.Line, maxCells int) *JSON {
	r := &jsonReader{text: lines.Text, start: first.Start, maxCells: maxCells}
	r.About = map[string]string{}
	r.decoder = json.NewDecoder(strings.NewReader(lines.Text[first.Start:]))
	r.decoder.UseNumber()
	r.topValue()
	for r.err == nil && !r.wrapped && r.objectAt(r.offset()) {
		r.topValue()
	}
	lines.Offset = r.offset()
	if r.err == nil {
		return &r.JSON
	}
	if errors.Is(r.err, io.EOF) || errors.Is(r.err, io.ErrUnexpectedEOF) {
		r.err = errors.New("it ends too soon")
	}
	at := lines.At(scan.Cell{Start: lines.Offset})
	lines.Report.Invalid(at, "bad-json", "This JSON cannot be read: %v.", r.err)
	lines.SkipRest()
	return nil
}

// jsonReader walks tokens, so that every value keeps its place in the text. After an error, it reads nothing more.
type jsonReader struct {
	JSON
	text            string
	start, maxCells int
	decoder         *json.Decoder
	err             error
	// wrapped is set once an object has turned out to wrap the records.
	wrapped bool
}

type field struct{ key, value scan.Cell }

func (r *jsonReader) offset() int { return r.start + int(r.decoder.InputOffset()) }

func (r *jsonReader) objectAt(offset int) bool {
	return strings.HasPrefix(strings.TrimLeft(r.text[offset:], jsonBlanks), "{")
}

// token gives the next token, and as a cell its text and place.
func (r *jsonReader) token() (json.Token, scan.Cell) {
	if r.err != nil {
		return nil, scan.Cell{}
	}
	rest := strings.TrimLeft(r.text[r.offset():], jsonBlanks+`:,"`)
	c := scan.Cell{Start: len(r.text) - len(rest)}
	var token json.Token
	token, r.err = r.decoder.Token()
	switch value := token.(type) {
	case string:
		c.Text = strings.TrimSpace(value)
	case json.Number:
		c.Text = value.String()
	case bool:
		c.Text = strconv.FormatBool(value)
	}
	return token, c
}

func (r *jsonReader) more() bool {
	if r.err == nil && r.Cells() > r.maxCells {
		r.err = fmt.Errorf("it has more than the limit of %s values", phrase.Number(r.maxCells))
	}
	return r.err == nil && r.decoder.More()
}

func (r *jsonReader) topValue() {
	opening, _ := r.token()
	if opening == json.Delim('[') {
		r.array()
		return
	}
	fields := r.fields(true)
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
	for r.more() {
		opening, _ := r.token()
		if r.err == nil && opening != json.Delim('{') {
			r.err = errors.New("each element must be an object")
		}
		r.addRecord(r.fields(false))
	}
	r.token()
}

func (r *jsonReader) addRecord(fields []field) {
	r.Begin()
	for _, f := range fields {
		r.Put(f.key, f.value)
	}
}

// fields reads an object up to its closing brace. At the top, an array of objects in it holds the records.
func (r *jsonReader) fields(top bool) []field {
	var fields []field
	for r.more() {
		_, key := r.token()
		token, value := r.token()
		_, nested := token.(json.Delim)
		switch {
		case !nested:
			fields = append(fields, field{key, value})
		case token == json.Delim('{'):
			fields = append(fields, r.flattened(key)...)
		case top && r.objectAt(value.Start+1):
			r.wrapped = true
			r.array()
		default:
			words := scan.Texts(r.nestedValues(maxJSONDepth))
			value.Text = strings.Join(words, " ")
			fields = append(fields, field{key, value})
		}
	}
	r.token()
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
		token, value := r.token()
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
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
