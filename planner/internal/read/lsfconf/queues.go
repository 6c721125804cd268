package lsfconf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func addQueue(r *paste.Reader, e entry) {
	if record, ok := recordOf(r, e, "QUEUE_NAME", resreq.FromQueue); ok {
		r.Site.Queues = append(r.Site.Queues, record.Queue)
	}
}

func addApplication(r *paste.Reader, e entry) {
	if record, ok := recordOf(r, e, "NAME", resreq.FromApplication); ok {
		r.Site.Applications = append(r.Site.Applications, record.AsApplication())
	}
}

func recordOf(r *paste.Reader, e entry, nameKey string, level resreq.Level) (record policyvalue.Record, ok bool) {
	name, ok := e.name(r, nameKey)
	record = policyvalue.NewRecord(name, e.at, level)
	record.FromFile = true
	record.NoExclusive = true
	for _, f := range e.fields {
		key := strings.ToUpper(f.key)
		switch {
		case key == nameKey || !f.isSet():
		case f.timed && key == "FAIRSHARE":
			record.Sharing.IsTimed = true
			if names, ok := policyvalue.Shareholders(f.value.Value); names != nil || !ok {
				record.Skip("USER_SHARES")
			}
		case f.timed && policyvalue.TreatmentOf(key) != policyvalue.Harmless:
			// The conditions of #if are not read.
			record.Skip(key)
			record.NoExclusive = record.NoExclusive && key != "EXCLUSIVE"
		case isThreshold(f):
			if sched := schedValue(f); sched.Value != "" {
				record.AddThreshold(f.key, sched)
			}
		default:
			setField(r, record, key, f.value)
		}
	}
	return record, ok
}

// readHere has the keys that this file reads. None holds a command or a path, as others may.
var readHere = strings.Fields(`QUEUE_NAME NAME PRIORITY QJOB_LIMIT UJOB_LIMIT PJOB_LIMIT HJOB_LIMIT RUNLIMIT MEMLIMIT
	EXCLUSIVE INTERACTIVE SLOT_RESERVE RESOURCE_RESERVE FAIRSHARE`)

// neededOfField is the line that a reduced text has for a field of a queue or a profile, or "".
func neededOfField(f field) string {
	f.value = f.value.Trim()
	key := strings.ToUpper(f.key)
	switch treatment := policyvalue.TreatmentOf(key); {
	case treatment == policyvalue.Applied, slices.Contains(readHere, key), policyvalue.SetsOrder(key),
		isThreshold(f) && treatment != policyvalue.Harmless:
		return f.key + " = " + f.value.Value
	case treatment == policyvalue.NotChecked && f.isSet():
		return f.key + " = set"
	}
	return ""
}

// isThreshold takes r1m = 0.7/2.0. LSF's own keys are in capitals, and a site's load index is not.
func isThreshold(f field) bool {
	name := cluster.Canonical(f.key)
	looksLikeOne := f.key != strings.ToUpper(f.key) && strings.Contains(f.value.Value, "/")
	return cluster.IsLoad(name) || cluster.IsSize(name) || looksLikeOne
}

// schedValue is the first of sched/stop. The second is about jobs that run.
func schedValue(f field) source.Text {
	sched, _, _ := strings.Cut(f.value.Value, "/")
	return f.value.Slice(0, len(sched)).Trim()
}

// setField reads the keys that bqueues -l prints in another form, and leaves the rest to the record.
func setField(r *paste.Reader, q policyvalue.Record, key string, value source.Text) {
	words := strings.Fields(value.Value)
	switch key {
	case "PRIORITY":
		q.Priority, _ = strconv.Atoi(value.Value)
	case "QJOB_LIMIT":
		if most := slots(r, value); most != nil {
			q.Share = policy.Shares{"slots": {Value: *most}}
		}
	case "UJOB_LIMIT":
		q.SlotsPerUser = slots(r, value)
	case "PJOB_LIMIT":
		q.SlotsPerProcessor = slots(r, value)
	case "HJOB_LIMIT":
		q.SlotsPerHost = slots(r, value)
	case "RUNLIMIT":
		q.RunLimit = runLimit(r, words[len(words)-1], value)
		if len(words) > 1 {
			q.DefaultRunLimit = runLimit(r, words[0], value)
		}
	case "MEMLIMIT":
		q.SetMemoryLimit(words[len(words)-1])
	case "EXCLUSIVE":
		q.NoExclusive = !policyvalue.IsYes(value.Value) && !strings.HasPrefix(value.Value, "CU")
	case "INTERACTIVE":
		setInteractive(q, value.Value)
	case "SLOT_RESERVE", "RESOURCE_RESERVE":
		q.Reserve = true
		q.ReservesMemory = q.ReservesMemory || key == "RESOURCE_RESERVE"
	case "FAIRSHARE":
		q.Set("USER_SHARES", value)
	default:
		q.Set(key, value)
	}
}

func setInteractive(q policyvalue.Record, value string) {
	switch strings.ToUpper(value) {
	case "N", "NO":
		q.Interactive = policy.NoInteractive
	case "ONLY":
		q.Interactive = policy.OnlyInteractive
	case "Y", "YES":
		q.Interactive = policy.AnyKind
	default:
		q.Skip("INTERACTIVE")
	}
}

// runLimit reads [hours:]minutes[/host], in seconds.
func runLimit(r *paste.Reader, word string, whole source.Text) clock.Seconds {
	word, _, _ = strings.Cut(word, "/")
	if !strings.Contains(word, ":") {
		word += "m"
	}
	seconds, ok := clock.Parse(word)
	if !ok {
		r.Report.Invalid(whole.Whole(), remarks.Section,
			"%s is not a run limit. Write it as hours:minutes, or as minutes.", phrase.Quote(whole.Value))
	}
	return seconds
}
