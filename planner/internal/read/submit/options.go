package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// option is one option that matters, under its bsub name.
type option struct {
	name  string
	value source.Text
	// at is what a rewrite replaces. line is the #BSUB line, if it holds nothing else.
	at, line source.Range
	// overrides marks an option of the bsub line that submits a script.
	overrides bool
}

// Mattering lists the options of bsub that take a value and bear on the answer.
var Mattering = []string{"-n", "-R", "-m", "-gpu", "-M", "-q", "-app", "-P", "-W", "-J", "-nnodes", "-b", "-w", "-U"}

// switches bear on the answer, and take no value. -I stands for all its kinds, such as -Is.
var switches = []string{"-x", "-H", "-I"}

var (
	withoutValue = strings.Fields("-x -I -Ip -Is -IS -ISp -ISs -IX -K -B -H -N -Ne -r -rn -ar -hl -ul -XF -tty")
	// lookGlued are options of their own that start like one that matters.
	lookGlued = strings.Fields("-network -notify -mig -Jd -We -wa -wt")
	// notEvaluated bear on when or where the job runs.
	notEvaluated = strings.Fields("-network -hostfile -g -sla -ext -extsched -clusters")
)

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
		s.Report.Reject(w.fault.At, "unclosed", "This quote closes nothing.").Replace("")
	case w.fault != nil:
		s.Report.Reject(w.fault.At, "unclosed", "The quote that opens %s is not closed.", phrase.Quote(w.Value)).Replace(w.fault.Text)
	case w.loose:
		remark := s.Report.Warn(w.at, "needs-quotes",
			"Put %s in quotes. It is read whole here, but on the cluster it would be broken apart.", phrase.Clip(w.Value))
		remark.Replace(phrase.ShellWord(w.Value))
	}
}

// splitGlued takes -n4 apart. Any other word is its own name.
func splitGlued(flag string) (name string, glued bool) {
	if slices.Contains(Mattering, flag) || slices.Contains(withoutValue, flag) || slices.Contains(lookGlued, flag) {
		return flag, false
	}
	for _, name := range Mattering {
		if strings.HasPrefix(flag, name) {
			return name, true
		}
	}
	return flag, false
}

// bsubOption reads the option that words starts with, and gives the words it used.
func (s *Submission) bsubOption(words []word) int {
	flag := words[0]
	name, glued := splitGlued(flag.Value)
	if slices.Contains(notEvaluated, name) {
		s.NotEvaluated = append(s.NotEvaluated, name)
	}
	matters := slices.Contains(Mattering, name)
	hasValue := len(words) > 1 && !slices.Contains(Mattering, words[1].Value) && !slices.Contains(switches, words[1].Value)
	switch {
	case slices.Contains(switches, name):
		s.options = append(s.options, option{name: name, value: flag.Text, at: flag.at})
	case slices.Contains(withoutValue, name) && strings.HasPrefix(name, "-I"):
		s.options = append(s.options, option{name: "-I", value: flag.Text, at: flag.at})
	case slices.Contains(withoutValue, name):
		// It has no bearing on the answer.
	case glued:
		s.options = append(s.options, option{name: name, value: flag.From(len(name)), at: flag.at})
	case matters && hasValue:
		s.options = append(s.options, option{name: name, value: words[1].Text, at: flag.at.To(words[1].at)})
		return 2
	case matters:
		s.Report.Reject(flag.at, "no-value", "The option %s needs a value.", name).Replace("")
	case !isIdentifier(strings.TrimLeft(name, "-")):
		// Its value is glued on, as in -oout.log or --queue=short.
		s.ignored = append(s.ignored, phrase.Clip(name))
	case hasValue:
		s.ignored = append(s.ignored, phrase.Clip(name))
		return 2
	default:
		s.Report.Warn(flag.at, "no-value",
			"%s is not known to stand without a value, but has none here. It is passed over.", phrase.Clip(name))
	}
	return 1
}

// takeCommand notes where the options end, and warns of a request that fell behind that.
func (s *Submission) takeCommand(words []word, inDirective bool) {
	first := words[0]
	switch {
	case holdsSection(first.Value) && !s.FromQsub:
		remark := s.Report.Warn(first.at, "outside-request",
			"%s is not part of the request: it needs a -R of its own, or quotes around the whole.", phrase.Quote(first.Value))
		remark.Replace("-R " + phrase.ShellWord(first.Value))
	case inDirective:
		last := words[len(words)-1]
		s.Report.Warn(first.at.To(last.at), "directive-text", "This text is not an option, so the rest of the line is not read.")
	default:
		s.Command = first.Text
		s.warnOfLateRequests(words[1:])
	}
}

func (s *Submission) warnOfLateRequests(arguments []word) {
	for i := 1; i < len(arguments); i++ {
		flag := arguments[i-1]
		value := arguments[i]
		if flag.Value == "-R" && holdsSection(value.Value) {
			s.Report.Warn(flag.at.To(value.at), "after-command",
				"This -R stands after the command %s, so it goes to the command and not to bsub.", phrase.Quote(s.Command.Value))
		}
	}
}
