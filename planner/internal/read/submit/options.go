package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// option is one option that matters, under its bsub name.
type option struct {
	name  string
	value source.Text
	// at is what a rewrite replaces. line is the #BSUB line, if it holds nothing else.
	at, line source.Range
	// quote is the one that its whole value stands in, or 0.
	quote byte
	// overrides marks an option of the bsub line that submits a script.
	overrides bool
}

// mark tells an editor where an option of bsub stands.
func (s *Submission) mark(flag word) {
	if s.marks == nil {
		return
	}
	name, _ := splitGlued(flag.Value)
	*s.marks = append(*s.marks, resreq.Mark{At: flag.Range(0, len(name)), Kind: "flag", Word: name})
}

// takeOptions reads words up to the command. line is the directive that holds them, if any.
func (s *Submission) takeOptions(words []word, line source.Range) {
	earlier := len(s.options)
	wordsInLine := len(words)
	for len(words) > 0 && isFlag(words[0].Value) {
		used := s.takeOption(words)
		s.typed = append(s.typed, words[:used])
		for _, w := range words[:used] {
			s.checkQuotes(w)
		}
		fillsLine := used == wordsInLine && len(s.options) == earlier+1
		if fillsLine && (!s.FromQsub || s.options[earlier].name == "-H") {
			s.options[earlier].line = line
		}
		words = words[used:]
	}
	if len(words) > 0 && words[0].Value == "--" {
		words = words[1:]
	}
	if len(words) > 0 {
		s.takeCommand(words, line.Input != source.Nowhere)
	}
}

func isFlag(text string) bool { return strings.HasPrefix(text, "-") && text != "-" && text != "--" }

// takeOption reads the option that words starts with, and gives the number of words it used.
func (s *Submission) takeOption(words []word) int {
	if s.FromQsub {
		return s.qsubOption(words)
	}
	s.mark(words[0])
	return s.bsubOption(words)
}

func (s *Submission) checkQuotes(w word) {
	switch {
	case w.fault != nil && w.fault.Text == "":
		s.Report.Reject(w.fault.At, remarks.Unclosed, "This quote closes nothing.").Replace("")
	case w.fault != nil:
		s.Report.Reject(w.fault.At, remarks.Unclosed,
			"The quote that opens %s is not closed.", phrase.Quote(w.Value)).Replace(w.fault.Text)
	case w.loose:
		remark := s.Report.Warn(w.at, remarks.NeedsQuotes,
			"Put %s in quotes. It is read whole here, but on the cluster it would be broken apart.",
			phrase.Clip(w.Value))
		remark.Replace(phrase.ShellWord(w.Value))
	}
}

// bsubOption reads the option that words starts with, and gives the words it used.
func (s *Submission) bsubOption(words []word) int {
	flag := words[0]
	name, glued := splitGlued(flag.Value)
	switch {
	case slices.Contains(interactive, name):
		s.options = append(s.options, option{name: "-I", value: flag.Text, at: flag.at})
		return 1
	case slices.Contains(switches, name):
		s.options = append(s.options, option{name: name, value: flag.Text, at: flag.at})
		return 1
	case slices.Contains(withoutValue, name):
		return 1
	case glued:
		quote := quoteAround(flag.written[len(name):])
		s.valued(option{name: name, value: flag.From(len(name)), at: flag.at, quote: quote})
		return 1
	case name == "-n" && len(words) > 2 && continuesCounts(words[1].Value, words[2].Value):
		return s.splitCounts(words)
	case len(words) > 1 && !slices.Contains(allOptions, words[1].Value) && !strings.Contains(name, "="):
		quote := quoteAround(words[1].written)
		s.valued(option{name: name, value: words[1].Text, at: flag.at.To(words[1].at), quote: quote})
		return 2
	case slices.Contains(Mattering, name):
		s.Report.Reject(flag.at, remarks.NoValue, "The option %s needs a value.", name).Replace("")
	case slices.Contains(takingAValue, name):
		s.Report.Warn(flag.at, remarks.NoValue, "%s needs a value, and has none here. It is passed over.", name)
	default:
		name, _, _ = strings.Cut(name, "=")
		s.valued(option{name: name, at: flag.at})
	}
	return 1
}

// valued sorts an option that takes a value. One that is not known may bear on a start, for all we can tell.
func (s *Submission) valued(o option) {
	switch {
	case slices.Contains(Mattering, o.name):
		s.options = append(s.options, o)
	case slices.Contains(namingAFile, o.name):
		s.Report.Invalid(o.at, remarks.OptionsInAFile,
			"%s takes the job's options from a file, which is not read. "+
				"Paste them as a bsub line, or paste the job's bjobs -l.", o.name)
	case slices.Contains(harmless, o.name):
		s.ignored = append(s.ignored, o.name)
	default:
		s.NotEvaluated = append(s.NotEvaluated, phrase.Clip(o.name))
	}
}

// quoteAround is the quote that a whole value stands in, or 0.
func quoteAround(written string) byte {
	if len(written) < 2 || !isOneOf(written[0], `'"`) {
		return 0
	}
	if end, closed := closingQuote(written, 0); !closed || end != len(written)-1 {
		return 0
	}
	return written[0]
}

// continuesCounts reports the two words of -n 4, 8 or -n 4 ,8.
func continuesCounts(first, second string) bool {
	both := first + second
	meetAtComma := endsWithOneOf(first, ",") || startsWithOneOf(second, ",")
	return strings.Count(both, ",") == 1 && madeOf(both, digits+",") && meetAtComma
}

func (s *Submission) splitCounts(words []word) (used int) {
	used = 3
	if words[2].Value == "," && len(words) > 3 && madeOf(words[3].Value, digits) {
		used = 4
	}
	counts := ""
	for _, w := range words[1:used] {
		counts += w.Value
	}
	at := words[1].at.To(words[used-1].at)
	s.Report.Reject(at, remarks.BadCount,
		"A range is written without blanks, or bsub takes its end for the command.").Replace(counts)
	s.options = append(s.options, option{name: "-n", value: source.Replacing(at, counts), at: words[0].at.To(at)})
	return used
}

// takeCommand notes where the options end, and warns of a request that fell behind that.
func (s *Submission) takeCommand(words []word, inDirective bool) {
	first := words[0]
	switch {
	case holdsSection(first.Value) && !s.FromQsub:
		remark := s.Report.Warn(first.at, remarks.OutsideRequest,
			"%s is not part of the request: it needs a -R of its own, or quotes around the whole.",
			phrase.Quote(first.Value))
		remark.Replace("-R " + phrase.ShellWord(first.Value))
		s.notRead(first.Value)
	case inDirective:
		last := words[len(words)-1]
		if slices.ContainsFunc(words, func(w word) bool { return isFlag(w.Value) || startsWithOneOf(w.Value, "${") }) {
			s.notRead(first.Value)
		}
		s.Report.Warn(first.at.To(last.at), remarks.DirectiveText,
			"This text is not an option, so the rest of the line is not read.")
	default:
		s.Command = first.Text
		s.commandStart = first.at.Start
		s.warnOfLateRequests(words[1:])
		// A variable with more after it may hold options as well as the command.
		if startsWithOneOf(first.written, "${") && len(words) > 1 && !strings.Contains(first.Value, "/") {
			s.notRead(first.Value)
		}
	}
}

// notRead has the headline tell of a text that looks like a part of the job.
func (s *Submission) notRead(text string) {
	opening := strings.ToValidUTF8(text[:min(len(text), 40)], "")
	s.NotRead = append(s.NotRead, phrase.Quote(opening)+", which may be part of the job")
}

func (s *Submission) warnOfLateRequests(arguments []word) {
	for i := 1; i < len(arguments); i++ {
		flag := arguments[i-1]
		value := arguments[i]
		if flag.Value == "-R" && holdsSection(value.Value) {
			s.Report.Warn(flag.at.To(value.at), remarks.AfterCommand,
				"This -R stands after the command %s, so it goes to the command and not to bsub.",
				phrase.Quote(s.Command.Value))
		}
	}
}
