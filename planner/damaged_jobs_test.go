package planner_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

const wrappedRecord = `Job <4902>, Job Name <sweep>, User <imre>, Project <default>, Status <PEND>, Qu
                     eue <day>, Command <./tally -x 1>
Wed Apr  9 07:31:18: Submitted from host <gate2>, CWD <$HOME>, 12 Task(s), Requ
                     ested Resources <span[ptile=6]>, Specified Hosts <n01>, <n
                     02>;
 PENDING REASONS:
 The user has reached his/her job slot limit;
`

func TestAQuotedOrStrippedRecordGivesTheSameAnswer(t *testing.T) {
	clean := planner.Input{Job: wrappedRecord, Hosts: twoIdleHosts}
	assert.Equal(t, 12, planner.Plan(clean).Request.Min)
	stripped := strings.NewReplacer("<", "", ">", "").Replace(wrappedRecord)
	for _, text := range []string{
		prefixed("> ", wrappedRecord), prefixed(">", wrappedRecord), prefixed(">> ", wrappedRecord),
		"> On Monday Imre wrote:\n" + prefixed("> > ", wrappedRecord) + ">\n> Any idea?\n",
		prefixed("  > ", wrappedRecord), prefixed("&gt; ", wrappedRecord), stripped, prefixed("> ", stripped),
	} {
		in := planner.Input{Job: text, Hosts: twoIdleHosts}
		planAndShare(t, in)
		assert.Equal(t, answerFacts(t, clean, ""), answerFacts(t, in, ""), text)
	}
}

func TestAStrippedRecordMayBeWrappedAnywhere(t *testing.T) {
	const header = "Job 7, User imre, Status PEND, Queue day, Command x\nWed Apr  9 07:31:18: Submitted from host"
	const rest = " gate2, 12 Task(s), Requested Resources span[ptile=6], Specified Hosts n01, n02;"
	for cut := range len(rest) {
		text := header + strings.TrimRight(rest[:cut], " ") + "\n" + strings.Repeat(" ", 21) + rest[cut:]
		r := planner.Plan(planner.Input{Job: text, Hosts: twoIdleHosts})
		assert.Equal(t, "12 tasks, 6 on each host, only on n01 n02", r.Request.Reading, text)
	}
}

func TestARecordThatLostItsValuesIsNotPlannedWithoutThem(t *testing.T) {
	const record = "Job <7>, User <imre>, Status <PEND>, Queue <day>, Command <./tally>\n" +
		"Wed Apr  9 07:31:18: Submitted from host <gate2>, 2 Task(s), Requested Resources <rusage[mem=9000]>;\n" +
		" PENDING REASONS:\n Job's requirements for reserving resource (mem) not satisfied: 2 hosts;\n"
	for _, tags := range []string{`<[a-z][^>]*>`, `(?i)<[a-z][^>]*>`, `<rusage[^>]*>|[<>]`} {
		r := planAndShare(t, planner.Input{Job: regexp.MustCompile(tags).ReplaceAllString(record, ""), Hosts: twoIdleHosts})
		assert.Equal(t, result.Pends, r.Verdict, r.Summary)
		assert.Empty(t, r.Placement)
		assert.Contains(t, string(encoded(t, r.Diagnostics)), "Requested Resources, so its request is not checked")
	}
}

func TestABareRequestedGPUIsOneGPU(t *testing.T) {
	for fields, host := range map[string]string{
		"Requested GPU;": "rowan3", "Requested GPU, 2 Task(s);": "rowan3", "Requested GPU <>;": "rowan3",
		"Output File <a, Requested GPU, b>;": "alder1",
	} {
		r := planAndShare(t, planner.Input{
			Job: "Job <8>, User <imre>, Status <PEND>, Queue <day>, Command <x>\n" +
				"Wed Apr  9 07:31:18: Submitted from host <gate2>, " + fields,
			Hosts: "host maxslots slots maxgpus gpus\nalder1 20 20 0 0\nrowan3 8 8 2 2\n",
		})
		assert.Contains(t, string(encoded(t, r.Placement)), host, fields)
	}
}

func TestMarkedUpSubmissionsAreRead(t *testing.T) {
	const script = "#BSUB -n 12\n#BSUB -R \"span[ptile=6]\"\n"
	const line = `bsub -n 12 -R "span[ptile=6]" x`
	for _, text := range []string{
		"**" + script + "./tally**", "**" + strings.TrimSpace(script) + "**", "`" + script + "x`", "```" + script + "```",
		"<pre><code class=\"sh\">" + script + "</code></pre>", "[code]" + strings.TrimSpace(script) + "[/code]",
		"{code:bash}" + script + "{code}", prefixed("> > ", "#!/bin/sh\n"+script), prefixed("     1\t", script),
		"`#BSUB -n 12`\n_#BSUB -R \"span[ptile=6]\"_", "\\#BSUB -n 12\n\\#BSUB -R \"span\\[ptile=6\\]\"",
		strings.ReplaceAll(script, "\n", "<br/>\n"), strings.ReplaceAll(script, "#", ""),
		"**" + line + "**", "<code>" + line + "</code>", "bsub call: " + line, "12:00:01 DEBUG bsub call: " + line,
		"> bsub -n 12 \\\n>   -R \"span[ptile=6]\" x\n",
	} {
		r := planAndShare(t, planner.Input{Job: text, Hosts: twoIdleHosts})
		assert.Equal(t, "12 tasks, 6 on each host", r.Request.Reading, text)
		assert.Empty(t, r.Unchecked, text)
	}
}

func TestADirectiveThatIsNotReadIsNamed(t *testing.T) {
	for text, isNamed := range map[string]bool{
		"#!/bin/sh #BSUB -n 44 ./tally": true, "#BSUB -q a #BSUB -n 44": true, "My script: #BSUB -n 44\n#BSUB -q a": true,
		"- #BSUB -n 44\n#BSUB -q a": true, "##BSUB -n 44\n#BSUB -q a": false, "#BSUB -q a\necho '#BSUB -n 44' > next": false,
	} {
		r := planAndShare(t, planner.Input{Job: text, Hosts: twoIdleHosts})
		assert.Equal(t, isNamed, strings.Contains(r.Summary, "-n 44"), "%s: %s", text, r.Summary)
	}
}

func TestSettingsAndLogsAreInvalidAndSayWhereTheJobIs(t *testing.T) {
	const nextflow, snakemake, dask, cromwell = ".command.run", "snakemake --verbose", "job_script()", "script.submit"
	const all = nextflow + ".*" + cromwell
	for text, advice := range map[string]string{
		"process {\n executor = 'lsf'\n clusterOptions = '-R \"span[hosts=1]\"'\n}": nextflow,
		"process.queue = 'day'":                         nextflow,
		"#!/usr/bin/env nextflow\nworkflow { tally() }": nextflow,
		"Failed to submit process to grid scheduler\nCommand executed:\n  bsub\nStatus: 25": nextflow,
		"rule tally:\n  threads: 4\n  resources: mem_mb=100":                                snakemake,
		`{"__default__": {"resources": "rusage[mem=100]"}}`:                                 snakemake,
		"__default__:\n  - \"-R 'select[mem>2000]'\"":                                       snakemake,
		"pool = LSFCluster(queue='day', job_extra=['-R span[hosts=1]'])":                    dask,
		"jobqueue:\n  lsf:\n    cores: 4":                                                   dask,
		"runtime {\n cpu: 4\n}":                                                             cromwell,
		"backend {\n submit = \"\"\"\n bsub -J ${job_name} -n 4 ${script}\n \"\"\"\n}":      cromwell,
		"queue = 'day'":                        all,
		"cores=6, mem=18GB":                    all,
		"ncpus = 6\nmem = 18GB":                all,
		"cpus 4":                               all,
		"[lsf]\nres = span[hosts=1]":           all,
		"extra = '-R \"rusage[mem=4]\"'":       all,
		"resources: rusage[mem=4]":             all,
		"It ran:\n\n  bsub\n\nIts status:\n 1": all,

		`"JOB_NEW" "10.1" 1744184180 2750 "imre" "select[type == any] order[r15s:pg] " "" -1`: all,
		"Apr  9 07:31:18 2025 4021 3 10.1 check: bad resreq select[mem>4] for job 7":          all,
		"[2025-04-09 07:31] submitting with rusage[mem=4]":                                    all,
		"cluster: \"bsub -q day -n {threads}\"\njobs: 4":                                      snakemake,
		`snakemake --cluster "bsub -n {threads}" -j 4`:                                        snakemake,
		"snakemake \\\n --executor lsf":                                                       snakemake,
		"lsf:\n  queue: day\n  extra:\n    -R span[hosts=1]":                                  all,
		"bsub failed with status 255":                                                         "bsub line",
		"why does my job with span[ptile=4] pend?":                                            "bsub line",
	} {
		r := planAndShare(t, planner.Input{Job: text, Hosts: twoIdleHosts})
		assert.Equal(t, result.Invalid, r.Verdict, text)
		assert.Regexp(t, strings.ReplaceAll(advice, "()", ""), r.Summary, text)
	}
}

func TestWhatOnlyResemblesSettingsIsStillAJob(t *testing.T) {
	for text, verdict := range map[string]result.Verdict{
		"Options:\n-n 2": result.Fits, "bsub": result.Fits, "bsub command": result.Fits, "I typed this:\n$ bsub": result.Fits,
		"I typed this:\nbsub\n -n 2 x": result.Fits, "hname=n01": result.Fits, "'hname=n01'": result.Fits,
		"hname=='n01' span[hosts=1]": result.Fits, "#!/bin/sh\nnextflow run x": result.Fits,
		"bsub -n 2 snakemake --jobs 4": result.Fits, "span[host=1]": result.Rejected, "rusage=[mem=4]": result.Rejected,
		"span(ptile=4)": result.Rejected, "slots>>4": result.Rejected,
	} {
		assert.Equal(t, verdict, planner.Plan(planner.Input{Job: text, Hosts: twoIdleHosts}).Verdict, text)
	}
}
