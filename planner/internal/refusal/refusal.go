// Package refusal is the catalogue of the words with which LSF or a site turns a job, or a change to one, away:
// what each means, and what to do about it.
package refusal

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/result"
)

// Entry is one refusal of the catalogue.
type Entry struct {
	// Code names it in an answer.
	Code string
	// Spellings are LSF's strings, the commonest first.
	Spellings []string
	// Meaning is a clause in plain words, with no capital and no full stop. Advice is whole sentences.
	Meaning, Advice string
	// Explained are the codes of our own errors that show the same cause.
	Explained []string
	// Next shows more. It names no job, user or queue.
	Next result.Command
}

// Refusal is what was printed, taken apart.
type Refusal struct {
	// Text is as it was printed, on one line.
	Text string
	// Entry is nil for words that the catalogue lacks.
	Entry *Entry
	// Subject is the name or the value that LSF put before its words, or "".
	Subject string
	// SiteWords is what the site's own check said, or "".
	SiteWords string
	// OfChange is set where a change to a job was refused, and not a submission.
	OfChange bool

	// spelling is the one of the entry that matched. before and after are the text around it.
	spelling, before, after string
	// whole is the text that was parsed.
	whole string
}

var (
	// closing is how LSF ends a refusal, and banner how a site's own program says the same.
	closing = regexp.MustCompile(`Job not (submitted|modified|switched)\b`)
	banner  = regexp.MustCompile(
		`\bJOB (WAS |IS )?(NOT (SUBMITTED|ACCEPTED)|REJECTED)\b|\bSUBMISSION (REJECTED|REFUSED)\b`)
	subject = regexp.MustCompile(`(?:^|\s)(?:(?:User|Group|Job) <([^<>]+)>|([^\s]+)): $`)
	nearBy  = regexp.MustCompile(`Error near "([^"]*)"`)
)

// IsBanner reports a line in which a site says, in capitals, that it took no job.
func IsBanner(line string) bool {
	return (strings.Contains(line, "JOB ") || strings.Contains(line, "SUBMISSION ")) && banner.MatchString(line)
}

// HasClosing reports a text with the words that LSF ends a refusal with.
func HasClosing(text string) bool {
	return strings.Contains(text, "Job not ") && closing.MatchString(text)
}

// OfAChange is put after words that do not show by themselves that they answer a change. It is no part of their Text.
const OfAChange = " (Job not modified)"

// Parse takes a refusal apart. Of several spellings in it, the site's counts, and else the longest.
func Parse(text string) Refusal {
	r := Refusal{Text: strings.TrimSuffix(text, OfAChange), whole: text}
	for i := range Catalogue {
		for _, spelling := range Catalogue[i].Spellings {
			before, after, found := strings.Cut(text, spelling)
			isOutranked := r.Entry != nil && (r.IsBySite() || len(spelling) <= len(r.spelling))
			if found && (!isOutranked || Catalogue[i].Code == Esub) {
				r.Entry, r.spelling, r.before, r.after = &Catalogue[i], spelling, before, after
			}
		}
	}
	r.OfChange = strings.Contains(text, "Job not modified") || strings.Contains(text, "Job not switched")
	switch {
	case r.Is(Esub):
		r.SiteWords = strings.TrimSpace(r.before)
	case IsBanner(text):
		return Refusal{Text: text, Entry: find(Banner), SiteWords: text, whole: text}
	case r.Entry != nil:
		r.Subject = subjectIn(r.before, text)
		isOfJob := strings.HasPrefix(text, "Job <")
		r.OfChange = r.OfChange || isOfJob || slices.Contains(ofChanges, r.Entry.Code) || r.spelling == "Usage: bmod"
	}
	return r
}

func subjectIn(before, text string) string {
	if found := nearBy.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	if found := subject.FindStringSubmatch(before); found != nil {
		return strings.TrimLeft(found[1]+found[2], "'\"`")
	}
	return ""
}

func find(code string) *Entry {
	return &Catalogue[slices.IndexFunc(Catalogue, func(e Entry) bool { return e.Code == code })]
}

// Is reports whether the refusal is the one of a code.
func (r Refusal) Is(code string) bool { return r.Entry != nil && r.Entry.Code == code }

// IsBySite reports a refusal by the site's own check, whose rules nobody else knows.
func (r Refusal) IsBySite() bool { return r.Is(Esub) || r.Is(Banner) }

// IsWhole reports a text that is LSF's words and no more, even though it lacks their closing.
func (r Refusal) IsWhole() bool {
	switch {
	case r.Entry == nil:
		return false
	case r.Is(Usage):
		return r.before == ""
	case r.Is(PendingLimit) && strings.HasPrefix(r.after, ". Retrying"):
		return true
	}
	hasOnlySubject := r.before == "" || subject.FindString(r.before) == r.before
	return hasOnlySubject && strings.TrimRight(r.after, ". ") == ""
}

var path = regexp.MustCompile(`(^|[\s'"<(=])~?/[^\s'">)]+`)

// WithoutPaths is the text with no path in it.
func (r Refusal) WithoutPaths() string { return path.ReplaceAllString(r.whole, "$1…") }

// Restated writes the refusal anew from the catalogue, so that only its subject, which goes through a function, is left
// of what was printed.
func (r Refusal) Restated(rename func(name string) string) string {
	end := ". Job not submitted."
	if r.OfChange {
		end = ". Job not modified."
	}
	switch {
	case r.Entry == nil:
		return "(The reason is left out)" + end
	case r.Is(Banner):
		return "JOB NOT SUBMITTED. (The site's words are left out.)"
	case r.SiteWords != "":
		return "(The site's words are left out.) " + r.spelling + end
	case r.Subject != "":
		return rename(r.Subject) + ": " + r.spelling + end
	}
	return r.spelling + end
}
