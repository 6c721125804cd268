package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Merge is all that some texts say, and changes none of them. Their remarks go to the report.
// A later output of the same command, with the same arguments, takes the place of an earlier one.
func Merge(texts []*Text, report *source.Report) *Contents {
	site := &Contents{}
	replaced := Replaced(texts)
	var whole []*Section
	for _, text := range texts {
		report.Merge(&text.Report)
		site.add(&text.Says)
		for _, section := range text.Sections {
			if replaced[section] {
				continue
			}
			site.addSection(section, report)
			if section.Missed == nil {
				whole = append(whole, section)
			}
		}
	}
	for i, missed := range site.Missed {
		site.Missed[i].IsMadeUp = slices.ContainsFunc(whole, missed.isMadeUpBy)
	}
	return site
}

// isMadeUpBy reports a section that shows what a command failed to, as bhosts -w does after bhosts -X -w.
// No other form of bjobs shows as much as one that failed, but one may be all that the cluster has.
func (m Missed) isMadeUpBy(section *Section) bool {
	return slices.ContainsFunc(section.Blocks, func(block *Block) bool {
		switch {
		case !block.IsRead():
			return false
		case block.Says.ListsJobs:
			return m.IsLacking() && programOf(m.Command) == "bjobs"
		}
		return block.Format == m.Format && section.Prompt.listsAllOf(m.Format)
	})
}

func (p Prompt) listsAllOf(format *Format) bool {
	return slices.ContainsFunc(p.Commands, func(command Command) bool {
		namesNone := !command.namesSome() || command.Has("all")
		return format.isPrintedBy(command.Program()) && namesNone && !command.IsPiped()
	})
}

// Replaced finds the sections that another run of their command line makes needless: the last run that worked counts,
// or else the last of all.
func Replaced(texts []*Text) map[*Section]bool {
	replaced := map[*Section]bool{}
	counting := map[string]*Section{}
	for _, text := range texts {
		for _, section := range text.Sections {
			if !section.Prompt.Known || (section.isPassedOver() && section.Missed == nil) {
				continue
			}
			line := section.Prompt.canonical()
			earlier := counting[line]
			if earlier != nil && earlier.Missed == nil && section.Missed != nil {
				replaced[section] = true
				continue
			}
			replaced[earlier] = true
			counting[line] = section
		}
	}
	return replaced
}

// canonical is equal for lines that differ only in blanks and comments.
func (p Prompt) canonical() string {
	var words []string
	for _, word := range shellWords(p.Line) {
		words = append(words, word.text)
	}
	return strings.Join(words, " ")
}

func (s *Contents) addSection(section *Section, report *source.Report) {
	s.Missed = append(s.Missed, section.Missed...)
	for _, block := range section.Blocks {
		s.Blocks = append(s.Blocks, block)
		report.Merge(&block.Report)
		if block.Says != nil {
			s.add(block.Says)
		}
	}
}

func (s *Contents) add(more *Contents) {
	s.Hosts.Include(&more.Hosts)
	s.Groups = append(s.Groups, more.Groups...)
	s.Units = append(s.Units, more.Units...)
	s.Reservations = append(s.Reservations, more.Reservations...)
	s.HostRules = append(s.HostRules, more.HostRules...)
	s.Queues = append(s.Queues, more.Queues...)
	s.Applications = append(s.Applications, more.Applications...)
	s.UserGroups = append(s.UserGroups, more.UserGroups...)
	s.Users = append(s.Users, more.Users...)
	s.Limits = append(s.Limits, more.Limits...)
	s.JobGroups = append(s.JobGroups, more.JobGroups...)
	s.Arrays = append(s.Arrays, more.Arrays...)
	s.Parameters = append(s.Parameters, more.Parameters...)
	s.Partitions = append(s.Partitions, more.Partitions...)
	s.NotChecked = append(s.NotChecked, more.NotChecked...)
	s.Documents = append(s.Documents, more.Documents...)
	s.Jobs = append(s.Jobs, more.Jobs...)
	s.ListsJobs = s.ListsJobs || more.ListsJobs
	s.All |= more.All
	s.Name = cmp.Or(s.Name, more.Name)
	s.OpenProduct = cmp.Or(s.OpenProduct, more.OpenProduct)
	s.Captured = cmp.Or(more.Captured, s.Captured)
	s.Date = cmp.Or(more.Date, s.Date)
	s.Zone = cmp.Or(more.Zone, s.Zone)
	s.IsCutCapture = s.IsCutCapture || more.IsCutCapture
}
