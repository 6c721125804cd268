package explain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

func (q *Inquiry) fixTexts(found []fix.Fix) (fixes []result.Fix) {
	for _, f := range found {
		shown := result.Fix{Text: q.fixText(f), Job: f.Text, Command: f.Command, Change: f.Change, Options: f.Options}
		if f.Timing != nil {
			shown.Timing = Timing(*f.Timing, q.Site.Clock)
		}
		fixes = append(fixes, shown)
	}
	return fixes
}

// fixText says what a fix does, what it gives up, and when the job then starts.
func (q *Inquiry) fixText(f fix.Fix) string {
	var does, givesUp []string
	for _, edit := range f.Edits {
		if isCoveredByAnother(edit, f.Edits) {
			continue
		}
		words := q.editWords(edit)
		does = append(does, words.does)
		givesUp = append(givesUp, words.givesUp)
	}
	sentences := slices.Concat([]string{sentence(phrase.List(phrase.Unique(does), "and"))}, costSentences(givesUp))
	if f.OnBusyGPUs {
		sentences = append(sentences, "That takes a busy GPU, so it works only if its holder allows sharing.")
	}
	return phrase.Join(" ", append(sentences, q.startOfFix(f))...)
}

// costSentences says each cost once, and makes one sentence of those that begin alike.
func costSentences(costs []string) (sentences []string) {
	const mayThen = "the job may then "
	var mays []string
	for _, cost := range phrase.Unique(costs) {
		if may, found := strings.CutPrefix(cost, mayThen); found {
			mays = append(mays, may)
		} else if cost != "" {
			sentences = append(sentences, sentence(cost))
		}
	}
	if mays != nil {
		sentences = append(sentences, sentence(mayThen+phrase.List(mays, "and")))
	}
	return sentences
}

// covering has, for some kinds of edit, the one that says the same and more.
var covering = map[fix.Kind]fix.Kind{fix.DropClause: fix.DropSelect, fix.CancelAnySpan: fix.DropSpan}

func isCoveredByAnother(edit fix.Edit, all []fix.Edit) bool {
	kind, mayBe := covering[edit.Kind]
	return mayBe && slices.ContainsFunc(all, func(other fix.Edit) bool {
		return other.Kind == kind || (kind == fix.DropSpan && other.Kind == fix.CancelSpan)
	})
}

func (q *Inquiry) startOfFix(f fix.Fix) string {
	switch {
	case f.Verdict == result.Pends && q.Judged == nil:
		return "The job is then accepted, but has to wait."
	case f.Timing == nil:
		return ""
	case !q.isSooner(f):
		return "Jobs ahead of it would take that room first."
	case f.Start == clock.Never:
		return ""
	case f.Start == 0:
		return "It should then start right away" + phrase.If(f.Backfilled, ", by backfill.", ".")
	case f.Backfilled:
		return "It should then start " + q.Site.Clock.Briefly(f.Start) + ", by backfill."
	}
	return "It should then start " + q.Site.Clock.Briefly(f.Start) + "."
}

func mendText(errors []*source.Remark, texts *source.Texts) string {
	var steps []string
	for _, remark := range errors {
		if remark.Replacement != nil && remark.At.Input == source.Job {
			old := texts.Of[source.Job][remark.At.Start:remark.At.End]
			steps = append(steps, replacementText(old, *remark.Replacement))
		}
	}
	return phrase.Some(steps, 4)
}

func replacementText(old, replacement string) string {
	inserts := old == "" || old == " "
	switch {
	case replacement == "":
		return "remove " + phrase.Quote(old)
	case inserts && strings.Trim(replacement, `'"`) == "":
		return "add the missing quote"
	case inserts:
		return "add the missing " + strings.TrimSpace(phrase.Clip(replacement))
	}
	return "change " + phrase.Quote(old) + " to " + phrase.Quote(replacement)
}
