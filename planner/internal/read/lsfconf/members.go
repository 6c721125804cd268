package lsfconf

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// This file reads the sections of lsb.users and lsb.hosts.

func addUser(r *paste.Reader, e entry) {
	name, found := e.name(r, "USER_NAME")
	if !found || e.timed {
		return
	}
	row := policy.UserLimit{At: e.at, FromFile: true}
	row.Slots = slots(r, e.value("MAX_JOBS"))
	row.SlotsPerProcessor = slots(r, e.value("JL/P"))
	row.Name, row.EachMember = strings.CutSuffix(name, "@")
	r.Site.Users = append(r.Site.Users, row)
}

// groupOf gives false for a group whose members a program of the site's lists, which the file writes as (!).
func groupOf(r *paste.Reader, e entry) (group paste.NamedGroup, listed bool) {
	name, found := e.name(r, "GROUP_NAME", "NAME")
	members := e.value("GROUP_MEMBER", "MEMBER").Value
	names := append([]string{}, strings.Fields(members)...)
	return paste.NamedGroup{Name: name, Members: names, At: e.at, FromFile: true}, found && members != "!"
}

func addUserGroup(r *paste.Reader, e entry) {
	group, listed := groupOf(r, e)
	group.Shares = policyvalue.Accounts(e.value("USER_SHARES").Value)
	if listed {
		r.Site.UserGroups = append(r.Site.UserGroups, group)
	} else {
		// It is a group all the same, of which nobody is known to be a member or not.
		unknown := paste.NamedGroup{Name: group.Name, Members: []string{"external/"}, Shares: group.Shares, At: e.at}
		r.Site.UserGroups = slices.Insert(r.Site.UserGroups, 0, unknown)
	}
	r.Site.All |= paste.AllUserGroups
}

func addPartition(r *paste.Reader, e entry) {
	partition := paste.Partition{Name: e.value("HPART_NAME").Value, FromFile: true}
	partition.Sharing.Accounts = policyvalue.Accounts(e.value("USER_SHARES").Value)
	r.Site.Partitions = append(r.Site.Partitions, partition)
}

func addHostGroup(r *paste.Reader, e entry) {
	if group, listed := groupOf(r, e); listed {
		r.Site.Groups = append(r.Site.Groups, group)
	}
}

func addUnit(r *paste.Reader, e entry) {
	group, listed := groupOf(r, e)
	if kind, found := e.name(r, "TYPE"); listed && found {
		r.Site.Units = append(r.Site.Units, paste.Unit{NamedGroup: group, Type: kind})
	}
}

// harmlessInHost has the columns that are no thresholds. A host's status shows whether its window is open.
var harmlessInHost = strings.Fields("HOST_NAME MXJ JL/U DISPATCH_WINDOW AFFINITY CHKPNT MIG EXIT_RATE")

func addHostRule(r *paste.Reader, e entry) {
	// lsf.cluster has a Host section too, which says nothing of jobs.
	if e.value("HOSTNAME").Value != "" || e.timed {
		return
	}
	name, found := e.name(r, "HOST_NAME")
	rule := paste.HostRule{Name: name, At: e.at, SlotsPerUser: slots(r, e.value("JL/U"))}
	if rule.SlotsPerCPU = e.value("MXJ").Value == "!"; !rule.SlotsPerCPU {
		rule.Slots = slots(r, e.value("MXJ"))
	}
	for _, f := range e.fields {
		if !f.isSet() || slices.Contains(harmlessInHost, strings.ToUpper(f.key)) || schedValue(f).Value == "" {
			continue
		}
		threshold, ok := policyvalue.Threshold(f.key, schedValue(f))
		if !ok {
			r.Report.Invalid(f.value.Whole(), remarks.Section,
				"%s is not a threshold. Write it as in 0.7/2.0.", phrase.Quote(f.value.Value))
		}
		rule.Thresholds = append(rule.Thresholds, threshold)
	}
	if found {
		r.Site.HostRules = append(r.Site.HostRules, rule)
	}
}
