// Package pendreason is the catalogue of the reasons that LSF prints for a
// pending job: what each means, whether waiting helps, and what to run next.
package pendreason

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/result"
)

// Reported is the code of a reason that the catalogue lacks, or that none of our causes stands for.
const Reported job.Code = "reported"

// Entry is one reason of the catalogue.
type Entry struct {
	// Spellings are LSF's strings, the commonest first. %s stands for the name of a resource.
	Spellings []string
	// OnHosts is set on a reason that is about hosts, and not about the whole job.
	OnHosts bool
	// OfBystanders is set on one about hosts that the job could never use.
	OfBystanders bool
	// Passing reasons hold a job only until the next cycle.
	Passing bool
	// Codes are the causes of ours that confirm it. The first is its own code.
	Codes []string
	// Resource is what it is about, where no spelling names that.
	Resource string
	// Meaning is a clause in plain words, with no capital and no full stop:
	// "the user holds as many slots as one user may".
	Meaning string
	// Outlook is what the reason alone tells.
	// It is unknown for a limit, as the job may be larger than the limit itself.
	Outlook result.Outlook
	// Action says who must do what, as a sentence, where the outlook is needs-action or never.
	Action string
	// Next are commands, in which {id}, {user} and {queue} stand for the job's.
	Next []result.Command
}

// Reason is one printed line, taken apart.
type Reason struct {
	// Line is as it was printed, and Sentence is that without its hosts and its final semicolon.
	Line, Sentence string
	// Entry is nil for a string that the catalogue lacks.
	Entry *Entry
	// Hosts counts the hosts that the line counts or names.
	Hosts int
	// Resource is canonical. These are set where the line gives them.
	Resource, LimitName string
	LimitValue          *float64

	// spelling is the one of the entry that matched.
	spelling string
}

// Parse takes one line of bjobs -p or -l apart. ok is false for a heading, such as "Candidate host pending reasons".
// The parts come off from the right: the semicolon, the hosts, and then the details in brackets.
func Parse(line string) (reason Reason, ok bool) {
	if strings.Contains(line, "host pending reasons") {
		return reason, false
	}
	reason = Reason{Line: line, Sentence: strings.TrimRight(strings.TrimSpace(line), ";. ")}
	colon := strings.LastIndex(reason.Sentence, ": ")
	if colon >= 0 && countedHosts.MatchString(reason.Sentence[colon+len(": "):]) {
		count, _, _ := strings.Cut(reason.Sentence[colon+len(": "):], " ")
		reason.Hosts, _ = strconv.Atoi(count)
		reason.Sentence = reason.Sentence[:colon]
		reason.lookUp(reason.Sentence)
		return reason, true
	}
	if reason.lookUp(reason.Sentence) {
		return reason, true
	}
	if colon < 0 {
		return reason, reason.Sentence != ""
	}
	sentence, hosts := reason.Sentence[:colon], reason.Sentence[colon+len(": "):]
	known := reason.lookUp(sentence)
	if namedHosts.MatchString(hosts) && (known || strings.ContainsAny(hosts, ",0123456789")) {
		reason.Hosts = 1 + strings.Count(hosts, ",")
		reason.Sentence = sentence
	}
	return reason, true
}

var (
	countedHosts = regexp.MustCompile(`^\d+ hosts?$`)
	namedHosts   = regexp.MustCompile(`^[^\s,()]+(, ?[^\s,()]+)*$`)
	details      = regexp.MustCompile(`^\([A-Z][A-Za-z ]*: [^()]*\)$`)
)

// lookUp finds a sentence in the catalogue, and reads its details.
func (r *Reason) lookUp(sentence string) (known bool) {
	var labelled string
	if open := strings.LastIndexByte(sentence, '('); open >= 0 && details.MatchString(sentence[open:]) {
		labelled = sentence[open+1 : len(sentence)-1]
		sentence = sentence[:open]
	}
	if found, resource := findSpelling(sentence); found != nil {
		r.Entry = found.entry
		r.spelling = found.text
		r.Resource = cmp.Or(resource, r.Entry.Resource)
	}
	for detail := range strings.SplitSeq(labelled, ", ") {
		switch label, value, _ := strings.Cut(detail, ": "); label {
		case "Resource":
			r.Resource = value
		case "Limit Name":
			r.LimitName = strings.TrimPrefix(value, "N/A")
		case "Limit Value":
			if most, err := strconv.ParseFloat(value, 64); err == nil && most >= 0 && most < 1e15 {
				r.LimitValue = &most
			}
		}
	}
	if r.Resource = cluster.Canonical(r.Resource); r.Resource == "slot" {
		r.Resource = "slots"
	}
	return r.Entry != nil
}

// Restated writes a reason of the catalogue anew, from what was read of it. Its names go through a function.
func (r Reason) Restated(rename func(name string) string) string {
	var details []string
	if r.Resource != r.Entry.Resource && !strings.Contains(r.spelling, "%s") {
		details = append(details, "Resource: "+rename(r.Resource))
	}
	if r.LimitName != "" {
		details = append(details, "Limit Name: "+rename(r.LimitName))
	}
	if r.LimitValue != nil {
		details = append(details, "Limit Value: "+strconv.FormatFloat(*r.LimitValue, 'f', -1, 64))
	}
	sentence := strings.Replace(r.spelling, "%s", rename(r.Resource), 1)
	if details == nil {
		return sentence
	}
	return sentence + " (" + strings.Join(details, ", ") + ")"
}

// normal forgives letter case, typographic apostrophes and runs of blanks.
func normal(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "’", "'"))), " ")
}

// spelling is one string of an entry, cut around the name of a resource if it has one.
type spelling struct {
	entry               *Entry
	text, before, after string
	hasResource         bool
}

var spellings = sync.OnceValue(func() (all []spelling) {
	for i := range Catalogue {
		for _, text := range Catalogue[i].Spellings {
			before, after, hasResource := strings.Cut(normal(text), "%s")
			all = append(all, spelling{&Catalogue[i], text, before, after, hasResource})
		}
	}
	return all
})

// asPrinted has the spellings without a resource, by their exact text.
var asPrinted = sync.OnceValue(func() map[string]*spelling {
	byText := map[string]*spelling{}
	for i, s := range slices.Backward(spellings()) {
		if !s.hasResource {
			byText[s.text] = &spellings()[i]
		}
	}
	return byText
})

// findSpelling gives nil for a sentence that the catalogue lacks.
func findSpelling(sentence string) (found *spelling, resource string) {
	if found = asPrinted()[strings.TrimSpace(sentence)]; found != nil {
		return found, ""
	}
	sentence = normal(sentence)
	all := spellings()
	for i := range all {
		if resource, matches := all[i].match(sentence); matches {
			return &all[i], resource
		}
	}
	return nil, ""
}

func (s *spelling) match(sentence string) (resource string, matches bool) {
	rest, starts := strings.CutPrefix(sentence, s.before)
	if !starts || !s.hasResource {
		return "", starts && rest == ""
	}
	resource, ends := strings.CutSuffix(rest, s.after)
	return resource, ends && !strings.Contains(resource, " ")
}
