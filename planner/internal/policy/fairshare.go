package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

// ShareTree is the accounts of a fairshare queue. Queues that share their accounts point to one tree.
type ShareTree struct {
	// Accounts are those at the top.
	Accounts []*ShareAccount
	Factors  ShareFactors
	// QueuesFirst is set where queues that share the tree keep their own priorities: under DISPATCH_ORDER=QUEUE, or in
	// a host partition.
	QueuesFirst bool
}

// ShareAccount is a user or a group in a share tree.
type ShareAccount struct {
	// Name is a user, a group, "default" for each user who is not named, or "others" for all of those together.
	Name   string
	Shares float64
	// EachMember gives each member of a group an account with these shares, as in grp@.
	EachMember bool
	// Within divides a group's share. Without it, the members of a group go by arrival.
	Within []*ShareAccount

	// Printed is set where the cluster gave the use that follows. Started leaves out reserved slots.
	Printed          bool
	Started          int
	CPUTime, RunTime float64 // in seconds
}

// ShareFactors are the weights of LSF's formula for a user's priority.
type ShareFactors struct {
	CPUTime, RunTime, RunJob, CommittedRunTime float64
	// History is HIST_HOURS, in which past use falls to a tenth. With 0 it never does.
	History clock.Seconds
	// KeepsRunTime is ENABLE_HIST_RUN_TIME.
	KeepsRunTime bool
}

// DefaultShareFactors are those of a site that sets none.
var DefaultShareFactors = ShareFactors{CPUTime: 0.7, RunTime: 0.7, RunJob: 3, History: 5 * clock.Hour}

// ShareStep is one account on the way from the top of a tree to a user's own.
type ShareStep struct {
	*ShareAccount
	// User is set where the account stands for one of many: under "default", or for each member of a group.
	User string
	// Position is its place among those beside it.
	Position int
}

// IsPrinted reports whether the cluster gave this very account's use.
func (s ShareStep) IsPrinted() bool { return s.Printed && s.User == "" }

// Label is the user or the group whose account it is.
func (s ShareStep) Label() string { return cmp.Or(s.User, s.Name) }

// SharePath finds the account that a user's job is charged to. charged is the path that the cluster printed for the
// job, as in /chem/bo, or "". A user whom the tree lacks gets one share, as the paste may be incomplete.
func (p *Policy) SharePath(tree *ShareTree, user, charged string) (path []ShareStep) {
	wanted := strings.FieldsFunc(charged, func(r rune) bool { return r == '/' })
	for accounts := tree.Accounts; ; accounts = path[len(path)-1].Within {
		step := p.shareStep(accounts, user, wanted)
		path = append(path, step)
		if step.Within == nil || step.User != "" {
			return path
		}
	}
}

var unlistedAccount = &ShareAccount{Name: "default", Shares: 1}

func (p *Policy) shareStep(accounts []*ShareAccount, user string, wanted []string) ShareStep {
	tests := []func(*ShareAccount) bool{
		func(a *ShareAccount) bool { return a.Name != user && slices.Contains(wanted, a.Name) },
		func(a *ShareAccount) bool { return a.Name == user },
		func(a *ShareAccount) bool { return p.holdsUser(a, user) },
		func(a *ShareAccount) bool { return a.Name == "default" || a.Name == "others" },
	}
	for _, test := range tests {
		i := slices.IndexFunc(accounts, test)
		if i < 0 {
			continue
		}
		step := ShareStep{ShareAccount: accounts[i], Position: i}
		if step.EachMember || step.Name == "default" {
			step.User = cmp.Or(user, "the user")
		}
		return step
	}
	return ShareStep{ShareAccount: unlistedAccount, User: cmp.Or(user, "the user"), Position: len(accounts)}
}

func (p *Policy) holdsUser(account *ShareAccount, user string) bool {
	if _, isGroup := p.UserGroups[account.Name]; isGroup && p.Includes([]string{account.Name}, user) {
		return true
	}
	return slices.ContainsFunc(account.Within, func(a *ShareAccount) bool {
		return a.Name == user || p.holdsUser(a, user)
	})
}

// accountHolders lists the names in all share trees, but for those that a tree shows to be groups.
func (p *Policy) accountHolders() (names []string) {
	var pending []*ShareAccount
	seen := map[*ShareTree]bool{}
	for _, queue := range p.Queues {
		if tree := queue.Fairshare; tree != nil && !seen[tree] {
			seen[tree] = true
			pending = append(pending, tree.Accounts...)
		}
	}
	listed := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		account := pending[0]
		pending = append(pending, account.Within...)
		if account.Within == nil && !account.EachMember && !listed[account.Name] {
			listed[account.Name] = true
			names = append(names, account.Name)
		}
	}
	return names
}
