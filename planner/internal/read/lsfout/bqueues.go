package lsfout

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Bqueues is one row for each queue. NJOBS includes pending slots, so it is not the use.
//
//	QUEUE_NAME  PRIO  STATUS       MAX  JL/U  JL/P  JL/H  NJOBS  PEND  RUN  SUSP
//	short         30  Open:Active  200    40     -     -     90    10   80     0
var Bqueues = &paste.Format{
	Name:       "bqueues",
	Command:    "bqueues",
	Shows:      "the rules of queues",
	Gives:      "Each queue's status, its slot limits and their use.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"queue_name"},
	Detect:     tableOf(startsQueueRows, hasQueueStatus),
	Read:       readQueueRows,
}

// QueueNameWidth is the length to which bqueues cuts a name without -w.
const QueueNameWidth = 15

// namedCells is a row whose cells are looked up by their headings.
type namedCells struct {
	headings
	cells []scan.Cell
}

// at gives an empty cell for a heading that the table lacks.
func (n namedCells) at(heading string) scan.Cell {
	if i := n.index(heading); i >= 0 && i < len(n.cells) {
		return n.cells[i]
	}
	return scan.Cell{}
}

// slotsHeld adds up running, suspended and reserved slots. It gives nil for a row that has no numbers.
func (n namedCells) slotsHeld() *amount.Amount {
	held := policyvalue.Limit(n.at("RUN").Text)
	if held == nil {
		return nil
	}
	for _, heading := range []string{"SUSP", "SSUSP", "USUSP", "RSV"} {
		if more := policyvalue.Limit(n.at(heading).Text); more != nil {
			*held += *more
		}
	}
	// Plain bqueues has no RSV, but reserved slots are in its NJOBS.
	all, pending := policyvalue.Limit(n.at("NJOBS").Text), policyvalue.Limit(n.at("PEND").Text)
	if all != nil && pending != nil && !n.has("RSV") {
		*held = max(*held, *all-*pending)
	}
	return held
}

// eachNamedRow visits the rows of a table whose every row has a word for each heading. isRow tells a row from chatter.
func eachNamedRow(r *paste.Reader, header scan.Line, isRow func(line scan.Line) bool, visit func(row namedCells)) {
	h := headings(header.Words())
	r.Keep(header)
	for !r.Done() {
		line := r.Next()
		cells := line.Words()
		switch {
		case isRow(line) && len(cells) == len(h):
			r.Keep(line)
			visit(namedCells{h, cells})
		case isRow(line):
			r.Damaged(r.Whole(line), remarks.RowWidth,
				"This row has %s, but the header has %s. Was it cut short or wrapped?",
				phrase.Count(len(cells), "value"), phrase.Count(len(h), "column"))
		case line.Text != header.Text:
			r.Skip(line)
		}
	}
}

func startsQueueRows(_ *paste.Cutter, line scan.Line) bool {
	return headingsAfter("QUEUE_NAME", line).has("STATUS")
}

func hasQueueStatus(line scan.Line) bool {
	return strings.Contains(line.Text, " Open:") || strings.Contains(line.Text, " Closed:") ||
		strings.Contains(line.Text, "\tOpen:") || strings.Contains(line.Text, "\tClosed:")
}

func readQueueRows(r *paste.Reader, header scan.Line) {
	count := 0
	uncut := true
	eachNamedRow(r, header, hasQueueStatus, func(row namedCells) {
		queue := &paste.Queue{At: r.At(row.cells[0])}
		queue.Name = row.cells[0].Text
		queue.Pasted = true
		queue.RowOnly = true
		setQueueColumns(r, queue, row)
		r.Site.Queues = append(r.Site.Queues, queue)
		count++
		uncut = uncut && len(queue.Name) != QueueNameWidth
	})
	if uncut && r.IsWhole("bqueues") {
		r.Site.All |= paste.AllQueues
	}
	r.Describe(true, "bqueues, with "+phrase.Count(count, "queue"))
}

// activities gives what follows the colon of a status. Any other word is some kind of Inact.
var activities = map[string]policy.Activity{
	"Active": policy.Active, "Inact": policy.Inactive,
	"Inact_Adm": policy.InactiveByAdmin, "Inact_Win": policy.InactiveByWindow,
}

// setQueueColumns reads the columns that bqueues has with and without -l.
func setQueueColumns(r *paste.Reader, queue *paste.Queue, row namedCells) {
	queue.Priority, _ = strconv.Atoi(row.at("PRIO").Text)
	door, word, _ := strings.Cut(row.at("STATUS").Text, ":")
	activity, known := activities[word]
	queue.Closed = door == "Closed"
	queue.Activity = policy.Inactive
	if known {
		queue.Activity = activity
	}
	queue.StatusAt = r.At(row.at("STATUS"))
	if most := policyvalue.Limit(row.at("MAX").Text); most != nil {
		queue.Share = policy.Shares{"slots": {Value: *most}}
	}
	queue.SlotsPerUser = policyvalue.Limit(row.at("JL/U").Text)
	queue.SlotsPerProcessor = policyvalue.Limit(row.at("JL/P").Text)
	queue.SlotsPerHost = policyvalue.Limit(row.at("JL/H").Text)
	queue.InUse = row.slotsHeld()
	queue.Pending, _ = strconv.Atoi(row.at("PEND").Text)
	for _, heading := range []string{"RUN", "SSUSP"} {
		slots, _ := strconv.Atoi(row.at(heading).Text)
		queue.Running += slots
	}
}
