package policyfile

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

func (f *File) project(entry *yaml.Node) (path string) {
	p := &policy.Project{}
	f.fields(entry, "a project", keys{
		"path":         func(n *yaml.Node) { p.Path = f.projectPath(n) },
		"description":  func(n *yaml.Node) { p.Description = n.Value },
		"members":      func(n *yaml.Node) { p.Members = f.words(n) },
		"admins":       func(n *yaml.Node) { p.Admins = f.words(n) },
		"share":        func(n *yaml.Node) { p.Share = f.shares(n) },
		"member_quota": func(n *yaml.Node) { p.Quota = f.shares(n) },
	})
	f.Policy.Projects = append(f.Policy.Projects, p)
	return p.Path
}

func (f *File) projectPath(n *yaml.Node) string {
	path := f.word(n)
	if path != "" && slices.Contains(strings.Split(path, "/"), "") {
		f.invalid(n, "A project's path is names with / between them, as in lab/md.")
	}
	return path
}

func (f *File) users(users *yaml.Node) {
	projects := f.Policy.UserProjects
	f.pairs(users, "users", func(user, entry *yaml.Node) {
		f.fields(entry, "a user", keys{
			"default_project": func(n *yaml.Node) { projects[user.Value] = f.projectName(n) },
		})
	})
}

func (f *File) grant(entry *yaml.Node) {
	var grant policy.Grant
	f.fields(entry, "a grant", keys{
		"users":   func(n *yaml.Node) { grant.Users = f.words(n) },
		"project": func(n *yaml.Node) { grant.Project = f.projectName(n) },
	})
	if grant.Project == "" || grant.Users == nil {
		f.invalid(entry, "A grant needs users and a project.")
	}
	f.Policy.Grants = append(f.Policy.Grants, grant)
}

func (f *File) fairshare(section *yaml.Node) {
	f.Policy.Fairshare = true
	f.fields(section, "fairshare", keys{
		"half_life": func(n *yaml.Node) { f.Policy.HalfLife = f.duration(n, 1) },
		"usage":     func(n *yaml.Node) { f.each(n, f.pastUse) },
	})
}

func (f *File) pastUse(entry *yaml.Node) {
	var past policy.PastUse
	f.fields(entry, "an entry of usage", keys{
		"project":    func(n *yaml.Node) { past.Project = f.projectName(n) },
		"slot_hours": func(n *yaml.Node) { past.SlotHours = f.fraction(n) },
		"age":        func(n *yaml.Node) { past.Age = f.duration(n, 0) },
	})
	if past.Project == "" {
		f.invalid(entry, "An entry of usage needs a project.")
	}
	f.Policy.PastUse = append(f.Policy.PastUse, past)
}

func (f *File) shares(n *yaml.Node) policy.Shares {
	shares := policy.Shares{}
	f.pairs(n, "a share", func(key, value *yaml.Node) {
		resource := cluster.Canonical(key.Value)
		if !slices.Contains(policy.Shareable, resource) {
			remark := f.invalid(key, "%s is not a resource that can be shared. A share has slots, gpus and mem.",
				phrase.Quote(key.Value))
			remark.Suggest(phrase.Nearest(key.Value, policy.Shareable))
			return
		}
		share, ok := parseShare(value.Value, resource)
		if !ok {
			f.invalid(value, "%s is not a share of %s. Write an amount, or a percentage up to 100%%.",
				phrase.Quote(value.Value), resource)
			return
		}
		share.At = f.at(value)
		shares[resource] = share
	})
	return shares
}

// parseShare reads 64, 25% or, for memory, 2 TB.
func parseShare(text, resource string) (share policy.Share, ok bool) {
	text = strings.ReplaceAll(text, " ", "")
	text, percent := strings.CutSuffix(text, "%")
	number, ok := resreq.ParseNumber(text)
	if !ok || (percent && number.Value > 100) {
		return policy.Share{}, false
	}
	_, isSize := amount.Unit(number.Suffix)
	if number.Suffix != "" && (!isSize || percent || resource != "mem") {
		return policy.Share{}, false
	}
	return policy.Share{Value: number.In(amount.One), Percent: percent}, true
}
