package scan

import (
	"slices"
	"strings"
)

// IsRule reports a line that is empty, only draws a table's borders, or is a row of empty cells.
func IsRule(text string) bool {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		return false // as for nearly every row, without the slow Trim
	}
	return strings.Trim(text, " \t-=+|:,;\"_─━┼├┤┬┴┌┐└┘") == ""
}

// IsEllipsis reports a row that stands for rows left out.
func IsEllipsis(text string) bool {
	text = strings.Trim(text, " \t|,;[]()<>\"")
	if text == "⋮" || text == "snip" {
		return true
	}
	return strings.HasPrefix(text, "...") || strings.HasPrefix(text, "…") || strings.HasPrefix(text, "--More--")
}

// IsComment reports a comment, a Markdown fence, or the sep=; that Excel puts above a CSV file.
func IsComment(text string) bool {
	unquoted := strings.TrimPrefix(text, `"`)
	if strings.HasPrefix(text, "#") {
		return !IsSpreadsheetError(text[:strings.IndexAny(text+" ", " \t,;|")])
	}
	return strings.HasPrefix(text, "```") || strings.HasPrefix(unquoted, "sep=")
}

// spreadsheetErrors are those of Excel, LibreOffice and Google Sheets, in English and in German.
var spreadsheetErrors = strings.Fields(`#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #FIELD!
	#BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #GETTING_DATA #NV #BEZUG! #WERT! #ZAHL!`)

// IsSpreadsheetError reports what a spreadsheet puts in a cell whose formula has failed.
func IsSpreadsheetError(text string) bool {
	return strings.HasPrefix(text, "#") && slices.Contains(spreadsheetErrors, strings.ToUpper(text))
}

// OpensJSON reports whether a text starts as an object or a list of objects does. A prompt such as [ana@hub] does not.
func OpensJSON(text string) bool {
	text = strings.TrimLeft(text[:min(len(text), 256)], " \t")
	if text == "" {
		return false
	}
	inside := strings.TrimLeft(text[1:], " \t\r\n")
	switch text[0] {
	case '[':
		return strings.HasPrefix(inside, "{") || strings.HasPrefix(inside, "]")
	case '{':
		return strings.HasPrefix(inside, `"`)
	}
	return false
}

// IsHeader reports a line that looks like the header of a table that some program printed: several
// words in capitals, such as CLUSTER_NAME STATUS ADMIN. A row of a host has digits in it.
func IsHeader(text string) bool {
	text = strings.TrimLeft(text, " \t")
	if text == "" || text[0] < 'A' || text[0] > 'Z' ||
		strings.ContainsAny(text, "0123456789,;|") || text != strings.ToUpper(text) {
		return false
	}
	words := len(strings.Fields(text))
	return words >= 5 || (words >= 2 && strings.ContainsAny(text, "_/"))
}
