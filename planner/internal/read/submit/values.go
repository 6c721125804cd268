package submit

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const reserving = job.Booking

func (s *Submission) apply(name string, value source.Text) {
	switch name {
	case "-x":
		s.Exclusive = true
	case "-H":
		s.Held = true
	case "-I":
		s.Interactive = true
	case "-b":
		s.begin(value)
	case "-sp":
		s.priority(value)
	case "-U":
		s.AdvanceReservation = value.Value
	case "-w":
		s.Dependency = parseDependency(value.Value)
	case "-nnodes":
		s.nodes(value)
	case reserving:
		s.Books = strings.HasPrefix(strings.ToLower(value.Value), "y")
	case "-n":
		s.taskCounts(value)
	case "-m":
		s.Hosts = strings.Fields(value.Value)
	case "-gpu":
		s.GPU = resreq.ParseGPU(value, &s.Report)
	case "-M":
		s.memoryLimit(value)
	case "-q":
		s.Queue = value.Value
	case "-g":
		s.JobGroup = value.Value
	case "-app":
		s.Application = value.Value
	case "-P":
		s.Project = value.Value
	case "-W":
		s.RunLimit = s.runLimit(value)
		_, s.RunLimitHost, _ = strings.Cut(value.Value, "/")
	case "-We":
		s.Estimate = s.runLimit(value)
	case "-J":
		s.name(value)
	}
}

// whole reads digits. A number too large for an int reads as the largest one.
func whole(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// taskCounts reads 4 or 4,16. qsub writes 4-16, and may leave out either end.
func (s *Submission) taskCounts(value source.Text) {
	at := value.Whole()
	separator := ","
	if s.FromQsub {
		separator = "-"
	}
	first, second, isRange := strings.Cut(value.Value, separator)
	switch {
	case !isRange:
		second = first
	case s.FromQsub && first == "":
		first = "1"
	case s.FromQsub && second == "":
		second = strconv.Itoa(amount.MaxTasks)
	}
	low, lowOK := whole(first)
	high, highOK := whole(second)
	switch {
	case !lowOK || !highOK:
		s.rejectCounts(value, separator)
		return
	case low < 1 || high < 1:
		mended := strconv.Itoa(max(1, low))
		if high > max(1, low) {
			mended += separator + strconv.Itoa(high)
		}
		s.Report.Reject(at, remarks.BadCount, "A job needs 1 task or more, not %d.", min(low, high)).Replace(mended)
		return
	case max(low, high) > amount.MaxTasks:
		s.Report.Invalid(at, remarks.Limit, "The task count is above the limit of %s.", phrase.Number(amount.MaxTasks))
		return
	case low > high:
		swapped := strconv.Itoa(high) + separator + strconv.Itoa(low)
		s.Report.Reject(at, remarks.BadCount,
			"The range %s has its minimum above its maximum.", value.Value).Replace(swapped)
	}
	s.Min = low
	s.Max = high
}

func (s *Submission) nodes(value source.Text) {
	count, ok := whole(value.Value)
	switch {
	case !ok || count < 1:
		s.Report.Reject(value.Whole(), remarks.BadCount,
			"%s is not a number of hosts. Write a whole number above 0.", phrase.Quote(value.Value))
	case count > amount.MaxTasks:
		s.Report.Invalid(value.Whole(), remarks.Limit,
			"The number of hosts is above the limit of %s.", phrase.Number(amount.MaxTasks))
	default:
		s.Nodes = count
	}
}

// rejectCounts offers 4,16 for 4-16 or 4:16.
func (s *Submission) rejectCounts(value source.Text, separator string) {
	remark := s.Report.Reject(value.Whole(), remarks.BadCount,
		"%s is not a task count. Write a whole number, or a range as in 4%s16.", phrase.Quote(value.Value), separator)
	numbers := strings.FieldsFunc(value.Value, func(r rune) bool { return strings.ContainsRune("-:=, ", r) })
	if len(numbers) <= 2 && madeOf(strings.Join(numbers, ""), digits) {
		remark.Replace(strings.Join(numbers, separator))
	}
}

func (s *Submission) memoryLimit(value source.Text) {
	limit := strings.TrimSuffix(value.Value, "!")
	number, ok := resreq.ParseNumber(limit)
	if !ok || !number.IsSize() {
		s.Report.Reject(value.Whole(), remarks.BadNumber,
			"%s is not a memory limit. Write it as in 4000 or 4GB.", phrase.Quote(value.Value))
		return
	}
	s.MemoryLimit = limit
	upper := strings.ToUpper(value.Value)
	refuse := s.Report.Warn
	if s.pasted.Strict && s.Listing == nil {
		refuse = s.Report.Reject
	}
	switch {
	case strings.Contains(limit, "."):
		// In the next smaller unit, less is lost by rounding up.
		unit, sized := amount.Unit(number.Suffix)
		whole := strconv.FormatFloat(math.Ceil(number.Value), 'f', 0, 64) + strings.ToUpper(number.Suffix)
		if sized && unit > amount.MB {
			whole = strconv.Itoa(number.In(unit).Whole()) + "MB"
		}
		refuse(value.Whole(), remarks.FractionalLimit,
			"LSF is known to refuse a -M that is not a whole number.").Replace(whole)
	case upper != value.Value:
		refuse(value.Whole(), remarks.LowerCaseUnit, "LSF is known to refuse a lower-case unit in -M.").Replace(upper)
	}
}

// runLimit reads -W [hours:]minutes, or h_rt as h:m:s or seconds.
func (s *Submission) runLimit(value source.Text) (seconds clock.Seconds) {
	text, _, _ := strings.Cut(value.Value, "/") // a host or a model may follow
	parts := strings.Split(text, ":")
	total, ok := clockValue(parts, s.FromQsub)
	switch {
	case s.FromQsub && ok && len(parts) != 2:
		return total
	case s.FromQsub:
		s.Report.Reject(value.Whole(), remarks.BadTime,
			"%s is not a run limit. Write h_rt as hours:minutes:seconds, or as seconds.", phrase.Quote(value.Value))
	case ok && len(parts) != 3:
		return total * 60
	default:
		remark := s.Report.Reject(value.Whole(), remarks.BadTime,
			"%s is not a run limit. Write -W as hours:minutes, or as minutes.", phrase.Quote(value.Value))
		if len(parts) == 3 {
			remark.Replace(parts[0] + ":" + parts[1])
		}
	}
	return 0
}

// clockValue reads up to three parts as a count above 0 of the last one's unit: 1:30 is 90.
func clockValue(parts []string, emptyIsZero bool) (total clock.Seconds, ok bool) {
	if len(parts) > 3 {
		return 0, false
	}
	for _, part := range parts {
		if part == "" && emptyIsZero {
			part = "0"
		}
		n, err := strconv.ParseUint(part, 10, 30)
		if err != nil {
			return 0, false
		}
		total = total*60 + clock.Seconds(n)
	}
	return total, total > 0
}

// name reads -J, which may make the job an array.
func (s *Submission) name(value source.Text) {
	name, indices, isArray := strings.Cut(value.Value, "[")
	if strings.HasSuffix(indices, "}") {
		// The brackets are those of a variable, as in ${names[0]}.
		name, isArray = value.Value, false
	}
	s.Name = name
	if !isArray {
		return
	}
	s.Array = parseArray(indices)
	if s.Array == nil {
		s.Report.Reject(value.Range(len(name), len(value.Value)), remarks.BadArray,
			"%s is not an index list. Indices start at 1 and rise, as in name[1-100].", phrase.Quote("["+indices))
	}
}

// parseArray reads what follows the bracket, as in 1-10:2,15]%4. It gives nil for anything else.
func parseArray(text string) *job.Array {
	list, after, closed := strings.Cut(text, "]")
	if !closed {
		return nil
	}
	array := &job.Array{}
	for _, item := range strings.Split(list, ",") {
		run, ok := parseIndexRun(item)
		if !ok {
			return nil
		}
		array.Runs = append(array.Runs, run)
	}
	if after == "" {
		return array
	}
	limit, limited := strings.CutPrefix(after, "%")
	array.Limit = positive(limit)
	if !limited || array.Limit == 0 {
		return nil
	}
	return array
}

func parseIndexRun(text string) (run job.IndexRun, ok bool) {
	bounds, step, stepped := strings.Cut(text, ":")
	first, last, isRange := strings.Cut(bounds, "-")
	if !isRange {
		last = first
	}
	run = job.IndexRun{First: positive(first), Last: positive(last), Step: positive(step)}
	rises := 0 < run.First && run.First <= run.Last
	return run, rises && (!stepped || run.Step > 0)
}

// positive reads a whole number, or gives 0.
func positive(text string) int {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}
