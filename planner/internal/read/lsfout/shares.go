package lsfout

import (
	"math"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

const (
	shareLabel     = "SHARE_INFO_FOR"
	shareHeading   = "USER/GROUP"
	partitionLabel = "HOST_PARTITION_NAME:"
)

// shareReader reads the tables of fair shares in a record. Their columns differ between releases.
//
//	SHARE_INFO_FOR: normal/fluids/
//	 USER/GROUP  SHARES  PRIORITY  STARTED  RESERVED  CPU_TIME  RUN_TIME
//	ana               4     0.017       48         0  412330.6     21540
type shareReader struct {
	// path is that of the table, as in paste.ShareTables.
	path   string
	header headings
	// cells is used again for each row.
	cells []scan.Cell
}

// isShareRow reports a row of a table of fair shares: a name, and then at least five numbers.
func isShareRow(line scan.Line) bool {
	shares, last := line.Word(1), line.Word(5)
	return last != "" && scan.IsDigit(shares[0]) && scan.IsDigit(last[0])
}

// start takes the title of a table, which begins with the name of the queue or the partition.
func (s *shareReader) start(title string) {
	_, s.path, _ = strings.Cut(strings.TrimSuffix(title, "/")+"/", "/")
}

// take reads a header or a row, and gives false for any other line.
func (s *shareReader) take(line scan.Line, into *paste.Sharing) bool {
	switch {
	case line.FirstWord() == shareHeading:
		s.header = line.Words()
	case !isShareRow(line):
		return false
	case s.header != nil:
		s.addRow(line, into)
	}
	return true
}

func (s *shareReader) addRow(line scan.Line, into *paste.Sharing) {
	s.cells = line.AppendWords(s.cells[:0])
	if len(s.cells) < len(s.header) {
		// NORM_FS is printed only where it is not zero.
		if i := s.header.index("NORM_FS"); i >= 0 && i <= len(s.cells) {
			s.cells = slices.Insert(s.cells, i, scan.Cell{})
		}
	}
	number := func(heading string) float64 {
		value, _ := policyvalue.NonNegative(namedCells{s.header, s.cells}.at(heading).Text)
		return value
	}
	account := policyvalue.AccountNamed(s.cells[0].Text)
	account.Shares = number("SHARES")
	account.Printed = true
	account.Started = int(min(number("STARTED"), math.MaxInt32))
	account.CPUTime, account.RunTime = number("CPU_TIME"), number("RUN_TIME")
	if into.Tables == nil {
		into.Tables = paste.ShareTables{}
	}
	into.Tables[s.path] = append(into.Tables[s.path], account)
}

// Bhpart is the hosts whose users take turns by fair share. Tables of shares follow each record:
//
//	HOST_PARTITION_NAME:  fast
//	HOSTS:  n01 n02
var Bhpart = &paste.Format{
	Name:       "bhpart",
	Command:    "bhpart -r",
	Shows:      "host partitions",
	Gives:      "That some hosts are open only to users with a share, which is named as not checked.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"host_partition_name"},
	Detect:     recordsOf(partitionLabel),
	Read:       readPartitions,
}

func readPartitions(r *paste.Reader, first scan.Line) {
	var partitions []paste.Partition
	var shares shareReader
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		label, value, _ := strings.Cut(strings.TrimSpace(line.Text), ":")
		switch value = strings.TrimSpace(value); {
		case label+":" == partitionLabel:
			partitions = append(partitions, paste.Partition{Name: value})
			shares = shareReader{}
		case label == shareLabel:
			shares.start(value)
		case shares.take(line, &partitions[len(partitions)-1].Sharing):
		case !isKey(strings.TrimSuffix(line.FirstWord(), ":")):
			continue
		}
		r.Keep(line)
	}
	r.Site.Partitions = partitions
	r.Site.NotChecked = []string{"the HostPartition section"}
	r.Describe(true, "bhpart")
}
