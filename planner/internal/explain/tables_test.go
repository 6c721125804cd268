package explain

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// declaredCodes finds every constant of the type job.Code, by its value.
func declaredCodes(t *testing.T) (codes []job.Code) {
	declaration := regexp.MustCompile(`(?m)^\s*(?:const )?\w+ +(?:job\.)?Code = "([^"]+)"`)
	files, err := filepath.Glob("../*/*.go")
	require.NoError(t, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, found := range declaration.FindAllSubmatch(text, -1) {
			codes = append(codes, job.Code(found[1]))
		}
	}
	return codes
}

func TestEveryCodeHasOneEntry(t *testing.T) {
	entries := slices.Concat(slices.Collect(maps.Keys(hostCauses)), slices.Collect(maps.Keys(findings)))
	for _, cause := range Causes {
		entries = append(entries, cause.Code)
	}
	assert.ElementsMatch(t, declaredCodes(t), entries)
}

func TestEveryFilterCanBeTheJobsReason(t *testing.T) {
	for _, code := range engine.FilterCodes() {
		assert.NotNil(t, hostCauses[code].ofAll, code)
	}
}

func TestEveryHostCauseIsInAKnownGroup(t *testing.T) {
	for code, entry := range hostCauses {
		assert.True(t, slices.ContainsFunc(GroupKinds, func(kind GroupKind) bool { return kind.Code == entry.group }), code)
	}
}

func TestAGapIsWordedByItsKindAndNotItsName(t *testing.T) {
	assert.Equal(t, " Not checked: share.", notChecked(job.Gaps{}.With(job.NotInTable, "share")))
	assert.Equal(t, " Not checked: a share given in percent.", notChecked(job.Gaps{}.With(job.PercentShare, "share")))
}

func TestEveryCodeOfTheCatalogueIsACause(t *testing.T) {
	for _, entry := range pendreason.Catalogue {
		for _, code := range entry.Codes {
			assert.True(t, slices.ContainsFunc(Causes, func(c Cause) bool { return string(c.Code) == code }), code)
		}
	}
}

func TestEveryWordingIsInTheCatalogue(t *testing.T) {
	var wordings []string
	for _, cause := range Causes {
		wordings = append(wordings, cause.LSF...)
	}
	for _, group := range GroupKinds {
		wordings = append(wordings, group.LSF...)
	}
	for _, wording := range slices.AppendSeq(wordings, maps.Values(statusWording)) {
		reason, _ := pendreason.Parse(wording)
		assert.NotNil(t, reason.Entry, wording)
	}
}

func TestEveryKindOfEditHasWords(t *testing.T) {
	for kind := range fix.Kinds {
		_, isPlain := plainEdits[kind]
		assert.True(t, isPlain != (otherEdits[kind] != nil), "kind %d", kind)
	}
}
