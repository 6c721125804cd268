package job

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Records is every job that the texts list, once.
type Records struct {
	// All is in the order first met. A job may be the very record of a text, so it is replaced rather than changed.
	All     []*Record
	indexOf map[string]int
	// elementsOf has the indices of each array's elements.
	elementsOf map[string][]int
}

// MergeRecords joins the records of each job, and changes none. An id that is repeated within one list is two
// jobs: bjobs -o without the index prints every element of an array alike.
func MergeRecords(records []*Record) *Records {
	jobs := &Records{
		All:     make([]*Record, 0, len(records)),
		indexOf: make(map[string]int, len(records)), elementsOf: map[string][]int{},
	}
	for _, record := range records {
		merged := record
		if record.At.Input == source.Job {
			merged = new(*record)
			merged.LastInJobText = record.At
		}
		index, known := jobs.indexOf[record.ID]
		if known && jobs.All[index].List != record.List {
			jobs.All[index] = joined(*jobs.All[index], *merged)
			continue
		}
		if !known && record.ID != "" {
			jobs.indexOf[record.ID] = len(jobs.All)
		}
		if array := ArrayID(record.ID); array != record.ID {
			jobs.elementsOf[array] = append(jobs.elementsOf[array], len(jobs.All))
		}
		jobs.All = append(jobs.All, merged)
	}
	return jobs
}

// Find looks a job up by its id, or gives nil.
func (js *Records) Find(id string) *Record {
	if index, found := js.indexOf[id]; found {
		return js.All[index]
	}
	return nil
}

// Elements lists those of an array, by its id.
func (js *Records) Elements(id string) (elements []*Record) {
	for _, index := range js.elementsOf[id] {
		elements = append(elements, js.All[index])
	}
	return elements
}

// joined believes the record with the request, or else the later, and fills its blanks from the other.
func joined(earlier, later Record) *Record {
	lead, other := &later, &earlier
	// bhist and bacct show less of a request than bjobs does.
	showsLess := later.Status == earlier.Status && later.CombinedText.Value == "" && earlier.CombinedText.Value != ""
	if earlier.HasRequest && (!later.HasRequest || showsLess) {
		lead, other = other, lead
	}
	lead.List = later.List
	lead.LastInJobText = later.LastInJobText.Or(earlier.LastInJobText)
	if lead.Cut && !other.Cut && other.User != "" {
		lead.User = other.User
	}
	lead.User = cmp.Or(lead.User, other.User)
	lead.Name = cmp.Or(lead.Name, other.Name)
	lead.FromHost = cmp.Or(lead.FromHost, other.FromHost)
	for _, option := range other.Options {
		if lead.Option(option.Name) == "" && (!lead.HasRequest || option.Name == "-q" || lead.HasEnded()) {
			lead.Options = append(slices.Clip(lead.Options), option)
		}
	}
	if lead.Status == "" {
		lead.Status, lead.StatusAt = other.Status, other.StatusAt
	}
	// The rest is true of a job only while it has the status that it was printed with.
	if other.Status != "" && other.Status != lead.Status {
		return lead
	}
	if lead.Reasons == nil {
		lead.Reasons = other.Reasons
	}
	if lead.Hosts == "" || (lead.Cut && !other.Cut && other.Hosts != "") {
		lead.Hosts, lead.HostsAt = other.Hosts, other.HostsAt
	}
	if lead.PerTask == nil {
		lead.PerTask = other.PerTask
	}
	lead.TimeLeft = cmp.Or(lead.TimeLeft, other.TimeLeft)
	lead.History = lead.History.or(other.History)
	return lead
}
