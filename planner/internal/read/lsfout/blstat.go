package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Blstat is the licences of License Scheduler. What a job can have of them rests on its project's share and on
// preemption, which are not modelled. So the block is only told from its neighbours, and no line of it is kept.
//
//	FEATURE: solver
//	 SERVICE_DOMAIN: Campus
//	 TOTAL_INUSE: 3    TOTAL_RESERVE: 0    TOTAL_FREE: 9    OTHERS: 0
//	  PROJECT  SHARE    OWN  INUSE RESERVE FREE  DEMAND
//	  chem     100.0 %  0    3     0       9     0
var Blstat = &paste.Format{
	Name:       "blstat",
	Command:    "blstat",
	Gives:      "Nothing: it is passed over. bhosts -s gives the licences that are left.",
	In:         paste.AnyText,
	FirstWords: []string{"feature"},
	Detect:     detectFeatures,
	Read: func(r *paste.Reader, _ scan.Line) {
		r.Describe(true, "blstat, which is not used; bhosts -s gives the licences that are left")
	},
}

const featureLabel = "FEATURE:"

func detectFeatures(c *paste.Cutter, first scan.Line) paste.Claims {
	if first.FirstWord() != featureLabel || !isFeatureField(c.PeekPastRules(3).FirstWord()) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		switch word := line.FirstWord(); {
		case word == featureLabel || isFeatureField(word) || strings.Contains(line.Text, " INUSE "):
			return paste.Own
		case line.IsIndented() || line.Word(2) == "%" || strings.HasSuffix(line.Word(1), "%"):
			return paste.Possible
		}
		return paste.Foreign
	}
}

func isFeatureField(word string) bool {
	return strings.HasPrefix(word, "SERVICE_DOMAIN") || strings.HasPrefix(word, "TOTAL_") || word == shareLabel+":"
}
