package lsfout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file writes queues and application profiles anew, from the rules that were read and nothing else.

func writeQueues(w *paste.Writer) {
	records := slices.DeleteFunc(slices.Clone(w.Site.Queues), func(q *paste.Queue) bool { return q.RowOnly })
	if len(records) > 0 {
		w.Line(queuesPrompt(w, " -l"))
	}
	for _, q := range records {
		w.Line("\n"+queueLabel, w.Rename.Name(q.Name))
		if q.Default {
			w.Line("  -- This is the default queue.")
		}
		if q.StatusAt.Input != source.Nowhere {
			w.Line(queueHeadings + "\n" + queueColumnsText(q))
		}
		writeJobRules(w, &q.JobRules)
		writeQueueRules(w, &q.Queue)
	}
}

func writeApplications(w *paste.Writer) {
	if w.Site.Applications != nil {
		w.Line("\n$ bapp -l" + phrase.If(w.Site.Lists(paste.AllApplications), "", " | head"))
	}
	for _, application := range w.Site.Applications {
		w.Line("\n"+applicationLabel, w.Rename.Name(application.Name))
		writeJobRules(w, &application.JobRules)
	}
}

func writeField(w *paste.Writer, label, value string) {
	if value != "" {
		w.Line(label+":", value)
	}
}

func numbersText(numbers ...int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func minutesText(seconds int64) string {
	return strconv.FormatFloat(float64(seconds)/60, 'f', -1, 64) + " min"
}

func writeJobRules(w *paste.Writer, rules *policy.JobRules) {
	if rules.DefaultRunLimit > 0 {
		w.Line("DEFAULT LIMITS:\n RUNLIMIT\n", minutesText(rules.DefaultRunLimit), "\nMAXIMUM LIMITS:")
	}
	if rules.RunLimit > 0 {
		w.Line(" RUNLIMIT\n", minutesText(rules.RunLimit))
	}
	if rules.MemoryLimit > 0 {
		w.Line(" MEMLIMIT\n", table.AmountText(rules.MemoryLimit, !rules.BareMemory))
	}
	if limit := rules.TaskLimit; limit.Max > 0 {
		writeField(w, "TASKLIMIT", numbersText(limit.Min, limit.Default, limit.Max))
	}
	writeField(w, "JOB_SIZE_LIST", numbersText(rules.JobSizes...))
	if rules.Request != nil {
		writeField(w, "RES_REQ", w.Rename.Request(*rules.Request))
	}
	writeField(w, "GPU_REQ", resreq.GPUText(rules.GPU))
	writeField(w, "NOT_CHECKED", w.Rename.Names(rules.NotChecked))
}

func writeQueueRules(w *paste.Writer, q *policy.Queue) {
	for _, threshold := range q.Thresholds {
		w.Line(" ", w.Rename.Name(threshold.Resource), "\n loadSched", table.AmountText(threshold.Value, false))
	}
	var ranges []string
	for _, allowed := range q.Reservable {
		ranges = append(ranges, fmt.Sprintf("[%s=%s,%s]",
			w.Rename.Name(allowed.Resource), table.AmountText(allowed.Min, !allowed.Bare),
			table.AmountText(allowed.Max, !allowed.Bare)))
	}
	writeField(w, "RESRSV_LIMIT", strings.Join(ranges, " "))
	kinds := [...]string{policy.NoInteractive: "NO_INTERACTIVE", policy.OnlyInteractive: "ONLY_INTERACTIVE"}
	writeField(w, "SCHEDULING POLICIES", strings.TrimSpace(phrase.If(q.NoExclusive, "", "EXCLUSIVE ")+kinds[q.Interactive]))
	writeField(w, "Maximum slot reservation time", phrase.If(q.Reserve, "some", ""))
	writeField(w, "HOSTLIMIT_PER_JOB", phrase.If(q.HostLimit > 0, strconv.Itoa(q.HostLimit), ""))
	writeField(w, "DISPATCH_WINDOW", w.Rename.Prose(q.Window))
	writeField(w, "USER_SHARES", policyvalue.SharesText(strings.Fields(w.Rename.Users(q.Shareholders))))
	writeField(w, "USERS", cmp.Or(w.Rename.Users(q.Users), "all"))
	writeField(w, "HOSTS", cmp.Or(w.Rename.Hosts(q.Hosts), "all"))
	writeField(w, "ADMINISTRATORS", w.Rename.Users(q.Admins))
}
