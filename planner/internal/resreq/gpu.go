package resreq

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var gpuOptions = strings.Fields("num mode mps j_exclusive aff block gpack glink gvendor gmodel gtile tile gmem " +
	"nvlink mig")

// gpuReader reads one value of -gpu.
type gpuReader struct{ report *source.Report }

// ParseGPU writes -gpu or GPU_REQ as entries of rusage. A lone - asks for one GPU.
func ParseGPU(value source.Text, report *source.Report) []Item {
	g := gpuReader{report}
	count := Item{Name: "gpus", Phases: []Number{{Value: 1}}, At: value.Whole()}
	var others []Item
	for start := 0; start < len(value.Value) && value.Value != "-" && len(others) < MaxItems; {
		text, _, _ := strings.Cut(value.Value[start:], ":")
		entry := value.Slice(start, start+len(text)).Trim()
		start += len(text) + 1
		item, known := g.gpuEntry(entry)
		switch {
		case !known:
			continue
		case item.Name == "num":
			g.gpuCount(&count, item)
		case item.Name == "gmem":
			others = g.appendGPUMemory(others, item)
		case item.Word == "":
			g.report.Reject(item.At, remarks.NoValue, "The option %s of -gpu needs a value.", item.Name)
		default:
			others = append(others, item)
		}
	}
	if count.Phases[0].Value == 0 {
		return nil
	}
	return append([]Item{count}, others...)
}

// gpuEntry reads name=word, and reports a name that -gpu does not have.
func (g gpuReader) gpuEntry(entry source.Text) (item Item, known bool) {
	key, word, _ := strings.Cut(entry.Value, "=")
	typed := strings.TrimSpace(key)
	name := phrase.Nearest(typed, gpuOptions)
	if name != "" && strings.EqualFold(name, typed) {
		return Item{Name: name, Word: strings.TrimSpace(word), At: entry.Whole()}, true
	}
	remark := g.report.Reject(entry.Range(0, len(key)), remarks.UnknownName,
		"%s is not an option of -gpu.", phrase.Quote(key))
	remark.Suggest(name)
	if entry.Value != "" && isDigits(entry.Value) {
		remark.Suggest("num=" + entry.Value)
	}
	return Item{}, false
}

// gpuCount puts num=2/task into count.
func (g gpuReader) gpuCount(count *Item, item Item) {
	text, per, _ := strings.Cut(strings.ToLower(item.Word), "/")
	number, isNumber := ParseNumber(text)
	knownPer := per == "" || per == "task" || per == "host"
	if !isNumber || !isDigits(text) || !knownPer {
		g.report.Reject(item.At, remarks.BadCount, "Write the GPU count as num=2, num=2/host or num=2/task.")
		return
	}
	count.Phases = []Number{number}
	count.Per = per
	count.At = item.At
}

func (g gpuReader) appendGPUMemory(items []Item, item Item) []Item {
	text, _, _ := strings.Cut(strings.ToLower(item.Word), "/")
	number, isNumber := ParseNumber(text)
	if !isNumber || !number.IsSize() {
		g.report.Reject(item.At, remarks.BadNumber, "Write GPU memory as in gmem=16G.")
		return items
	}
	number.Suffix = strings.ToUpper(number.Suffix)
	return append(items, Item{Name: item.Name, Phases: []Number{number}, At: item.At})
}

// ForbidsSharing reports whether an entry of -gpu keeps other jobs off the job's GPUs.
func (i Item) ForbidsSharing() bool {
	word := strings.ToLower(i.Word)
	return (i.Name == "mode" || i.Name == "j_exclusive") && (word == "yes" || strings.HasPrefix(word, "excl"))
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// GPUText writes entries back as a value of -gpu.
func GPUText(items []Item) string {
	var entries []string
	for _, item := range items {
		entries = append(entries, strings.Replace(item.String(), "gpus=", "num=", 1))
	}
	return strings.Join(entries, ":")
}
