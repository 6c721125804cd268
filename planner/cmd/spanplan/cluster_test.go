package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fileWith(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

const smallCluster = "Small\n-- hosts --\nhost maxslots slots\na 8 4\n-- policy --\nqueues: [{name: short, task_limit: 3}]\n" +
	"-- settings --\ndialect: lsf\n"

func TestTheClusterFileServesEveryCommandAndPoliciesAddUp(t *testing.T) {
	t.Setenv("SPANPLAN_CLUSTER", fileWith(t, "small.txtar", smallCluster))
	first := fileWith(t, "a.yaml", "queues: [{name: long}]")
	second := fileWith(t, "b.yaml", "queues: [{name: other}]\nlimits: [{name: cap, slots: 2}]")
	for args, says := range map[string]string{
		"plan -- bsub -q short -n 1,9": "3 tasks on 1 host",
		"plan --set dialect=xce -n 1":  "Dialect    xce",
		"forecast -- bsub -q short":    "Dialect lsf",
		"plan --policy " + first + " --policy " + second + " -- bsub -q long -n 1,9": "2 of up to 9 tasks",
	} {
		_, output := spanplan("", strings.Fields(args)...)
		assert.Contains(t, output, says)
	}
}

func TestVerifyNamesTheLineOfAGuideThatFails(t *testing.T) {
	block := "```plan\nTitle\n-- job --\nbsub -q short -n %d\n-- want --\nverdict: fits\n```\n"
	guide := fileWith(t, "guide.md", "# Guide\n\n"+fmt.Sprintf(block, 2)+"\n"+fmt.Sprintf(block, 4)+"\n```plan\ngone.txtar\n```\n")
	status, output := spanplan("", "verify", guide, "--cluster", fileWith(t, "small.txtar", smallCluster))
	assert.Equal(t, 1, status)
	assert.Contains(t, output, guide+`:16: verdict: want "fits", got "rejected"`)
	assert.Contains(t, output, guide+":20: open gone.txtar")
	assert.Contains(t, output, "1 passed, 2 failed")

	status, _ = spanplan("", "verify", fileWith(t, "prose.md", "No block."))
	assert.Equal(t, 2, status)
}

func TestTheServerFollowsItsClusterFileAndKeepsTheLastGoodOne(t *testing.T) {
	capture := func(slots string) string {
		return "# spanplan capture 2026-03-02T08:00:00Z\n# capture format 2\n$ cat\nhost slots\na " + slots + "\n$\n# end of capture\n"
	}
	path := fileWith(t, "cluster.txt", capture("4"))
	var log strings.Builder
	watched, err := watchFile(path, &log)
	require.NoError(t, err)
	ask := func(method, route, body string) string {
		response := httptest.NewRecorder()
		routes(nil, watched).ServeHTTP(response, httptest.NewRequest(method, route, strings.NewReader(body)))
		return response.Body.String()
	}
	const job = `{"job": "bsub -n 1,99"}`
	assert.Contains(t, ask("POST", "/api/v1/plan", job), `"tasks":4`)
	assert.Contains(t, ask("POST", "/api/v1/plan", `{"job": "bsub -n 1,99", "hosts": "b 2"}`), "2 of up to 99 tasks, on 1 host")

	good := capture("16")
	for _, text := range []string{good, "", strings.Split(capture("32"), "$\n")[0], capture("many"), "host slots\na 3"} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		assert.Contains(t, ask("POST", "/api/v1/plan", job), "16 of up to 99", text)
		assert.Equal(t, good, ask("GET", "/cluster.txt", ""))
		response := httptest.NewRecorder()
		watched.ServeHTTP(response, httptest.NewRequest("GET", "/cluster.txt", nil))
		assert.Equal(t, strconv.FormatBool(text != good), response.Header().Get("X-Newer-File-Refused"), text)
	}
	assert.Equal(t, 4, strings.Count(log.String(), "any last good one is kept"), "each bad file is told of once")

	_, err = watchFile(fileWith(t, "bad.txt", "host slots\na four"), &log)
	assert.ErrorContains(t, err, "line 2")
}

func TestTheServerWaitsForItsFileSendsItCompressedAndGivesItsOwnDate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cluster.txt")
	watched, err := watchFile(path, io.Discard)
	require.NoError(t, err)
	ask := func(method, route, body string) *httptest.ResponseRecorder {
		request := httptest.NewRequest(method, route, strings.NewReader(body))
		request.Header.Set("Accept-Encoding", "gzip")
		response := httptest.NewRecorder()
		routes(nil, watched).ServeHTTP(response, request)
		return response
	}
	assert.Equal(t, 503, ask("GET", "/cluster.txt", "").Code)
	assert.Equal(t, 503, ask("POST", "/api/v1/plan", `{"job": "bsub"}`).Code)
	assert.Equal(t, 200, ask("POST", "/api/v1/plan", `{"job": "bsub", "hosts": "a 1"}`).Code)

	require.NoError(t, os.WriteFile(path, []byte("$ date\nMon Mar  2 08:00:00 UTC 2020\n$ cat hosts\nhost slots\na 4\n"), 0o644))
	file := ask("GET", "/cluster.txt", "")
	assert.Equal(t, "Mon, 02 Mar 2020 08:00:00 GMT", file.Header().Get("Last-Modified"))
	unpacked, err := gzip.NewReader(file.Body)
	require.NoError(t, err)
	text, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	assert.Contains(t, string(text), "a 4")
	assert.Contains(t, ask("POST", "/api/v1/plan", `{"job": "bsub"}`).Body.String(), "as it was at 2020-03-02T08:00:00Z")

	first := watched.current()
	assert.Same(t, first, watched.current(), "a file that has not changed is not read again")
}

func TestAClusterFileThatIsNoTextIsRefusedAtItsStart(t *testing.T) {
	status, output := spanplan("", "plan", "-n", "2", "--cluster", fileWith(t, "zeros", strings.Repeat("\x00", 9000)))
	assert.Equal(t, 2, status)
	assert.Contains(t, output, "is not text")
}
