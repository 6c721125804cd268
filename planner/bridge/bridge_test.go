package bridge

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

func ask[Answer any](t *testing.T, s *session, method string, arguments any, bulk string) (answer Answer) {
	t.Helper()
	encoded, err := json.Marshal(arguments)
	require.NoError(t, err)
	got, err := s.call(method, string(encoded), bulk)
	require.NoError(t, err)
	assert.NotContains(t, got, `":null`, "the page's types allow no null in the answer to %s", method)
	require.NoError(t, json.Unmarshal([]byte(got), &answer))
	return answer
}

func TestAClusterFileCountsOnlyWhileItIsInUse(t *testing.T) {
	s := &session{}
	verdict := func() result.Verdict {
		ask[loaded](t, s, "load", inputArguments{}, "")
		return ask[planned](t, s, "plan", jobArguments{"bsub -n 8"}, "").Result.Verdict
	}
	ask[openedCluster](t, s, "cluster", clusterArguments{}, "n1 4\n")
	assert.Equal(t, result.Accepted, verdict())
	ask[bool](t, s, "useCluster", useClusterArguments{Offered: true}, "")
	assert.Equal(t, result.Pends, verdict())

	_, err := s.call("cluster", "{}", "")
	require.Error(t, err)
	_, err = s.call("useCluster", `{"offered": true}`, "")
	require.Error(t, err)
	assert.Equal(t, result.Pends, verdict(), "an unfit file leaves the last in place")

	ask[bool](t, s, "useCluster", useClusterArguments{}, "")
	assert.Equal(t, result.Accepted, verdict())
}

func TestEveryExampleIsAnsweredAsByThePlanner(t *testing.T) {
	files, err := filepath.Glob("../../examples/*/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	inputs := []planner.Input{{}, {Job: "bsub -n"}, {Job: "bsub", Hosts: "a four"}}
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		example, err := scenario.Parse(data)
		require.NoError(t, err)
		inputs = append(inputs, example.Input)
	}
	s := &session{}
	for i, in := range inputs {
		assert.Equal(t, i+1, ask[loaded](t, s, "load", inputArguments{in}, in.Hosts).Loads)
		job := jobArguments{in.Job}
		assert.Equal(t, planner.Plan(in).Summary, ask[planned](t, s, "plan", job, "").Result.Summary)
		f := ask[forecasted](t, s, "forecast", job, "")
		assert.Equal(t, planner.Load(in).Forecast(in.Job).Summary, f.Forecast.Summary)
		assert.Len(t, f.Starts, len(f.Forecast.Jobs))
		ask[result.Exploration](t, s, "explore", job, "")
		ask[result.Assistance](t, s, "assist", job, "")
	}
}

func TestSizesAndTimesComeInWords(t *testing.T) {
	s := &session{}
	read := ask[loaded](t, s, "load", inputArguments{}, "host,maxslots,slots,maxmem,mem,rack\na,8,4,64G,1536M,r1\nb,1,1,512M,,")
	assert.Equal(t, grid{
		Columns: []string{"host", "status", "slots", "mem", "rack"},
		Rows:    [][]string{{"a", "ok", "4 / 8", "1.5 GB / 64 GB", "r1"}, {"b", "ok", "1 / 1", "? / 512 MB", ""}},
	}, read.FirstHosts)

	pend := ask[planned](t, s, "plan", jobArguments{"bsub -n 6 -R 'span[hosts=1] rusage[mem=1G]'"}, "")
	assert.Equal(t, []wordedRelease{{"a", "2 slots, 4.5 GB mem"}}, pend.Releases)

	ask[loaded](t, s, "load", inputArguments{}, "host maxslots slots\na 1 1")
	f := ask[forecasted](t, s, "forecast", jobArguments{"bsub -W 90 -J first\nbsub -J second\nbsub\nbsub -R 'span[host=1]'"}, "")
	assert.Equal(t, []string{"now", "in about 1 h 30 min", "no time", "rejected"}, f.Starts)
	bars := f.Timeline.Lanes[0].Bars
	assert.Equal(t, "first: 1 task, forecast, from now to 1 h 30 min", bars[0].Text)
	assert.Regexp(t, "^second: 1 task, .*, from 1 h 30 min on$", bars[1].Text)
	assert.Equal(t, []tick{{0, "now"}, {1800, "30 min"}, {3600, "1 h"}, {5400, "1 h 30 min"}}, f.Timeline.Ticks)
}

func TestAnAxisHasATickBesideNow(t *testing.T) {
	for horizon := int64(80); horizon < 400*day; horizon += horizon / 50 {
		assert.Greater(t, len(ticksUpTo(horizon)), 1, "up to %d s", horizon)
	}
}

func TestAReplyComesApartFromItsDoubts(t *testing.T) {
	s := &session{}
	ask[loaded](t, s, "load", inputArguments{}, "host maxslots slots\na 4 0")
	reply := ask[ticketReply](t, s, "ticket", jobArguments{"bsub -R 'select[tmp>5]'"}, "")
	assert.Contains(t, reply.Doubts[0], "Not checked: tmp")
	assert.NotContains(t, reply.Text, "Not checked")

	ask[loaded](t, s, "load", inputArguments{}, "host slots\na four")
	assert.Zero(t, ask[ticketReply](t, s, "ticket", jobArguments{"bsub"}, ""))
}

func TestBarsTakeTheFirstGapThatHoldsThem(t *testing.T) {
	end := int64(10)
	for tasks, want := range map[int]int{2: 2, 3: 6} {
		l := lane{}
		l.add(laneBar{}, 2)
		l.add(laneBar{End: &end}, 2)
		l.add(laneBar{}, 2)
		l.add(laneBar{Start: end}, tasks)
		assert.Equal(t, want, l.Bars[3].Offset)
	}
}

func TestALargeTimelineSaysWhatItLeavesOut(t *testing.T) {
	in := planner.Input{Job: "bsub -n 40", Hosts: "n[1-40] 1"}
	drawn := layOut(planner.Load(in).Forecast(in.Job))
	assert.Len(t, drawn.Lanes, mostLanes)
	assert.Contains(t, drawn.LeftOut, "Only 32 hosts")
	assert.Equal(t, tick{100 * day, "100 d"}, ticksUpTo(401 * day)[1])
}

func TestFilesAreDecoded(t *testing.T) {
	for _, bytes := range []string{"né 7", "\xef\xbb\xbfné 7", "\xff\xfen\x00\xe9\x00 \x007\x00", "n\xe9 7"} {
		assert.Equal(t, openedFile{Text: "né 7", Field: "hosts"}, ask[openedFile](t, &session{}, "open", fileArguments{"hosts.txt"}, bytes))
	}
}

func TestAnExportedScenarioOpensUnderAnyName(t *testing.T) {
	s := &session{}
	in := planner.Input{Job: "bsub -n 2", Hosts: "4", Settings: map[string]string{"dialect": "lsf"}}
	file := ask[string](t, s, "export", inputArguments{in}, "")
	opened := ask[openedFile](t, s, "open", fileArguments{"attachment"}, file)
	require.NotNil(t, opened.Scenario)
	assert.Equal(t, planner.Plan(in).Request, planner.Plan(*opened.Scenario).Request)
}

func TestOnlySettingsThatDifferFromTheDialectAreKept(t *testing.T) {
	want := map[string]string{"dialect": "lsf", "reserve": "task"}
	spelledOut := planner.Plan(planner.Input{Settings: want}).Request.Settings
	assert.Equal(t, want, ask[map[string]string](t, &session{}, "overrides", inputArguments{planner.Input{Settings: spelledOut}}, ""))
}

func TestAFailureNamesItsCause(t *testing.T) {
	call := NewSession(nil)
	for _, c := range []struct{ method, arguments, bulk, says string }{
		{"nosuch", "{}", "", `no method "nosuch"`},
		{"plan", "{", "", "JSON"},
		{"open", `{"name":"hosts.xlsx"}`, "PK\x03\x04\x14\x00\x00\x00", "hosts.xlsx is not plain text"},
		{"open", `{"name":"a.TXTAR.txt"}`, "{}", `"job" is missing`},
		{"anonymize", `{"input":{"job":"bsub","hosts":"a four"}}`, "", "without errors"},
	} {
		_, err := call(c.method, c.arguments, c.bulk)
		assert.ErrorContains(t, err, c.says)
	}
}

func TestASettingThatWasChosenStaysEvenIfItIsTheUsualOne(t *testing.T) {
	chosen := map[string]string{"unit": "MB"}
	assert.Equal(t, chosen, ask[map[string]string](t, &session{}, "overrides", inputArguments{planner.Input{Settings: chosen}}, ""))
}

func TestWhatLeavesThePageIsReduced(t *testing.T) {
	s := &session{}
	ask[openedCluster](t, s, "cluster", clusterArguments{}, "$ export TOKEN=SECRET\n$ cat hosts\nhost slots\nn1 4\n")
	ask[bool](t, s, "useCluster", useClusterArguments{Offered: true}, "")
	ask[loaded](t, s, "load", inputArguments{}, "")
	const job = "bsub -n 4 ./a.out --token SECRET"
	assert.Equal(t, planner.Input{Job: "bsub -n 4 ./a.out"}, ask[planner.Input](t, s, "reduce", reduceArguments{Job: job}, ""))
	whole := ask[planner.Input](t, s, "reduce", reduceArguments{Job: job, WithCluster: true}, "")
	assert.NotContains(t, whole.Hosts, "SECRET")
	assert.Equal(t, result.Fits, planner.Plan(whole).Verdict)

	own := ask[string](t, s, "export", shareArguments{Input: planner.Input{Job: job}}, "")
	assert.Contains(t, own, job)
	assert.NotContains(t, own, "n1")
}

func TestAControlThatWouldSpoilTheJobIsRefused(t *testing.T) {
	_, err := (&session{}).adjust(adjustArguments{
		Job: "bsub -n 4 -R 'span[gtile=2]'", Controls: result.Controls{Min: 4, Max: 4, Span: "block", Size: 2},
	})
	assert.EqualError(t, err, "The options block and gtile cannot be used together in span[…].")
}
