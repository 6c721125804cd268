package table

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// Heading is what the heading of a column says. "Free memory (GB)" has the name free_memory and the unit GB.
type Heading struct {
	// Name is in lower case, with _ between its words.
	Name string
	// Unit is what a bare number in the column means.
	Unit amount.Amount
	// IsSize is set when the unit is one of bytes.
	IsSize bool
}

// ParseHeading reads a heading, through any quotes and Markdown around it.
func ParseHeading(text string) Heading {
	text = strings.ToLower(strings.Trim(text, " *`'\":#"))
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" _-()[]\r\n\t", r) })
	heading := Heading{Unit: amount.One}
	if last := len(words) - 1; last > 0 {
		bracketed := strings.HasSuffix(text, ")") || strings.HasSuffix(text, "]")
		if unit, found := unitOfHeading(words[last], bracketed); found {
			heading.Unit = unit
			heading.IsSize = words[last] != "%"
			words = words[:last]
		}
	}
	if last := len(words) - 1; heading.IsSize && last > 0 && words[last] == "in" {
		words = words[:last] // as in "memory in GB"
	}
	heading.Name = strings.Join(words, "_")
	return heading
}

// unitOfHeading reads a heading's last word. One letter is a unit only in brackets: "mem (G)", but not "rack g".
func unitOfHeading(word string, bracketed bool) (unit amount.Amount, found bool) {
	switch {
	case word == "%":
		return amount.One / 100, true
	case word == "bytes" || (word == "b" && bracketed):
		return amount.KB / 1024, true
	case len(word) > 1 || bracketed:
		return amount.Unit(word)
	}
	return 0, false
}
