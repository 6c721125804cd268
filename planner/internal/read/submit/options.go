package submit

import (
	"path"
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
var Mattering = []string{"-n", "-R", "-m", "-gpu", "-M", "-q", "-app", "-P", "-W", "-J"}

var (
	withoutValue = strings.Fields("-x -I -Ip -Is -IS -ISp -ISs -IX -K -B -H -N -Ne -r -rn -ar -hl -ul -XF -tty")
	// lookGlued are options of their own that start like one that matters.
	lookGlued = strings.Fields("-nnodes -network -notify -mig -Jd -We")
	// notEvaluated bear on when or where the job runs.
	notEvaluated = strings.Fields("-nnodes -network -hostfile -w -b -H -U -sla -ext -extsched -clusters")
)

// takeOptions reads words up to the command. line is the directive that holds them, if any.
func (r *reader) takeOptions(s *Submission, words []word, line source.Range) {
	first, count := len(s.options), len(words)
	for len(words) > 0 && len(words[0].Value) > 1 && words[0].Value[0] == '-' && words[0].Value != "--" {
		var used int
		if s.mark(words[0]); s.FromQsub {
			used = s.qsubOption(words)
		} else {
			used = s.bsubOption(words)
		}
		for _, w := range words[:used] {
			s.checkQuotes(w)
		}
		if used == count && len(s.options) == first+1 && !s.FromQsub {
			s.options[first].line = line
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

func (s *Submission) mark(flag word) {
	if name, _ := splitGlued(flag.Value); s.marks != nil && !s.FromQsub {
		*s.marks = append(*s.marks, resreq.Mark{At: flag.Range(0, len(name)), Kind: "flag", Word: name})
	}
}

func (s *Submission) checkQuotes(w word) {
	switch {
	case w.fault != nil && w.fault.Text == "":
		s.Report.Reject(w.fault.At, "unclosed", "This quote closes nothing.").Replace("")
	case w.fault != nil:
		s.Report.Reject(w.fault.At, "unclosed", "The quote that opens %s is not closed.", phrase.Quote(w.Value)).Replace(w.fault.Text)
	case w.loose:
		s.Report.Warn(w.at, "needs-quotes", "Put %s in quotes. It is read whole here, but on the cluster it would be broken apart.", phrase.Clip(w.Value)).Replace(Quote(w.Value))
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
	nextIsOurs := len(words) > 1 && (slices.Contains(Mattering, words[1].Value) || words[1].Value == "-x")
	switch {
	case name == "-x":
		s.options = append(s.options, option{name: name, value: flag.Text, at: flag.at})
	case slices.Contains(withoutValue, name):
		s.Interactive = s.Interactive || strings.HasPrefix(name, "-I")
	case glued:
		s.options = append(s.options, option{name: name, value: flag.From(len(name)), at: flag.at})
	case slices.Contains(Mattering, name) && (len(words) == 1 || nextIsOurs):
		s.Report.Reject(flag.at, "no-value", "The option %s needs a value.", name).Replace("")
	case slices.Contains(Mattering, name):
		s.options = append(s.options, option{name: name, value: words[1].Text, at: flag.at.To(words[1].at)})
		return 2
	case !isIdentifier(strings.TrimLeft(name, "-")):
		// Its value is glued on, as in -oout.log or --queue=short.
		s.ignored = append(s.ignored, phrase.Clip(name))
	case len(words) == 1 || nextIsOurs:
		s.Report.Warn(flag.at, "no-value", "%s is not known to stand without a value, but has none here. It is passed over.", phrase.Clip(name))
	default:
		s.ignored = append(s.ignored, phrase.Clip(name))
		return 2
	}
	return 1
}

// takeCommand notes where the options end, and warns of a request that fell behind that.
func (s *Submission) takeCommand(words []word, inDirective bool) {
	first := words[0]
	switch {
	case holdsSection(first.Value) && !s.FromQsub:
		s.Report.Warn(first.at, "outside-request", "%s is not part of the request: it needs a -R of its own, or quotes around the whole.", phrase.Quote(first.Value)).
			Replace("-R " + Quote(first.Value))
	case inDirective:
		s.Report.Warn(first.at.To(words[len(words)-1].at), "directive-text", "This text is not an option, so the rest of the line is not read.")
	default:
		s.Command = first.Text
		for i := 1; i+1 < len(words); i++ {
			if words[i].Value == "-R" && holdsSection(words[i+1].Value) {
				s.Report.Warn(words[i].at.To(words[i+1].at), "after-command", "This -R stands after the command %s, so it goes to the command and not to bsub.", phrase.Quote(first.Value))
			}
		}
	}
}

// interpret turns the options into the job.
func (s *Submission) interpret() {
	var requests []source.Text
	last := map[string]option{}
	overridden := slices.ContainsFunc(s.options, func(o option) bool { return o.name == "-R" && o.overrides })
	for _, o := range s.options {
		if s.unfilled(o) {
			continue
		}
		before, repeated := last[o.name]
		switch {
		case o.name == "-R" && overridden && !o.overrides:
			s.Report.Note(o.at, "overridden", "The -R on the bsub line replaces this one.")
			continue
		case o.name == "-R":
			requests = append(requests, o.value)
		case repeated && before.overrides == o.overrides && before.value.Value != o.value.Value:
			s.Report.Warn(before.at, "repeated", "%s is given twice. The later value, %s, is used.", o.name, phrase.Quote(o.value.Value))
		}
		last[o.name] = o
	}
	for _, name := range append([]string{"-x", reserving}, Mattering...) {
		if o, given := last[name]; given {
			s.At[name] = o.value.Whole()
			s.apply(name, o.value.Trim())
		}
	}
	if !s.FromQsub && !s.Redirected && s.Form != Listing && looksLikeScript(s.Command.Value) && (requests == nil || s.Form == Script) {
		s.ScriptAsCommand = s.Command.Whole()
	}
	s.RunsMPI = strings.HasPrefix(path.Base(s.Command.Value), "mpi")
	s.Request = resreq.Parse(requests, resreq.FromJob, &s.Report, s.marks)
	if s.ignored != nil {
		s.Report.Note(source.Range{}, "options-ignored", "Not read, as no rule here depends on %s: %s.", phrase.Agree(len(phrase.Unique(s.ignored)), "it", "them"), phrase.Some(phrase.Unique(s.ignored), 12))
	}
}

// unfilled reports a variable or template that nobody filled in.
func (s *Submission) unfilled(o option) bool {
	text, depth := o.value.Value, 0
	for i := range len(text) {
		length := 0
		switch c := text[i]; c {
		case '[':
			depth++
		case ']':
			depth--
		case '$', '`':
			length = max(placeholderLength(text[i:]), 1+len(text[i+1:])-len(strings.TrimLeft(text[i+1:], nameCharacters)))
		case '{':
			length = templateLength(text, i, o.name == "-R" && depth <= 0)
		case '<':
			if i == 0 || strings.IndexByte("=[,- ", text[i-1]) >= 0 {
				length = placeholderLength(text[i:])
			}
		}
		if length > 1 {
			s.Report.Invalid(o.value.Range(i, i+length), "unfilled", "%s in %s was never filled in. Put its value in its place.", phrase.Clip(text[i:i+length]), o.name)
			return true
		}
	}
	return false
}

const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// templateLength is the length of a {template} at offset, or 0. Where a term of
// a request may stand, {ssd} is one only if no operator of terms is beside it.
func templateLength(text string, offset int, mayBeTerm bool) int {
	window := text[offset:min(len(text), offset+200)]
	end := strings.IndexByte(window, '}') + 1
	if end == 0 || strings.Trim(strings.Trim(window[:end], "{} "), nameCharacters+".") != "" {
		return 0
	}
	end += len(window[end:]) - len(strings.TrimLeft(window[end:], "}"))
	before, after := strings.TrimRight(text[:offset], " {"), strings.TrimLeft(text[offset+end:], " ")
	if mayBeTerm && ((before != "" && strings.ContainsAny(before[len(before)-1:], "*+|")) || (after != "" && strings.ContainsAny(after[:1], "+|@"))) {
		return 0
	}
	return end
}
