package policyfile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/source"
	"go.yaml.in/yaml/v3"
)

// writeDocuments writes each policy anew from its keys and values, so that comments, anchors and descriptions are gone.
func writeDocuments(w *paste.Writer) {
	for _, at := range w.Site.Documents {
		d := rewriter{document{text: w.Texts.Of[at.Input][at.Start:at.End], origin: at, report: &source.Report{}}, w.Rename}
		root := d.parse()
		if root == nil {
			continue
		}
		w.Line("\n$ cat policy.yaml")
		d.pairs(root, "the policy", func(key, value *yaml.Node) {
			if value.Kind != yaml.SequenceNode || len(value.Content) == 0 {
				w.Line(key.Value+":", d.value(value, key.Value))
				return
			}
			w.Line(key.Value + ":")
			d.each(value, func(item *yaml.Node) { w.Line("  -", d.value(item, key.Value)) })
		})
	}
}

type rewriter struct {
	document
	rename *renamer.Renamer
}

// value writes a node on one line. under is the key that says what its words are.
func (d *rewriter) value(n *yaml.Node, under string) string {
	var items []string
	switch {
	case n.Tag == nullTag:
		return "null"
	case n.Kind == yaml.SequenceNode:
		d.each(n, func(item *yaml.Node) { items = append(items, d.value(item, under)) })
		return "[" + strings.Join(items, ", ") + "]"
	case n.Kind == yaml.MappingNode:
		d.pairs(n, under, func(key, value *yaml.Node) {
			if name, valueUnder := d.key(key.Value, under); name != "" {
				items = append(items, quoted(name)+": "+d.value(value, valueUnder))
			}
		})
		return "{" + strings.Join(items, ", ") + "}"
	}
	return quoted(d.scalar(n.Value, under))
}

// key gives a key as it is written, or "" to leave it out, and what the words of its value are.
func (d *rewriter) key(key, under string) (written, valueUnder string) {
	switch under {
	case "user_groups":
		return d.rename.Name(key), "users"
	case "host_groups":
		return d.rename.Name(key), "hosts"
	case "users":
		return d.rename.User(key), ""
	case "resources", "thresholds":
		return d.rename.Name(key), ""
	}
	return phrase.If(key == "description", "", key), key
}

func (d *rewriter) scalar(text, under string) string {
	switch under {
	case "users", "per_user", "members", "admins", "cluster_admins":
		return d.rename.Users(strings.Fields(text))
	case "hosts", "per_host":
		return d.rename.Hosts(strings.Fields(text))
	case "res_req":
		return d.rename.RequestText(text)
	case "name", "path", "project", "default_project", "default_queue", "queues", "per_queue", "projects", "per_project", "apps", "per_app":
		return d.rename.Names(strings.Fields(text))
	}
	return d.rename.Setting(under, text)
}

var needsNoQuotes = regexp.MustCompile(`^\w[\w./]*$`)

func quoted(text string) string {
	return phrase.If(needsNoQuotes.MatchString(text) && !strings.EqualFold(text, "null"), text, strconv.Quote(text))
}
