package paste

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Writer is what a format needs to write its part of a site anew.
type Writer struct {
	strings.Builder
	Site *Site
	// Listed is the site's jobs, merged. Workload is those of them that run.
	Listed   []*Job
	Workload []cluster.RunningJob
	Rename   Renaming
}

// Renaming replaces the names in what is written.
type Renaming struct {
	// Host and User take one word of a list, such as ~n01 or chem/.
	Host, User func(word string) string
	// Reservation takes an id, which often starts with its user's name.
	Reservation func(id string) string
	// Request gives a request as text.
	Request func(request resreq.Request) string
	// Dependency takes the value of -w.
	Dependency func(expression string) string
	// Text takes any text.
	Text func(text string) string
}

// Line writes some words as one line.
func (w *Writer) Line(words ...string) { w.WriteString(strings.Join(words, " ") + "\n") }

// Hosts renames a list of hosts.
func (w *Writer) Hosts(words []string) string { return joinRenamed(words, w.Rename.Host) }

// Users renames a list of users.
func (w *Writer) Users(words []string) string { return joinRenamed(words, w.Rename.User) }

func joinRenamed(words []string, rename func(string) string) string {
	renamed := make([]string, len(words))
	for i, word := range words {
		renamed[i] = rename(word)
	}
	return strings.Join(renamed, " ")
}
