package lsfconf

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(text string) (*paste.Contents, *source.Report) {
	report := &source.Report{}
	site := paste.Merge([]*paste.Text{paste.NewSplitter(Sections).Read(source.Policy, text, source.Bounds{})}, report)
	for i := range site.Limits {
		site.Limits[i].At = source.Range{}
	}
	return site, report
}

func TestEveryLayoutGivesTheSameLimits(t *testing.T) {
	scope := policy.LimitRule{Name: "cap", Users: policy.Consumers{Names: []string{"lab", "~ana"}, Each: true}}
	scope.Bare, scope.FromFile = true, true
	slots, licences := scope, scope
	slots.Resource, slots.Amount = "slots", amount.Of(64)
	licences.Resource, licences.Amount = "lic", amount.Of(4)
	for _, text := range []string{
		"Begin Limit\nNAME = cap # a comment\nPER_USER = lab \\\n ~ana\nSLOTS = 64\nRESOURCE = [lic,4]\nEnd Limit",
		"  Begin Limit\r\n  NAME\t= cap\r\n  PER_USER\t= lab ~ana\r\n  SLOTS\t= 64\r\n  lic\t= 4\r\n  End Limit\r\n",
		"# limits\nBegin Limit\nNAME PER_USER QUEUES HOSTS SLOTS JOBS RESOURCE\ncap (lab ~ana) - () 64 - ([lic,4])\nEnd Limit",
	} {
		site, report := read(text)
		assert.Empty(t, report.Remarks, text)
		assert.Equal(t, []policy.LimitRule{slots, licences}, site.Limits, text)
	}
}

// TestNoKeyOfALimitIsLost adds each key in turn. One that leaves the limit as it was must be known not to bear on a start.
func TestNoKeyOfALimitIsLost(t *testing.T) {
	const section = "Begin Limit\nPER_HOST = all\nSLOTS = 8\n%s\nEnd Limit"
	cannotAffectAStart := []string{"INELIGIBLE", "JOBS_PER_SCHED_CYCLE"}
	plain, _ := read(fmt.Sprintf(section, ""))
	for key := range strings.FieldsSeq(`NAME USERS PER_USER QUEUES PER_QUEUE HOSTS PROJECTS PER_PROJECT APPS PER_APP LIC_PROJECTS
		PER_LIC_PROJECT SLOTS_PER_PROCESSOR MEM SWP TMP JOBS INELIGIBLE ELIGIBLE_PEND_JOBS JOBS_PER_SCHED_CYCLE a_licence`) {
		site, _ := read(fmt.Sprintf(section, key+" = 7"))
		assert.Equal(t, slices.Contains(cannotAffectAStart, key), reflect.DeepEqual(plain.Limits, site.Limits), key)
	}
}

func TestOnlyWhatStandsInsideATimeIsUnchecked(t *testing.T) {
	site, _ := read("Begin Limit\nNAME SLOTS\na 1\n#if time (8:00-18:00 EDT)\nb 2\n#else\nc 3\n#endif\nd 4\nEnd Limit")
	var unchecked []bool
	for _, rule := range site.Limits {
		unchecked = append(unchecked, rule.Unchecked)
	}
	assert.Equal(t, []bool{false, true, true, false}, unchecked)
}

func TestAFaultIsReportedAtItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"Begin Limit\nSLOTS = 4":                                 "Begin Limit",
		"Begin Limit\nSLOTS = many\nEnd Limit":                   "many",
		"Begin Limit\nNAME SLOTS\na b 4\nEnd Limit":              "a b 4",
		"Begin Limit\nSLOTS = 4\nJOBS 4\nEnd Limit":              "JOBS 4",
		"Begin Limit\nMEM = 50%\nEnd Limit":                      "50%",
		"Begin Queue\nPRIORITY = 4\nEnd Queue":                   "Begin Queue",
		"Begin Queue\nQUEUE_NAME = q\nEnd Limit":                 "End Limit",
		"Begin Queue\nQUEUE_NAME = q\nUJOB_LIMIT = x\nEnd Queue": "x",
		"Begin Queue\nQUEUE_NAME = q\nRUNLIMIT = 1:x\nEnd Queue": "1:x",
		"Begin User\nUSER_NAME MAX_JOBS\nana 4G\nEnd User":       "4G",
		"Begin Host\nHOST_NAME MXJ r1m\na ! low/\nEnd Host":      "low/",
		"#INCLUDE \"more\"\nBegin Limit\nEnd Limit":              `#INCLUDE "more"`,
	} {
		_, report := read(text)
		require.Len(t, report.Remarks, 1, text)
		at := report.Remarks[0].At
		assert.Equal(t, want, text[at.Start:at.End])
	}
}
