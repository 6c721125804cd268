package tables

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
)

func opensJSON(text string) bool {
	const blanks = " \t\r\n"
	text = strings.TrimLeft(text[:min(len(text), 256)], " \t")
	if rest, ok := strings.CutPrefix(text, "["); ok {
		rest = strings.TrimLeft(rest, blanks)
		return strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "]")
	}
	rest, ok := strings.CutPrefix(text, "{")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, blanks), `"`)
}

// jsonRecords reads an array of objects, an object that holds one, or one object
// a line. It walks tokens, so that every value keeps its place in the text.
type jsonRecords struct {
	records
	*lines
	decoder *json.Decoder
	base    int
	err     error
	// about holds the plain values beside the array, such as COMMAND and HOSTS.
	about map[string]string
}

func (l *lines) readJSON(first line) *jsonRecords {
	j := &jsonRecords{lines: l, decoder: json.NewDecoder(strings.NewReader(l.text[first.start:])), base: first.start, about: map[string]string{}}
	j.decoder.UseNumber()
	for more := true; more && j.err == nil; {
		if open, _ := j.token(); open == json.Delim('[') {
			j.array()
		} else {
			j.object(true)
		}
		l.offset = j.base + int(j.decoder.InputOffset())
		rest := strings.TrimLeft(l.text[l.offset:], " \t\r\n")
		more = len(j.about) == 0 && strings.HasPrefix(rest, "{")
	}
	if j.err != nil {
		if errors.Is(j.err, io.EOF) || errors.Is(j.err, io.ErrUnexpectedEOF) {
			j.err = errors.New("it ends too soon")
		}
		l.report.Invalid(l.at(cell{start: l.offset}), "bad-json", "This JSON cannot be read: %v.", j.err)
		l.offset = len(l.text)
	}
	return j
}

// token gives the next token, and as a cell its text and place.
func (j *jsonRecords) token() (json.Token, cell) {
	if j.err != nil {
		return nil, cell{}
	}
	before := j.base + int(j.decoder.InputOffset())
	token, err := j.decoder.Token()
	j.err = err
	at := cell{start: len(j.text) - len(strings.TrimLeft(j.text[before:], " \t\r\n:,\""))}
	switch value := token.(type) {
	case string:
		at.text = strings.TrimSpace(value)
	case json.Number:
		at.text = value.String()
	case bool:
		at.text = strconv.FormatBool(value)
	}
	return token, at
}

func (j *jsonRecords) more() bool {
	if len(j.rows)*len(j.headings) > maxCells/4 && j.err == nil {
		j.err = errors.New("it has more than the limit of 8,000,000 values")
	}
	return j.err == nil && j.decoder.More()
}

func (j *jsonRecords) array() {
	for j.more() {
		if open, _ := j.token(); open != json.Delim('{') && j.err == nil {
			j.err = errors.New("each element must be an object")
		}
		j.object(false)
	}
	j.token()
}

// object reads one record. At the top, an object with an array of objects in it is only their wrapper.
func (j *jsonRecords) object(top bool) {
	var pairs [][2]cell
	for j.more() {
		_, key := j.token()
		token, value := j.token()
		if top && token == json.Delim('[') && strings.HasPrefix(strings.TrimLeft(j.text[value.start+1:], " \t\r\n"), "{") {
			j.about["RECORDS"] = key.text
			j.array()
		} else if _, nested := token.(json.Delim); nested {
			pairs = append(pairs, j.nested(key, value)...)
		} else {
			pairs = append(pairs, [2]cell{key, value})
		}
	}
	j.token()
	if top && len(j.about) > 0 {
		for _, pair := range pairs {
			j.about[pair[0].text] = pair[1].text
		}
		return
	}
	j.begin()
	for _, pair := range pairs {
		j.put(pair[0], pair[1])
	}
}

// nested flattens an array to its words, and {"free":{"mem":1}} to free_mem.
func (j *jsonRecords) nested(key, open cell) (pairs [][2]cell) {
	var values []cell
	for depth := 1; depth > 0 && j.err == nil; {
		switch token, value := j.token(); token {
		case json.Delim('['), json.Delim('{'):
			if depth++; depth > 8 || j.text[open.start] == '{' {
				j.err = errors.New("its values are nested too deep for a table")
			}
		case json.Delim(']'), json.Delim('}'):
			depth--
		default:
			if values = append(values, value); len(values) > 2*maxColumns {
				j.err = errors.New("one of its values is too long for a table")
			}
		}
	}
	if j.err == nil && j.text[open.start] == '{' {
		for i := 0; i+1 < len(values); i += 2 {
			if key.text != "attributes" {
				values[i].text = key.text + "_" + values[i].text
			}
			pairs = append(pairs, [2]cell{values[i], values[i+1]})
		}
		return pairs
	}
	var words []string
	for _, value := range values {
		words = append(words, value.text)
	}
	return [][2]cell{{key, {strings.Join(words, " "), open.start}}}
}

func (r *reader) json(first line) {
	j := r.readJSON(first)
	if j.err != nil {
		return
	}
	if hostColumns(j.headings) == nil {
		r.report.Invalid(r.whole(first), "no-table", `This JSON has no objects with a "host" or "name".`)
		return
	}
	from, known := map[string]origin{"bhosts": fromBhosts, "lsload": fromLsload, "lshosts": fromLshosts}[j.about["COMMAND"]]
	if !known {
		from = fromPerson
	}
	if listed, err := strconv.Atoi(j.about["HOSTS"]); err == nil && listed > len(j.rows) {
		r.partial = true
	}
	r.keep(r.sheetOf(&j.records, from, first))
}
