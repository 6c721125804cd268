package explain

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// fixTexts words each fix: what it does, and then what it gives up.
func (q *Inquiry) fixTexts(found []fix.Fix) (fixes []result.Fix) {
	for _, f := range found {
		var does []string
		givesUp := ""
		for _, edit := range f.Edits {
			words := q.editWords(edit)
			does = append(does, words.does)
			if words.givesUp != "" {
				givesUp += " " + sentence(words.givesUp)
			}
		}
		text := sentence(phrase.List(does, "and")) + givesUp
		if f.OnBusyGPUs {
			text += " That takes a busy GPU, so it works only if its holder allows sharing."
		}
		if f.Verdict == result.Pends && q.Judged == nil {
			text += " The job is then accepted, but pends."
		}
		shown := result.Fix{Text: text, Job: f.Text, Command: f.Command, Change: f.Change, Options: f.Options}
		if f.Timing != nil {
			shown.Timing = Timing(*f.Timing, q.Site.Clock)
			shown.Text += startOfFix(*f.Timing, shown.When)
		}
		fixes = append(fixes, shown)
	}
	return fixes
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

// startOfFix closes the text of a fix that does not start now.
func startOfFix(t forecast.Timing, when string) string {
	switch {
	case t.Start == 0 || when == "":
		return ""
	case t.Backfilled:
		return " It then starts " + when + ", by backfill."
	}
	return " It then starts " + when + "."
}
