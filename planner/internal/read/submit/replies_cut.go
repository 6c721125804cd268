package submit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file takes what the cluster printed out of a job text. That comes before the submissions are read, as a site's
// message may have a bsub line of its own in it.

// replyCutter goes through the lines of a job text once.
type replyCutter struct {
	lines []source.Text
	// isTaken marks the lines of replies.
	isTaken []bool
	// program is that of the last command above the line at hand, or "".
	program string
	// takesLoose is set where a pend reason by itself can be of no listed job.
	takesLoose bool

	replies []reply
	summary *job.Summary
}

// cutReplies gives the text without its replies.
func (r *Jobs) cutReplies(text source.Text) (rest source.Text, replies []reply) {
	c := replyCutter{lines: text.Lines(), takesLoose: !r.listsJobs}
	c.isTaken = make([]bool, len(c.lines))
	for i := range c.lines {
		if c.isTaken[i] || c.text(i) == "" {
			continue
		}
		if !c.takeNotice(i) && !c.takeRefusal(i) && !c.takeSummary(i) && !c.takeReasons(i) {
			if program := programIn(c.text(i)); program != "" {
				c.program = program
			}
		}
	}
	r.summary = c.summary
	if !slices.Contains(c.isTaken, true) {
		return text, nil
	}
	var kept source.Builder
	for i, start := 0, 0; i < len(c.lines); i++ {
		_, next := source.LineEnd(text.Value, start)
		if !c.isTaken[i] {
			kept.Add(text.Slice(start, next))
		}
		start = next
	}
	return kept.Text(), c.replies
}

func (c *replyCutter) text(i int) string {
	if i < 0 || i >= len(c.lines) {
		return ""
	}
	return strings.TrimSpace(c.lines[i].Value)
}

// take marks some lines, and gives their place.
func (c *replyCutter) take(first, last int) source.Range {
	for i := first; i <= last; i++ {
		c.isTaken[i] = true
	}
	return c.lines[first].Trim().Whole().To(c.lines[last].Trim().Whole())
}

// joined is some lines as one, without the frame that a site draws around them.
func (c *replyCutter) joined(first, last int) string {
	var words []string
	for i := first; i <= last; i++ {
		if line := strings.Trim(c.text(i), frameSigns); strings.Trim(line, frameSigns+"-_~+") != "" {
			words = append(words, strings.Fields(line)...)
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), ". . ", ". ")
}

const frameSigns = "#*=|` \t"

var (
	prompt     = regexp.MustCompile(`^(?:[$%>]|(?:\(\S+\) )?(?:\[[^\]]*\]|\S*[@~]\S*) ?[$#%>]|\S+\$) +(\S+)`)
	lsfCommand = regexp.MustCompile(`^b(sub|mod|switch|top|bot|jobs|kill|hist|queues|hosts|stop|resume|peek)( |$)`)

	changingPrograms = []string{"bmod", "bswitch", "btop", "bbot"}
)

// programIn is the program that a line runs, if it has a prompt or is one of LSF's commands. Else it is "".
func programIn(line string) string {
	line = strings.TrimSpace(line)
	if program, _ := findProgram(line); program != "" {
		return program
	}
	if line == "" || !strings.ContainsAny(line, "$#%>") && line[0] != 'b' {
		return ""
	}
	if found := prompt.FindStringSubmatch(line); found != nil {
		return path.Base(found[1])
	}
	return strings.TrimSpace(lsfCommand.FindString(line))
}

var acknowledgement = regexp.MustCompile(`^Job <(\d+)> is submitted to`)

// takeNotice takes bsub's word that it has the job, and what it prints between << and >> while the job waits.
func (c *replyCutter) takeNotice(i int) (taken bool) {
	if found := acknowledgement.FindStringSubmatch(c.text(i)); found != nil {
		c.replies = append(c.replies, reply{id: found[1], at: c.take(i, i)})
		return true
	}
	if !strings.HasPrefix(c.text(i), "<<") {
		return false
	}
	last := i
	for !strings.HasSuffix(c.text(last), ">>") {
		if last++; last-i > mostReplyLines || strings.HasPrefix(c.text(last), "<<") {
			return false
		}
	}
	p := reply{at: c.take(i, last)}
	said := strings.Trim(c.joined(i, last), "<> ")
	switch {
	case strings.HasPrefix(said, "Starting on"):
		p.hasStarted = true
	case strings.Contains(said, ";"):
		p.reasons = reasonsIn(said, p.at)
	}
	c.replies = append(c.replies, p)
	return true
}

// mostReplyLines bounds the lines of one reply, and longestReply those that are looked into.
const (
	mostReplyLines = 30
	longestReply   = 4096
)

var (
	// printing is a line of a script that prints a message of its own.
	printing = regexp.MustCompile(`(^|[;&|{]|then |else )\s*(echo|printf|print|die)\b`)
	// wrappedClosing is the last line of a refusal that a mail or a terminal has wrapped.
	wrappedClosing = regexp.MustCompile(`^(not )?(submitted|modified)\.$`)
)

func (c *replyCutter) takeRefusal(i int) (taken bool) {
	line := c.text(i)
	first, last := i, i
	isComment := strings.HasPrefix(line, "#") && !refusal.IsBanner(line)
	isWrapped := len(line) < 16 && wrappedClosing.MatchString(line) && i > 0 && refusal.HasClosing(c.joined(i-1, i))
	switch {
	case len(line) > longestReply || isComment:
		return false
	case c.text(i+1) == "255" && strings.HasSuffix(line, "echo $?"):
		return c.takeExitStatus(i)
	case refusal.HasClosing(line) || isWrapped:
		if printing.MatchString(line) {
			return false
		}
		first = c.startOfRefusal(i)
	case refusal.IsBanner(line):
		if printing.MatchString(line) {
			return false
		}
		first, last = c.startOfSiteWords(i), c.endOfBanner(i)
	case !c.mayBeAnswered() || !refusal.Parse(line).IsWhole():
		return false
	case refusal.Parse(line).Is(refusal.Usage):
		words, _, _ := strings.Cut(line, " [")
		c.addRefusal(words, c.take(i, c.endOfUsage(i)))
		return true
	}
	c.addRefusal(c.joined(first, last), c.take(first, last))
	return true
}

// takeExitStatus takes echo $? and its 255: as the end of the refusal above, or as the only sign of one.
func (c *replyCutter) takeExitStatus(i int) (taken bool) {
	last := len(c.replies) - 1
	switch {
	case last >= 0 && c.replies[last].refusal != "" && c.isTaken[i-1]:
		c.replies[last].at = c.replies[last].at.To(c.take(i, i+1))
	case programIn(c.text(i-1)) == "bsub":
		c.addRefusal(refusal.ExitStatus, c.take(i, i+1))
	default:
		return false
	}
	return true
}

// mayBeAnswered reports that LSF's words here would be about a submission or a change, and not about some look-up.
func (c *replyCutter) mayBeAnswered() bool {
	return c.program == "" && c.takesLoose || c.program == "bsub" || slices.Contains(changingPrograms, c.program)
}

func (c *replyCutter) addRefusal(text string, at source.Range) {
	// bswitch and btop print no closing, and without one the words would pass for those of bsub.
	if !refusal.HasClosing(text) && !refusal.Parse(text).OfChange && slices.Contains(changingPrograms, c.program) {
		text = strings.TrimSuffix(text, ".") + refusal.OfAChange
	}
	isOfChange := refusal.Parse(text).OfChange
	c.replies = append(c.replies, reply{refusal: text, isOfChange: isOfChange, at: at})
}

// startOfRefusal finds the first line of the refusal that ends in a line.
func (c *replyCutter) startOfRefusal(last int) (first int) {
	const mostWraps = 3
	first = last
	for !refusal.HasClosing(c.joined(first, last)) && first > 0 {
		first--
	}
	for start := first; start >= max(0, last-mostWraps) && (start == first || c.isMessage(start)); start-- {
		if said := refusal.Parse(c.joined(start, last)); said.Is(refusal.Esub) {
			return c.startOfSiteWords(start)
		} else if said.Entry != nil {
			return c.startOfSentence(start)
		}
	}
	if strings.HasPrefix(strings.TrimLeft(c.joined(first, last), ". "), "Job not") {
		// The reason stands above.
		return c.startOfSiteWords(first)
	}
	return first
}

// startOfSentence goes up from a line that starts in the middle of a sentence.
func (c *replyCutter) startOfSentence(line int) int {
	if line > 0 && c.isMessage(line-1) && strings.HasPrefix(c.text(line-1), "Error ") {
		return line - 1
	}
	return line
}

// isMessage reports a line that is neither blank, nor a part of a job, a command or another reply.
func (c *replyCutter) isMessage(i int) bool {
	line := c.text(i)
	return line != "" && !c.isTaken[i] && !isDirective(c.lines[i]) && !strings.HasPrefix(line, "```") &&
		!strings.HasSuffix(c.text(i-1), `\`) && !startsWithOption(line) && programIn(line) == ""
}

// startOfSiteWords finds the first line of what a site's check printed above a line.
func (c *replyCutter) startOfSiteWords(line int) int {
	if command := c.commandAbove(line); command >= 0 {
		for command++; strings.HasSuffix(c.text(command-1), `\`) || c.text(command) == ""; {
			if command++; command >= line {
				return line
			}
		}
		return command
	}
	// Nothing shows where the message starts, and the lines of a script must never be taken for it.
	first := line
	for i := line - 1; i >= max(0, line-mostReplyLines); i-- {
		words := c.joined(i, i)
		switch {
		case words == "" && (first == line || c.text(i) != ""):
		case c.isMessage(i) && isSentence(words):
			first = i
		default:
			return first
		}
	}
	return first
}

var sentence = regexp.MustCompile(`^(\S+: +\S+|[A-Z][A-Za-z']*,?( \S+)|\[\w+\] \S+) \S`)

// isSentence tells a site's message from a line of a script.
func isSentence(line string) bool { return sentence.MatchString(line) }

// commandAbove finds the command whose output a line is in, or gives -1.
// Under a prompt, a bsub line without one is the site's own example.
func (c *replyCutter) commandAbove(line int) (command int) {
	command = -1
	for i := line - 1; i >= max(0, line-mostReplyLines) && !c.isTaken[i]; i-- {
		text := c.text(i)
		switch {
		case isDirective(c.lines[i]) || strings.Contains(text, "<<") || strings.HasPrefix(text, "```"):
			return command
		case prompt.MatchString(text) && !startsWithOneOf(c.lines[i].Value, blanks):
			if programIn(text) == "cat" {
				return command
			}
			return i
		case command < 0 && lsfCommand.MatchString(c.lines[i].Value):
			command = i
		}
	}
	return command
}

// endOfBanner finds the last line of the reasons that a site lists under its banner.
func (c *replyCutter) endOfBanner(line int) (last int) {
	last = line
	for i := line + 1; i < min(len(c.lines), line+mostReplyLines); i++ {
		text := c.text(i)
		isIndented := startsWithOneOf(c.lines[i].Value, blanks)
		switch {
		case text == "":
		case !c.isMessage(i) && !isIndented, strings.HasPrefix(text, "#!"), isDirective(c.lines[i]):
			return last
		case refusal.HasClosing(text):
			return i
		default:
			last = i
		}
	}
	return last
}

func (c *replyCutter) endOfUsage(line int) int {
	for line+1 < len(c.lines) && (startsWithOneOf(c.lines[line+1].Value, blanks+"[") && c.text(line+1) != "") {
		line++
	}
	return line
}
