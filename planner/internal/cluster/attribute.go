package cluster

import (
	"strings"
)

// Booleans is the attribute that lists each host's Boolean resources,
// separated by blanks.
const Booleans = "resources"

// Attribute is a text that each host may have. Hosts hold codes into Values,
// so a test on the text runs once for each distinct value. Code 0 is unknown.
type Attribute struct {
	Codes  []int32
	Values []string
	// CutAt is the length at which the printing command cuts values, or 0.
	CutAt int

	codeOf map[string]int32
	last   int32
}

// NewAttribute is an attribute that is unknown on that many hosts.
func NewAttribute(hosts int) *Attribute {
	return &Attribute{Codes: make([]int32, hosts), Values: []string{""}, codeOf: map[string]int32{}}
}

// Code gives the code of a value, adding the value if it is new.
func (a *Attribute) Code(value string) int32 {
	if a.last != 0 && a.Values[a.last] == value {
		return a.last
	}
	code, known := a.codeOf[value]
	if !known {
		code = int32(len(a.Values))
		a.codeOf[value] = code
		a.Values = append(a.Values, value)
	}
	a.last = code
	return code
}

// At is a host's value. a may be nil.
func (a *Attribute) At(host int) (value string, known bool) {
	if a == nil {
		return "", false
	}
	return a.Values[a.Codes[host]], a.Codes[host] != 0
}

// BooleanNames lists the Booleans that some host has, sorted.
func (c *Cluster) BooleanNames() []string {
	attribute := c.Attributes[Booleans]
	if attribute == nil {
		return nil
	}
	names := map[string]bool{}
	for _, list := range attribute.Values {
		for _, name := range strings.Fields(list) {
			names[strings.TrimPrefix(name, "!")] = true
		}
	}
	return SortedKeys(names)
}

// ListsBoolean reports whether a host's list of Booleans holds name.
func ListsBoolean(list, name string) bool {
	for _, listed := range strings.Fields(list) {
		if strings.EqualFold(strings.TrimPrefix(listed, "!"), name) {
			return true
		}
	}
	return false
}

// Clone is a copy that shares nothing. a may be nil.
func (a *Attribute) Clone() *Attribute {
	if a == nil {
		return nil
	}
	return a.extended(0, 0)
}
