// Package remarks is the catalogue of what an answer may remark on, and of who reads each remark.
package remarks

import "github.com/spanplan/spanplan/planner/result"

// Kind is one entry of the catalogue. Its sentence stands where the remark is made, beside the facts that it needs.
type Kind struct {
	Code   string
	Reader result.Reader
	// Reply stands in a reply for a message that may quote a command, a path or a line that was passed over.
	Reply string
	// IsStyle marks advice for a job about to be submitted.
	IsStyle bool
}

// ForOwner is a kind that the job's owner reads. Only such remarks go into a reply.
func ForOwner(code string) Kind { return Kind{Code: code, Reader: result.Owner} }

func onStyle(code string) Kind { return Kind{Code: code, Reader: result.Owner, IsStyle: true} }

func forEngineer(code string) Kind { return Kind{Code: code, Reader: result.Engineer} }

func onReading(code string) Kind { return Kind{Code: code, Reader: result.Reading} }

func (k Kind) inReply(text string) Kind {
	k.Reply = text
	return k
}

// What bsub is given.
var (
	Unclosed = ForOwner("unclosed").
			inReply("A quote or a bracket in the submission lacks its partner.")
	NeedsQuotes = ForOwner("needs-quotes").
			inReply("The value of an option needs quotes, or the shell will break it apart.")
	NoValue        = ForOwner("no-value")
	OptionsInAFile = ForOwner("options-in-a-file")
	BadCount       = ForOwner("bad-count")
	BadNumber      = ForOwner("bad-number")
	BadArray       = ForOwner("bad-array")
	BadTime        = ForOwner("bad-time")
	OutsideRequest = ForOwner("outside-request").
			inReply("A part of the request stands outside -R. It needs a -R of its own, or quotes around the whole.")
	DirectiveText = ForOwner("directive-text")
	AfterCommand  = ForOwner("after-command").
			inReply("A -R stands after the command, so it goes to the command and not to bsub.")
	Repaired        = ForOwner("repaired")
	NotADirective   = ForOwner("not-a-directive")
	NoDirectives    = ForOwner("no-directives")
	Overridden      = ForOwner("overridden")
	Repeated        = ForOwner("repeated")
	Unfilled        = ForOwner("unfilled")
	Quoted          = ForOwner("quoted")
	ScriptAsCommand = ForOwner("script-as-command")
	Continuation    = ForOwner("continuation")
	FractionalLimit = ForOwner("fractional-limit")
	LowerCaseUnit   = ForOwner("lower-case-unit")
	OtherScheduler  = ForOwner("other-scheduler")
	CannotNarrow    = ForOwner("cannot-narrow")
)

// The request language.
var (
	Syntax           = ForOwner("syntax")
	Conflict         = ForOwner("conflict")
	UnknownName      = ForOwner("unknown-name")
	PtileWithoutSame = onStyle("ptile-without-same")
	JoinedSections   = ForOwner("joined-sections")
	EmptySection     = ForOwner("empty-section")
	OldAnd           = ForOwner("old-and")
	UnquotedValue    = ForOwner("unquoted-value")
	NotReservable    = ForOwner("not-reservable")
	RisingPhases     = ForOwner("rising-phases")
)

// A job that is valid, and may not do what was meant.
var (
	NoAllowedCount        = ForOwner("no-allowed-count")
	UnusableAlternative   = ForOwner("unusable-alternative")
	NoSpan                = onStyle("no-span")
	LimitOnly             = onStyle("limit-only")
	LimitBelowReservation = onStyle("limit-below-reservation")
	Array                 = onStyle("array")
	PerJobSort            = onStyle("per-job-sort")
	MinimumRaised         = ForOwner("minimum-raised")
	PtileAboveN           = ForOwner("ptile-above-n")
	UnsetValue            = ForOwner("unset-value")
	Backwards             = ForOwner("backwards")
	Contradiction         = ForOwner("contradiction")
	UnknownBoolean        = ForOwner("unknown-boolean")
	UnknownValue          = ForOwner("unknown-value")
	Routed                = ForOwner("routed")
	Limited               = ForOwner("limited")
)

// What the answer assumes, and how far it looked.
var (
	Assumed        = forEngineer("assumed")
	Delay          = forEngineer("delay")
	Phases         = forEngineer("phases")
	XCEExtension   = forEngineer("xce-extension")
	LocalUnknown   = forEngineer("local-unknown")
	NotExhaustive  = forEngineer("not-exhaustive")
	Snapshot       = forEngineer("snapshot")
	Unchecked      = forEngineer("unchecked")
	FewCPUs        = forEngineer("few-cpus")
	StoppedEarly   = forEngineer("stopped-early")
	PlacementsCut  = forEngineer("placements-cut")
	OptionsIgnored = forEngineer("options-ignored")
	Modified       = forEngineer("modified")
	NotModified    = forEngineer("not-modified")
	SeveralJobs    = forEngineer("several-jobs")
	ReasonsUnused  = forEngineer("reasons-unused")
	Dialect        = forEngineer("dialect")
	ClusterAge     = forEngineer("cluster-age")
	Contradicted   = forEngineer("contradicted")
	FileWins       = forEngineer("file-wins")
	CommandFailed  = forEngineer("command-failed")
)

// The input as a whole.
var (
	Empty     = onReading("empty")
	NoJob     = onReading("no-job")
	NoSuchJob = onReading("no-such-job")
	NoRequest = onReading("no-request")
	NoTable   = onReading("no-table").
			inReply("No table of hosts or of jobs was found where one is needed.")
	Limit       = onReading("limit")
	More        = onReading("more")
	Encoding    = onReading("encoding")
	Binary      = onReading("binary")
	Version     = onReading("version")
	LeftOut     = onReading("left-out")
	LineIgnored = onReading("line-ignored")
	CutCapture  = onReading("cut-capture")
	NotCaptured = onReading("not-captured")
	Cluster     = onReading("cluster")
	Setting     = onReading("setting")
	Change      = onReading("change")
)

// Tables of hosts.
var (
	RepeatedColumn     = onReading("repeated-column")
	NoName             = onReading("no-name")
	BadRange           = onReading("bad-range")
	Negative           = onReading("negative")
	NoUnit             = onReading("no-unit")
	AmbiguousNumber    = onReading("ambiguous-number")
	NotANumber         = onReading("not-a-number")
	FreeAboveInstalled = onReading("free-above-installed")
	CutNames           = onReading("cut-names")
	RepeatedHost       = onReading("repeated-host")
	NoSlots            = onReading("no-slots")
	NotInBhosts        = onReading("not-in-bhosts")
	Condensed          = onReading("condensed")
	FullWithRoom       = onReading("full-with-room")
	UnknownStatus      = onReading("unknown-status")
	RowWidth           = onReading("row-width")
	ShortRow           = onReading("short-row")
	SpreadsheetError   = onReading("spreadsheet-error")
	BadJSON            = onReading("bad-json")
	Partial            = onReading("partial")
)

// Lists of jobs.
var (
	AmbiguousRecord = onReading("ambiguous-record")
	CutRecord       = onReading("cut-record")
	Rewrapped       = onReading("rewrapped")
	CombinedUnread  = onReading("combined-unread")
	NoHosts         = onReading("no-hosts")
	BadHosts        = onReading("bad-hosts")
	UnknownHost     = onReading("unknown-host")
	OverHeld        = onReading("over-held")
	ProjectSpelling = onReading("project-spelling")
	BadListedTime   = onReading("bad-time")
)

// Rules.
var (
	Section     = onReading("section")
	Include     = onReading("include")
	FieldUnread = onReading("field-unread")
	BadYAML     = onReading("bad-yaml")
	Policy      = onReading("policy")
	Shares      = onReading("shares")
)
