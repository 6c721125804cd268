package submit

import (
	"slices"
	"strings"
)

// This file finds what in a job text shows that it was written for LSF.

// HasDirectives reports whether a text has a #BSUB line.
func HasDirectives(text string) bool {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if !strings.Contains(line, "BSUB") {
			continue
		}
		if strings.HasPrefix(line, "#BSUB") || beforeDirective.MatchString(line) || laterDirectiveIn(line) != "" {
			return true
		}
	}
	return false
}

// HasArrayOfLSF reports whether some bsub line has an index list that only LSF takes, as in sweep[1-100]%10.
func HasArrayOfLSF(pasted Pasted) bool {
	// Most texts are ruled out without being read.
	if !strings.Contains(pasted.Text, "J") || !strings.Contains(pasted.Text, "[") {
		return false
	}
	return slices.ContainsFunc(Read(pasted, nil).found, (*Submission).hasArrayOfLSF)
}

func (s *Submission) hasArrayOfLSF() bool {
	names := s.values("-J")
	if names == nil || s.FromQsub || strings.HasPrefix(s.pasted.Text[s.commandAt.Start:], "xcecli") {
		return false
	}
	_, indices, _ := strings.Cut(names[0], "[")
	array := parseArray(indices)
	return array != nil && array.BeyondSimple() != ""
}
