package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// This file has the outputs that show a rule which nothing here applies. The answer names it as not checked.

// GuaranteedPools is the slots and licences that are kept for service classes:
//
//	POOL_NAME  TYPE   STATUS  TOTAL  FREE  CONFIG  USED
//	fast       slots  ok        512    40     128    96
var GuaranteedPools = &paste.Format{
	Name:       "bresources -g",
	Command:    "bresources -g",
	Flags:      []string{"-g"},
	Shows:      "guaranteed pools",
	Gives:      "That some slots are guaranteed to others, which is named as not checked.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"pool_name"},
	Detect: tableOf(func(_ *paste.Cutter, line scan.Line) bool { return headingsAfter("POOL_NAME", line).has("TYPE") },
		func(line scan.Line) bool { return line.Word(3) != "" && scan.IsDigit(line.Word(3)[0]) }),
	Read: func(r *paste.Reader, header scan.Line) {
		r.Keep(header)
		for !r.Done() {
			if line := r.Next(); line.Word(3) != "" && scan.IsDigit(line.Word(3)[0]) {
				r.Keep(line)
				r.Site.NotChecked = []string{"the GuaranteedResourcePool section"}
			}
		}
		r.Describe(true, "bresources -g")
	},
}

const partitionLabel = "HOST_PARTITION_NAME:"

// Bhpart is the hosts whose users take turns by fair share:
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
	Read: func(r *paste.Reader, first scan.Line) {
		r.Keep(first)
		for !r.Done() {
			line := r.Next()
			word := line.FirstWord()
			if isShareRow(line) || word == "USER/GROUP" || isKey(strings.TrimSuffix(word, ":")) {
				r.Keep(line)
			}
		}
		r.Site.NotChecked = []string{"the HostPartition section"}
		r.Describe(true, "bhpart")
	},
}
