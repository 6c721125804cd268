package read

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/source"
)

func TestTheCaptureLine(t *testing.T) {
	assert.Equal(t, "bhosts -X -w; lshosts -w; lsload -l; bhosts -X -l; bhosts -s; bhosts -gpu; bmgroup -w", CaptureLine())
}

func TestEveryFormatIsWhole(t *testing.T) {
	names := map[string]bool{"": true}
	for _, format := range formats {
		assert.False(t, names[format.Name], "%q is a name of its own", format.Name)
		names[format.Name] = true
		assert.Equal(t, format.In != nil, format.Detect != nil && format.Read != nil, "%s is read where it is looked for", format.Name)
		for _, word := range format.FirstWords {
			assert.Equal(t, strings.ToLower(word), word, format.Name)
			assert.LessOrEqual(t, len(word), 12, "the splitter looks at no more of a row")
		}
	}
}

func TestATextWithoutHostsSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"host slots":            "This table has a header but no hosts.",
		"$ bhosts\nNo such job": `the text starts with "No such job"`,
		"GROUP_NAME HOSTS\ng a": "There is no table of hosts here.",
	} {
		var report source.Report
		Hosts(&Site{}, text, 10, &report)
		require.Len(t, report.Errors(), 1, text)
		assert.Contains(t, report.Errors()[0].Message, want)
	}
}

func TestThePolicysOwnQueuesOutrankThoseWithTheHosts(t *testing.T) {
	const hosts = "host slots\na 4\nQUEUE: one\nRES_REQ: span[\nQUEUE: two\n -- This is the default queue."
	for text, wantFault := range map[string]bool{"": true, "queues: [{name: one}]\ndefault_queue: two": false, "QUEUE: one": false} {
		var site Site
		var report source.Report
		Hosts(&site, hosts, 10, &report)
		require.False(t, report.Failed())
		p := Policy(&site, text, &report)
		assert.Equal(t, []string{"one", "two"}, p.QueueNames(), text)
		assert.Equal(t, "two", p.DefaultQueue, text)
		assert.Equal(t, wantFault, report.Failed(), text)
	}
}

func TestAWorkloadMayBeEmptyButMustSaySo(t *testing.T) {
	for text, wantFault := range map[string]bool{"No unfinished job found": false, "job hosts": false, "nothing runs": true} {
		var report source.Report
		Workload(&Site{}, text, &report)
		assert.Equal(t, wantFault, report.Failed(), text)
	}
}

func TestWhatIsWrittenIsReadBackAndHasNoChatter(t *testing.T) {
	rewrite := func(hosts, workload string) (string, string) {
		var site Site
		var report source.Report
		Hosts(&site, hosts, 10, &report)
		Workload(&site, workload, &report)
		require.Empty(t, report.Errors())
		rename := Renaming{Host: strings.ToUpper, Text: strings.NewReplacer("n1", "N1").Replace}
		return Write(&site, source.Hosts, hosts, rename), Write(&site, source.Workload, workload, rename)
	}
	hosts, workload := rewrite(
		"ana@hub$ cat hosts\nGROUP_NAME HOSTS\ng n1\nRESOURCE TOTAL RESERVED LOCATION\nlic 4 0 n1\n"+
			"host max used mem\nn1 8 2 1G\n...\nQUEUE: q\nUSERS: ana\nHOSTS: n1",
		"job hosts time_left\n7 2*n1 1m")
	assert.Equal(t, "host,status,free mem,free slots,max slots\nN1,ok,1024M,6,8\n...\n\n"+
		"RESOURCE TOTAL RESERVED LOCATION\nlic 4 0 N1\n\nGROUP_NAME HOSTS\ng N1 -\n\nQUEUE: q\nHOSTS: N1\n", hosts)
	assert.Equal(t, "job,user,project,queue,hosts,time_left,mem,gpus\n7,,,,2*N1,60s,0M,0\n", workload)

	hostsAgain, workloadAgain := rewrite(hosts, workload)
	assert.Equal(t, strings.TrimSpace(hosts), strings.TrimSpace(hostsAgain))
	assert.Equal(t, workload, workloadAgain)
}

func BenchmarkBhosts(b *testing.B) {
	var rows strings.Builder
	rows.WriteString("HOST_NAME          STATUS       JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV\n")
	for i := range 100_000 {
		fmt.Fprintf(&rows, "node%06d         ok              -     64 %6d %6[2]d      0      0      0\n", i, i%65)
	}
	for b.Loop() {
		Hosts(&Site{}, rows.String(), 100_000, &source.Report{})
	}
}
