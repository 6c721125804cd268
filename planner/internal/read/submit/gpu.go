package submit

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var gpuOptions = strings.Fields("num mode mps j_exclusive aff block gpack glink gvendor gmodel gtile tile gmem nvlink mig")

// gpu writes -gpu as entries of rusage. Without a suffix, num follows the reserve setting. A lone - asks for one GPU.
func (s *Submission) gpu(value source.Text) {
	count := resreq.Item{Name: "gpus", Phases: []resreq.Number{{Value: 1}}, At: value.Whole()}
	var others []resreq.Item
	for start := 0; start < len(value.Value) && value.Value != "-" && len(others) < resreq.MaxItems; {
		text, _, _ := strings.Cut(value.Value[start:], ":")
		entry := value.Slice(start, start+len(text)).Trim()
		start += len(text) + 1
		item, known := s.gpuEntry(entry)
		switch {
		case !known:
			continue
		case item.Name == "num":
			s.gpuCount(&count, item)
		case item.Name == "gmem":
			others = s.appendGPUMemory(others, item)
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

// gpuEntry reads name=word, and reports a name that -gpu does not have.
func (s *Submission) gpuEntry(entry source.Text) (item resreq.Item, known bool) {
	key, word, _ := strings.Cut(entry.Value, "=")
	typed := strings.TrimSpace(key)
	name := phrase.Nearest(typed, gpuOptions)
	if name != "" && strings.EqualFold(name, typed) {
		return resreq.Item{Name: name, Word: strings.TrimSpace(word), At: entry.Whole()}, true
	}
	remark := s.Report.Reject(entry.Range(0, len(key)), "unknown-name", "%s is not an option of -gpu.", phrase.Quote(key))
	remark.Suggest(name)
	if entry.Value != "" && madeOf(entry.Value, digits) {
		remark.Suggest("num=" + entry.Value)
	}
	return resreq.Item{}, false
}

// gpuCount puts num=2/task into count.
func (s *Submission) gpuCount(count *resreq.Item, item resreq.Item) {
	text, per, _ := strings.Cut(strings.ToLower(item.Word), "/")
	number, isNumber := resreq.ParseNumber(text)
	knownPer := strings.Contains("||task|host|", "|"+per+"|")
	if !isNumber || !madeOf(text, digits) || !knownPer {
		s.Report.Reject(item.At, "bad-count", "Write the GPU count as num=2, num=2/host or num=2/task.")
		return
	}
	count.Phases = []resreq.Number{number}
	count.Per = per
	count.At = item.At
}

func (s *Submission) appendGPUMemory(items []resreq.Item, item resreq.Item) []resreq.Item {
	text, _, _ := strings.Cut(strings.ToLower(item.Word), "/")
	number, isNumber := resreq.ParseNumber(text)
	if !isNumber || !number.IsSize() {
		s.Report.Reject(item.At, "bad-number", "Write GPU memory as in gmem=16G.")
		return items
	}
	number.Suffix = strings.ToUpper(number.Suffix)
	return append(items, resreq.Item{Name: item.Name, Phases: []resreq.Number{number}, At: item.At})
}
