package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
)

const goodExample = "Title\n-- job --\nbsub -n 5\n-- hosts --\n4,1\n-- want --\ntasks: 5\n"

func manualWith(text string) fstest.MapFS {
	return fstest.MapFS{
		"content/index.md":        {Data: []byte("# Manual\n\n## Start\n\n- [Page](page.md)\n")},
		"content/page.md":         {Data: []byte("# Page\n\n" + text)},
		"examples/a/question.txt": {Data: []byte("Why?")},
		"examples/a/good.txtar":   {Data: []byte(goodExample)},
	}
}

func TestAGoodManualBuilds(t *testing.T) {
	text := "[up](index.md#start)\n\n```plan\n" + goodExample + "```\n\n```plan\nexamples/a/good.txtar\n```\n"
	m, err := readManual(manualWith(text), reference{})
	require.NoError(t, err)
	require.Len(t, m.pages[1].examples, 2)
	assert.Equal(t, 5, m.pages[1].examples[1].result.Tasks)
}

func TestAFaultFailsTheBuildAtItsLine(t *testing.T) {
	wrongExample := strings.Replace(goodExample, "tasks: 5", "tasks: 4", 1)
	for _, c := range []struct{ text, want string }{
		{"```plan\n" + wrongExample + "```", `content/page.md:10: tasks: want "4", got "5"`},
		{"```plan\nTitle\n-- job --\nbsub\n```", "content/page.md:4: the want section is empty"},
		{"```plan\nexamples/a/gone.txtar\n```", "content/page.md:3: open examples/a/gone.txtar"},
		{"\n[x](gone.md)", "content/page.md:4: the link gone.md is dead"},
		{"[x](index.md#gone)", "content/page.md:3: the link index.md#gone is dead"},
		{"[x](#gone)", "content/page.md:3: the link #gone is dead"},
		{"```reference\ngone\n```", `content/page.md:3: there is no reference table "gone"`},
		{"### Deep", "content/page.md:3: this heading skips a level"},
		{"![](index.md)", "content/page.md:3: every heading, column, link and image needs words"},
		{"| | b |\n|---|---|\n| 1 | 2 |", "content/page.md:3: every heading, column, link and image needs words"},
	} {
		_, err := readManual(manualWith(c.text), reference{})
		assert.ErrorContains(t, err, c.want)
	}
	_, err := readManual(manualWith(""), reference{Links: []string{"manual/page/#gone"}})
	assert.ErrorContains(t, err, "manual/page/#gone is dead")
}

func TestAWrongFileOfTheGalleryFailsTheBuild(t *testing.T) {
	project := manualWith("")
	project["examples/a/wrong.txtar"] = &fstest.MapFile{Data: []byte(goodExample + "verdict: pends\n")}
	_, err := readGallery(project)
	assert.EqualError(t, err, `examples/a/wrong.txtar:8: verdict: want "pends", got "fits"`)
}

func TestEveryReasonCodeHasAVerifiedExample(t *testing.T) {
	ref, err := readReference("../planner/cmd/spanplan")
	require.NoError(t, err)
	m, err := readManual(os.DirFS(".."), ref)
	require.NoError(t, err)
	var listed, shown []string
	for _, row := range strings.Split(ref.Tables["reasons"], "\n| [`")[1:] {
		listed = append(listed, row[:strings.Index(row, "`")])
	}
	for _, example := range m.byFile["content/reasons.md"].examples {
		reason := example.result.Reason
		if in := example.Example.Input; example.Example.View == "forecast" {
			jobs := planner.Load(in).Forecast(in.Job).Jobs
			reason = jobs[len(jobs)-1].Reason
		}
		shown = append(shown, reason.Code)
	}
	assert.Equal(t, listed, shown)
	assert.Contains(t, listed, "ptile")
}

func TestALinkInATableFromTheCodeLeadsToAPage(t *testing.T) {
	ref := reference{Tables: map[string]string{"codes": "[up](index.md#start)"}}
	m, err := readManual(manualWith("```reference\ncodes\n```\n"), ref)
	require.NoError(t, err)
	var body strings.Builder
	require.NoError(t, markdown.Renderer().Render(&body, m.pages[1].source, m.pages[1].document))
	assert.Contains(t, body.String(), `href="../../manual/#start"`)
}

func TestADeadLinkInABuiltPageFailsTheBuild(t *testing.T) {
	site := tree{
		"index.html":          []byte(`<a href="manual/a/#b"> <a href="https://example.org/a.md"> <a href="#top">`),
		"manual/a/index.html": []byte(`<a href="../../"> <a href="reasons.md#held">`),
	}
	assert.EqualError(t, checkBuiltLinks(site), "dist/site/manual/a/index.html: the link reasons.md is dead")
}
