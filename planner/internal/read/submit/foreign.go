package submit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file tells a job from what is only about one: a workflow tool's settings, or a log. Those are not read, as what
// a tool submits rests on its version and on files that were not pasted.

// tool is a program that writes submissions.
type tool struct {
	name string
	// settings matches what only its own files hold, and mention anything that points to it.
	settings, mention *regexp.Regexp
	// job tells where to find what it submitted.
	job string
}

var tools = []tool{
	{
		"Nextflow",
		regexp.MustCompile(`(?m)^#!.*nextflow|^(process|executor|profiles)( \w+)? *\{|^(process|executor)\.\w+ *=|` +
			`^clusterOptions\b`),
		regexp.MustCompile(`(?i)nextflow|\.command\.(run|sh)|Error executing process|Failed to submit process`),
		"the file .command.run in the task's work directory",
	},
	{
		"Snakemake",
		regexp.MustCompile(`(?m)^rule \w+:|^"?(__default__|default-resources|set-resources)"? *:|` +
			`^cluster: |\bsnakemake .*--cluster`),
		regexp.MustCompile(`(?i)snakemake|snakefile|\bmem_mb\b|\blsf_(queue|extra|project)\b`),
		`the line "bsub call:" that snakemake --verbose prints`,
	},
	{
		"Dask",
		regexp.MustCompile(`(?m)\bLSFCluster\(|^jobqueue:|^(from|import) dask`),
		regexp.MustCompile(`(?i)\bdask`),
		"what print(cluster.job_script()) shows",
	},
	{
		"Cromwell",
		regexp.MustCompile(`(?m)^(backend|runtime) *\{|^(runtime-attributes|actor-factory) *=`),
		regexp.MustCompile(`(?i)cromwell|\.wdl\b`),
		"the file script.submit in the call's execution directory",
	},
}

// opening joins the first lines, which are enough to tell what a text is.
func opening(lines []source.Text) string {
	const enough = 8192
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Value[:min(len(line.Value), enough)] + "\n")
		if text.Len() > enough {
			break
		}
	}
	return text.String()
}

// refuseSettings takes the files of a tool, even one that starts as a script does or has a part of a bsub line in it.
// others are the lines outside any submission.
func (r *Jobs) refuseSettings(others []source.Text) (refused bool) {
	if r.listedHere() != nil || slices.ContainsFunc(r.found, (*Submission).standsAlone) {
		return false
	}
	lines := slices.Clone(others)
	for _, s := range r.found {
		lines = append(lines, source.Replacing(s.Whole, strings.TrimSpace(s.writtenLine())))
	}
	text := opening(lines)
	if at := slices.IndexFunc(tools, func(t tool) bool { return t.settings.MatchString(text) }); at >= 0 {
		r.general.Invalid(lines[0].Whole(), remarks.NoJob,
			"These are settings of %s, and not the job that it submits. %s", tools[at].name, tools[at].advice())
		return true
	}
	// One label above some options may be a person's, as in "Options:".
	return r.found != nil && len(settingShapes.FindAllString(opening(others), 2)) == 2 && r.refuseForeign(others)
}

var template = regexp.MustCompile(`\{[\w.]+\}`)

// standsAlone is false for what may be a value in some settings: options without their program, and a line with a
// blank for a tool to fill, as in -n {threads}.
func (s *Submission) standsAlone() bool {
	return s.Form != Line || (s.named && !template.MatchString(s.writtenLine()))
}

// writtenLine is a submission as it stands in the text, from the start of its line.
func (s *Submission) writtenLine() string {
	const farthest = 256
	before := s.pasted.Text[max(0, s.Whole.Start-farthest):s.Whole.Start]
	return before[strings.LastIndexAny(before, "\r\n")+1:] + s.pasted.Text[s.Whole.Start:s.Whole.End]
}

const orRecord = "the output of bjobs -l for the job."

func (t tool) advice() string { return "Paste " + t.job + ", or " + orRecord }

// refuseForeign takes any other settings, a log, and a tool's complaint.
func (r *Jobs) refuseForeign(lines []source.Text) (refused bool) {
	text := opening(lines)
	at := slices.IndexFunc(tools, func(t tool) bool { return t.mention.MatchString(text) })
	switch {
	case at >= 0 && (isForeign(text) || isProse(beforeSections(text)) || !startsAsRequest(text)):
		r.general.Invalid(lines[0].Whole(), remarks.NoJob,
			"This text is about %s, and lacks the job that it submits. %s", tools[at].name, tools[at].advice())
	case isForeign(text) || r.droppedBareWord:
		var places []string
		for _, t := range tools {
			places = append(places, "from "+t.name+", "+t.job)
		}
		r.general.Invalid(lines[0].Whole(), remarks.NoJob,
			"No job was found in this text, which may be a tool's settings or a log. "+
				"Paste the bsub line, the script, or %s If a workflow tool sent it, paste: %s.",
			orRecord, strings.Join(places, "; "))
	default:
		return false
	}
	return true
}

var (
	// settingShapes cannot start a line of a request: key: value, a block, a call, a dotted key,
	// the heading of an INI file, and a tag.
	settingShapes = regexp.MustCompile(`(?m)^(- |\{\s*)?["']?[A-Za-z_][\w.-]*["']? *:(\s|["'\[{])|^\w+( \w+)? +\{$|` +
		`^[\w.]+ *(=|<-) *[\w.]*[({]|^[\w.]+\(\s*\w+ *=[^=].*,|^[A-Za-z]\w*(\.\w+)+ *=[^=]|^\[[\w. -]+\]$|^<\??\w+[ >]`)
	// settingNames are what tools call the parts of a job. None is one of LSF's own resources.
	settingNames = regexp.MustCompile(`(?im)^(export )?(executor|queue|queue_?size|cpus?|cores|memory|mem_[mg]b|` +
		`time|walltime|runtime|threads|processes|project|account|cluster\w*|job_\w+|lsf_\w+|lsb_\w+)( *=[^=]| +["'\d])`)
	// logShapes are a time, a level, and the start of a record of lsb.acct or lsb.events.
	logShapes = regexp.MustCompile(`\d:\d\d:\d\d|\d{4}-\d\d-\d\d|\b(ERROR|WARN|WARNING|INFO|DEBUG|FATAL)\b|` +
		`(?m:^Traceback |^"[A-Z_]+\d?" "\d)`)
)

// isForeign goes by what stands before the first section, so that a request with a typo is still a request.
func isForeign(text string) bool {
	var uncommented strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			uncommented.WriteString(line)
		}
	}
	text = uncommented.String()
	head := beforeSections(text)
	// A section in quotes is the value of something else, unless the whole request is in them.
	afterFirst := head[min(1, len(head)):]
	isQuoted := strings.Count(afterFirst, `"`)%2 == 1 || strings.Count(afterFirst, "'")%2 == 1
	return (head != text && isQuoted && !strings.Contains(head, "==") && !strings.Contains(head, "!=")) ||
		settingShapes.MatchString(head) || settingNames.MatchString(head) || logShapes.MatchString(head) ||
		(head == text && isListOfSettings(text))
}

var (
	setting    = regexp.MustCompile(`\w *= *\S`)
	comparison = regexp.MustCompile(`[<>]|[=!]=|&&|\|\||\w\[`)
)

// isListOfSettings takes a=1, b=2. LSF reads = as a comparison too, so it must also fail as a condition.
func isListOfSettings(text string) bool {
	if !setting.MatchString(text) || comparison.MatchString(text) {
		return false
	}
	var faults source.Report
	condition := source.Verbatim(source.Job, 0, strings.ReplaceAll(text, "\n", " ")).Trim()
	resreq.Parse([]source.Text{withoutOuterQuotes(condition)}, resreq.FromJob, &faults, nil)
	return faults.Failed()
}

var (
	sectionName = `(?i)\b(` + strings.Join(resreq.SectionNames, "|") + `)`
	// unopenedSection starts a text and lacks its [, as in span hosts=1].
	unopenedSection = regexp.MustCompile(`^` + sectionName + `( +-?\w[^\[\s]*\]| +\w+=\w|\w*=\w+\])`)
	// sectionStart takes a mistyped bracket too, and a missing one at the start.
	sectionStart = regexp.MustCompile(sectionName + ` *[=:]? *[\[({]|` + unopenedSection.String())
)

func beforeSections(text string) string {
	if at := sectionStart.FindStringIndex(text); at != nil {
		return text[:at[0]]
	}
	return text
}

var bareProgram = regexp.MustCompile("^[`*]*(/\\S*/)?[bq]sub[`*]*$")

// dropBareWords takes back each "bsub" that stands alone on its line amid prose, as in a tool's report of a failure.
func (r *Jobs) dropBareWords(others []source.Text) {
	isSentence := func(line source.Text) bool {
		text := line.Value
		return isLetter(text[0]) && !runsLSFCommand.MatchString(text) && (isProse(text) || endsWithOneOf(text, ".:?"))
	}
	kept := slices.DeleteFunc(slices.Clone(r.found), func(s *Submission) bool {
		return s.Form == Line && s.typed == nil &&
			bareProgram.MatchString(strings.TrimSpace(r.pasted.Text[s.Whole.Start:s.Whole.End]))
	})
	if len(kept) == len(r.found) || !slices.ContainsFunc(others, isSentence) {
		return
	}
	r.found, r.droppedBareWord = kept, true
	if len(kept) == 0 {
		r.found = nil
	}
}

// wordsAboutBsub follow its name in a sentence, and are no job's command.
var wordsAboutBsub = strings.Fields("failed fails exited returned returns command error is was does did has says said")

// speaksOfProgram takes the text after a program's name, as in "bsub failed" and "bsub call: …".
func speaksOfProgram(after string) bool {
	after = strings.TrimLeft(after[:min(len(after), 64)], blanks)
	word, rest, _ := strings.Cut(after, " ")
	// "bsub command" alone is how manuals write a submission.
	return !strings.HasPrefix(word, "-") &&
		(strings.HasSuffix(word, ":") || (slices.Contains(wordsAboutBsub, word) && (rest != "" || word != "command")))
}
