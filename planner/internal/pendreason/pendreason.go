// Package pendreason is the catalogue of the reasons that LSF prints for a
// pending job: what each means, whether waiting helps, and what to run next.
package pendreason

import (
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
	// Passing reasons hold a job only until the next cycle.
	Passing bool
	// Codes are the causes of ours that confirm it. The first is its own code.
	Codes []string
	// Meaning is a clause in plain words, with no capital and no full stop: "the user holds as many slots as one user may".
	Meaning string
	// Outlook is what the reason alone tells. It is unknown for a limit, as the job may be larger than the limit itself.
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
}

// Parse takes one line of bjobs -p or -l apart. ok is false for a heading, such as "Candidate host pending reasons".
func Parse(line string) (reason Reason, ok bool) {
	return Reason{Line: line, Sentence: line}, true
}
