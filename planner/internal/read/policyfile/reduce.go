package policyfile

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"go.yaml.in/yaml/v3"
)

// Reduced is a policy without its comments and descriptions. One that has none, and no name to replace, stays as it is.
func Reduced(text string, rename *renamer.Renamer) string {
	var root yaml.Node
	if yaml.Unmarshal([]byte(text), &root) != nil || root.IsZero() {
		return ""
	}
	if rename == nil && !strings.Contains(text, "#") && !strings.Contains(text, "description") {
		return strings.Trim(text, "\r\n")
	}
	reduce(&root, "", rename)
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(&root) // it was decoded, and a builder takes any write
	return strings.TrimRight(out.String(), "\n")
}

var (
	// keyedByName has the keys under which the policy's writer chooses the keys.
	keyedByName = strings.Fields("user_groups host_groups resources thresholds share quota member_quota")
	// valuedByName has those whose values have names in them. Any other value is a number, or one of a few words.
	valuedByName = strings.Fields(`user_groups host_groups users per_user members admins cluster_admins hosts per_host
		res_req name path project default_project default_queue queues per_queue projects per_project apps per_app
		local-type default-order`)
)

// reduce changes a node in place. under is the key that says what its words are.
func reduce(n *yaml.Node, under string, rename *renamer.Renamer) {
	n.HeadComment, n.LineComment, n.FootComment = "", "", ""
	n.Anchor = rename.Text(n.Anchor)
	switch {
	case n.Kind == yaml.MappingNode:
		reducePairs(n, under, rename)
	case n.Kind == yaml.AliasNode, n.Tag == "!!str" && slices.Contains(valuedByName, under):
		n.Value = rename.Text(n.Value)
	default:
		for _, item := range n.Content {
			reduce(item, under, rename)
		}
	}
}

func reducePairs(n *yaml.Node, under string, rename *renamer.Renamer) {
	var kept []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch {
		case under == "users":
			reduce(key, "name", rename)
			reduce(value, "", rename)
		case slices.Contains(keyedByName, under):
			reduce(key, "name", rename)
			reduce(value, under, rename)
		case key.Value == "description", key.Value == "reply" && rename != nil:
			continue
		default:
			reduce(key, "", rename)
			reduce(value, key.Value, rename)
		}
		kept = append(kept, key, value)
	}
	n.Content = kept
}
