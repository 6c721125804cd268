package submit

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const reserving = job.Reserving

func (s *Submission) apply(name string, value source.Text) {
	switch name {
	case "-x":
		s.Exclusive = true
	case reserving:
		s.Reserve = strings.HasPrefix(strings.ToLower(value.Value), "y")
	case "-n":
		s.taskCounts(value)
	case "-m":
		s.Hosts = strings.Fields(value.Value)
	case "-gpu":
		s.gpu(value)
	case "-M":
		s.memoryLimit(value)
	case "-q":
		s.Queue = value.Value
	case "-app":
		s.Application = value.Value
	case "-P":
		s.Project = value.Value
	case "-W":
		s.runLimit(value)
	case "-J":
		s.name(value)
	}
}

// whole reads digits. A number too large for an int reads as the largest one.
func whole(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func (s *Submission) taskCounts(value source.Text) {
	at, separator := value.Whole(), ","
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
		remark := s.Report.Reject(at, "bad-count", "%s is not a task count. Write a whole number, or a range as in 4%s16.", phrase.Quote(value.Value), separator)
		if numbers := strings.FieldsFunc(value.Value, func(r rune) bool { return strings.ContainsRune("-:=, ", r) }); len(numbers) <= 2 && strings.Trim(strings.Join(numbers, ""), "0123456789") == "" {
			remark.Replace(strings.Join(numbers, separator))
		}
	case low < 1 || high < 1:
		mended := strconv.Itoa(max(1, low))
		if high > max(1, low) {
			mended += separator + strconv.Itoa(high)
		}
		s.Report.Reject(at, "bad-count", "A job needs 1 task or more, not %d.", min(low, high)).Replace(mended)
	case max(low, high) > amount.MaxTasks:
		s.Report.Invalid(at, "limit", "The task count is above the limit of %s.", phrase.Number(amount.MaxTasks))
	case low > high:
		s.Report.Reject(at, "bad-count", "The range %s has its minimum above its maximum.", value.Value).Replace(fmt.Sprint(high, separator, low))
		s.Min, s.Max = low, high
	default:
		s.Min, s.Max = low, high
	}
}

func (s *Submission) memoryLimit(value source.Text) {
	s.MemoryLimit = strings.TrimSuffix(value.Value, "!")
	number, ok := resreq.ParseNumber(s.MemoryLimit)
	if _, sized := amount.Unit(number.Suffix); !ok || (number.Suffix != "" && !sized) {
		s.MemoryLimit = ""
		s.Report.Reject(value.Whole(), "bad-number", "%s is not a memory limit. Write it as in 4000 or 4GB.", phrase.Quote(value.Value))
	} else if upper := strings.ToUpper(value.Value); upper != value.Value {
		s.Report.Warn(value.Whole(), "lower-case-unit", "LSF is known to refuse a lower-case unit in -M.").Replace(upper)
	}
}

// runLimit reads -W [hours:]minutes, or h_rt as h:m:s or seconds.
func (s *Submission) runLimit(value source.Text) {
	text, _, _ := strings.Cut(value.Value, "/")
	parts := strings.Split(text, ":")
	var total int64
	ok := len(parts) <= 2
	if s.FromQsub {
		ok = len(parts) == 1 || len(parts) == 3
	}
	for _, part := range parts[:min(len(parts), 3)] {
		n, err := strconv.ParseUint(part, 10, 30)
		total, ok = total*60+int64(n), ok && (err == nil || (s.FromQsub && part == ""))
	}
	switch {
	case ok && total > 0 && s.FromQsub:
		s.RunLimit = total
	case ok && total > 0:
		s.RunLimit = total * 60
	case s.FromQsub:
		s.Report.Reject(value.Whole(), "bad-time", "%s is not a run limit. Write h_rt as hours:minutes:seconds, or as seconds.", phrase.Quote(value.Value))
	default:
		remark := s.Report.Reject(value.Whole(), "bad-time", "%s is not a run limit. Write -W as hours:minutes, or as minutes.", phrase.Quote(value.Value))
		if len(parts) == 3 {
			remark.Replace(parts[0] + ":" + parts[1])
		}
	}
}

func (s *Submission) name(value source.Text) {
	name, rest, isArray := strings.Cut(value.Value, "[")
	if s.Name = name; !isArray {
		return
	}
	list, after, closed := strings.Cut(rest, "]")
	array := &job.Array{}
	number := func(text string) int {
		n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
		closed = closed && err == nil && n > 0
		return int(n)
	}
	for _, item := range strings.Split(list, ",") {
		bounds, step, stepped := strings.Cut(item, ":")
		first, last, isRange := strings.Cut(bounds, "-")
		run := job.IndexRun{First: number(first), Last: number(first)}
		if isRange {
			run.Last = number(last)
		}
		if stepped {
			run.Step = number(step)
		}
		array.Runs, closed = append(array.Runs, run), closed && run.First <= run.Last
	}
	if limit, limited := strings.CutPrefix(after, "%"); limited {
		array.Limit, after = number(limit), ""
	}
	if !closed || after != "" {
		s.Report.Reject(value.Range(len(name), len(value.Value)), "bad-array", "%s is not an index list. Indices start at 1 and rise, as in name[1-100].", phrase.Quote("["+rest))
		return
	}
	s.Array = array
}

var gpuOptions = strings.Fields("num mode mps j_exclusive aff block gpack glink gvendor gmodel gtile tile gmem nvlink mig")

// gpu writes -gpu as entries of rusage. num is per host unless it says /task.
func (s *Submission) gpu(value source.Text) {
	count := resreq.Item{Name: "gpus", Phases: []resreq.Number{{Value: 1}}, Per: "host", At: value.Whole()}
	var others []resreq.Item
	for start := 0; start < len(value.Value) && value.Value != "-" && len(others) < resreq.MaxItems; {
		length := strings.IndexByte(value.Value[start:]+":", ':')
		entry := value.Slice(start, start+length).Trim()
		start += length + 1
		key, text, _ := strings.Cut(entry.Value, "=")
		item := resreq.Item{Name: phrase.Nearest(strings.TrimSpace(key), gpuOptions), Word: strings.TrimSpace(text), At: entry.Whole()}
		digits, per, _ := strings.Cut(strings.ToLower(item.Word), "/")
		number, isNumber := resreq.ParseNumber(digits)
		_, sized := amount.Unit(number.Suffix)
		switch {
		case !strings.EqualFold(item.Name, strings.TrimSpace(key)) || item.Name == "":
			remark := s.Report.Reject(entry.Range(0, len(key)), "unknown-name", "%s is not an option of -gpu.", phrase.Quote(key))
			if remark.Suggest(item.Name); strings.Trim(entry.Value, "0123456789") == "" && entry.Value != "" {
				remark.Suggest("num=" + entry.Value)
			}
		case item.Name == "num" && (!isNumber || strings.Trim(digits, "0123456789") != "" || !strings.Contains("||task|host|", "|"+per+"|")):
			s.Report.Reject(item.At, "bad-count", "Write the GPU count as num=2, num=2/host or num=2/task.")
		case item.Name == "num":
			if count.Phases, count.At = []resreq.Number{number}, item.At; per != "" {
				count.Per = per
			}
		case item.Name == "gmem" && (!isNumber || (number.Suffix != "" && !sized)):
			s.Report.Reject(item.At, "bad-number", "Write GPU memory as in gmem=16G.")
		case item.Name == "gmem":
			number.Suffix = strings.ToUpper(number.Suffix)
			others = append(others, resreq.Item{Name: item.Name, Phases: []resreq.Number{number}, At: item.At})
		case item.Word == "":
			s.Report.Reject(item.At, "no-value", "The option %s of -gpu needs a value.", item.Name)
		default:
			others = append(others, item)
		}
	}
	if count.Phases[0].Value > 0 {
		s.GPU = append([]resreq.Item{count}, others...)
	}
}
