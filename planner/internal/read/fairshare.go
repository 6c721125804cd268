package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
)

// This file makes the share trees, and names what else changes the order of jobs.

// unsimulatedSections has the sections that a forecast does not follow, as a site's NotChecked names them.
var unsimulatedSections = map[string]string{
	"the serviceclass section":           policyvalue.ServiceClasses,
	"the guaranteedresourcepool section": policyvalue.GuaranteedPools,
}

// addOrder completes what decides who goes first. records are those of the policy's pasted queues.
func addOrder(p *policy.Policy, site *Contents, records []*paste.Queue) {
	trees := newTreeMaker(site)
	addQueueTrees(p, site, records, trees)
	addPartitionTree(p, site, trees)
	for _, section := range site.NotChecked {
		if name := unsimulatedSections[strings.ToLower(section)]; name != "" && !slices.Contains(p.NotSimulated, name) {
			p.NotSimulated = append(p.NotSimulated, name)
		}
	}
	if slices.Contains(p.NotSimulated, policyvalue.Plans) {
		// With plans, LSF ignores SLOT_RESERVE and RESOURCE_RESERVE.
		for _, queue := range p.Queues {
			queue.Reserve, queue.ReservesMemory = false, false
		}
	}
}

// fuller prefers the tables of -r to the one of -l, and else the later.
func fuller(earlier, later paste.ShareTables) paste.ShareTables {
	if len(earlier) > len(later) {
		return earlier
	}
	return later
}

func addQueueTrees(p *policy.Policy, site *Contents, records []*paste.Queue, trees *treeMaker) {
	tables := map[string]paste.ShareTables{}
	for _, record := range site.Queues {
		tables[record.Name] = fuller(tables[record.Name], record.Sharing.Tables)
	}
	var holders, others []*paste.Queue
	for _, record := range records {
		// A file has FAIRSHARE_QUEUES in the queue that holds the policy.
		// bqueues prints it in each of them, with that one first.
		if joined := record.Sharing.Queues; joined != nil && (record.FromFile || joined[0] == record.Name) {
			holders = append(holders, record)
		} else {
			others = append(others, record)
		}
	}
	treeOf := map[string]*policy.ShareTree{}
	for _, record := range slices.Concat(holders, others) {
		if treeOf[record.Name] != nil {
			continue
		}
		sharing := record.Sharing
		sharing.Tables = fuller(tables[record.Name], sharing.Tables)
		tree := trees.tree(sharing, record.FromFile)
		treeOf[record.Name] = tree
		for _, name := range sharing.Queues {
			treeOf[name] = cmp.Or(treeOf[name], tree)
		}
	}
	for _, queue := range p.Queues {
		queue.Fairshare = treeOf[queue.Name]
	}
}

// addPartitionTree takes a site's only partition to cover all hosts.
func addPartitionTree(p *policy.Policy, site *Contents, trees *treeMaker) {
	partitions := latest(site.Partitions, func(partition paste.Partition) string { return partition.Name })
	if len(partitions) > 1 {
		p.NotSimulated = append(p.NotSimulated, policyvalue.HostPartitions)
	}
	if len(partitions) != 1 {
		return
	}
	sharing := partitions[0].Sharing
	sharing.QueuesFirst = true
	for _, partition := range site.Partitions {
		sharing.Tables = fuller(sharing.Tables, partition.Sharing.Tables)
	}
	tree := trees.tree(sharing, partitions[0].FromFile)
	for _, queue := range p.Queues {
		queue.Fairshare = cmp.Or(queue.Fairshare, tree)
	}
}

// Bounds on the trees. A group may stand in many others, so a short text can describe a vast tree.
const (
	mostAccounts = 500_000
	mostLevels   = 32
)

// treeMaker makes the trees of one site.
type treeMaker struct {
	factors policy.ShareFactors
	// members has those of each group, and divisions the shares within it.
	members   map[string][]string
	divisions map[string][]policy.ShareAccount
	// made counts the accounts so far.
	made int
}

func newTreeMaker(site *Contents) *treeMaker {
	m := &treeMaker{members: paste.Members(site.UserGroups), divisions: map[string][]policy.ShareAccount{}}
	m.factors = policyvalue.Factors(policy.DefaultShareFactors, site.Parameters)
	for _, group := range site.UserGroups {
		if group.Shares != nil {
			m.divisions[group.Name] = group.Shares
		}
	}
	return m
}

// tree gives nil where there are no shares.
func (m *treeMaker) tree(sharing paste.Sharing, fromFile bool) *policy.ShareTree {
	top := withUnprinted(sharing.Tables[""], sharing.Accounts)
	if fromFile {
		top = m.withPrintedUse(sharing.Accounts, sharing.Tables[""])
	}
	if len(top) == 0 {
		return nil
	}
	return &policy.ShareTree{
		Accounts:    m.divided(top, sharing.Tables, nil),
		Factors:     policyvalue.Factors(m.factors, sharing.Factors),
		QueuesFirst: sharing.QueuesFirst,
	}
}

// divided links each account of a level to those within it. above names the groups from the top down to the level.
func (m *treeMaker) divided(
	level []policy.ShareAccount, tables paste.ShareTables, above []string,
) []*policy.ShareAccount {
	if len(level) == 0 {
		return nil
	}
	m.made += len(level)
	path := ""
	for _, group := range above {
		path += group + "/"
	}
	accounts := make([]*policy.ShareAccount, len(level))
	for i := range level {
		account := &level[i]
		accounts[i] = account
		isPastBounds := len(above) == mostLevels || m.made > mostAccounts
		if account.EachMember || slices.Contains(above, account.Name) || isPastBounds {
			continue
		}
		if within := withUnprinted(tables[path+account.Name+"/"], m.divisions[account.Name]); len(within) > 0 {
			account.Within = m.divided(within, tables, append(slices.Clip(above), account.Name))
		}
	}
	return accounts
}

// withUnprinted is a copy of a table, with the configured accounts that have no row: default, others and grp@, mostly.
func withUnprinted(rows, configured []policy.ShareAccount) []policy.ShareAccount {
	level := slices.Clone(rows)
	if configured == nil {
		return level
	}
	printed := byName(rows)
	for _, account := range configured {
		if row := printed[account.Name]; row == nil || row.EachMember != account.EachMember {
			level = append(level, account)
		}
	}
	return level
}

// withPrintedUse is a file's accounts, with the use of the rows of the same names.
// A row that the file does not name stays if its user has an account of their own, by grp@ or by default.
func (m *treeMaker) withPrintedUse(configured, rows []policy.ShareAccount) (level []policy.ShareAccount) {
	printed, named := byName(rows), byName(configured)
	for _, account := range configured {
		if row := printed[account.Name]; row != nil && !account.EachMember {
			account.Printed, account.Started = true, row.Started
			account.CPUTime, account.RunTime = row.CPUTime, row.RunTime
		}
		level = append(level, account)
	}
	groupOf := m.groupAccounts(configured)
	for _, row := range rows {
		_, isGroup := m.members[row.Name]
		if named[row.Name] != nil || isGroup || row.Name == "others" {
			continue
		}
		covering := cmp.Or(groupOf[row.Name], named["default"])
		if covering != nil && (covering.EachMember || covering.Name == "default") {
			row.Shares = covering.Shares
			level = append(level, row)
		}
	}
	return level
}

// groupAccounts finds, for each member of the groups among some accounts, the first account that covers them.
func (m *treeMaker) groupAccounts(accounts []policy.ShareAccount) map[string]*policy.ShareAccount {
	accountOf := map[string]*policy.ShareAccount{}
	for i := range accounts {
		for pending := slices.Clone(m.members[accounts[i].Name]); len(pending) > 0; pending = pending[1:] {
			if name := strings.TrimSuffix(pending[0], "/"); accountOf[name] == nil {
				accountOf[name] = &accounts[i]
				pending = append(pending, m.members[name]...)
			}
		}
	}
	return accountOf
}

func byName(accounts []policy.ShareAccount) map[string]*policy.ShareAccount {
	named := make(map[string]*policy.ShareAccount, len(accounts))
	for i := range accounts {
		named[accounts[i].Name] = &accounts[i]
	}
	return named
}
