package policy

import (
	"math"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Compile turns shares, the columns of queues, users and hosts, and Limit sections into limits. It
// reports shares that exceed their parent's. c may be nil, and unit is that of a bare size.
func (p *Policy) Compile(c *cluster.Cluster, unit amount.Amount, bounds source.Bounds, report *source.Report) *Limits {
	l := &Limits{
		policy: p, ofProjects: map[limitKey]*Limit{}, byUser: map[string][]*Limit{}, byQueue: map[string][]*Limit{},
		byJobGroup: map[string][]*Limit{},
	}
	k := compiler{Limits: l, cluster: c, unit: unit, lists: match.Lists{}}
	if p.Projects != nil || p.Queues != nil {
		for _, resource := range Shareable {
			k.shares(resource, report)
		}
	}
	for _, queue := range p.Queues {
		k.queueColumns(queue)
	}
	k.userRows()
	k.hostColumn()
	k.sections(bounds, report)
	return l
}

type compiler struct {
	*Limits
	cluster *cluster.Cluster
	unit    amount.Amount
	lists   match.Lists
}

var each = Consumers{Each: true}

func only(name string) Consumers { return Consumers{Names: []string{name}} }

// add completes a limit from its rule, and files it. It gives nil for a limit on hosts when there are none.
func (k compiler) add(limit Limit) *Limit {
	rule := &limit.LimitRule
	if rule.Bare && cluster.IsSize(rule.Resource) {
		rule.Amount = rule.Amount / amount.MB * k.unit
	}
	limit.users = resolve(rule.Users.Names, k.policy.UserGroups)
	limit.queues = resolve(rule.Queues.Names, nil)
	for _, dimension := range Dimensions {
		listed := limit.users
		// Only users have groups.
		if consumers := dimension.Consumers(rule); consumers != &rule.Users {
			listed = resolve(consumers.Names, nil)
		}
		limit.members = append(limit.members, listed)
	}
	if k.policy.GroupsUnknown && limit.users != nil &&
		len(limit.users.named)+len(limit.users.never) > 0 && limit.Column != allUsers {
		limit.users.unsure = true
	}
	namesHosts := rule.Hosts.Each || !resolve(rule.Hosts.Names, nil).everyone()
	switch {
	case limit.Code != "":
	case namesHosts:
		limit.Kind = onHosts
	case rule.Users.Each || !limit.users.everyone():
		limit.Kind = onUsers
	default:
		limit.Kind = onSite
	}
	if namesHosts && k.cluster == nil {
		return nil
	}
	if namesHosts && limit.amountOn == nil {
		limit.amountOn = k.amountsOn(rule)
	}
	k.keep(&limit)
	k.file(&limit)
	return &limit
}

func (k compiler) file(limit *Limit) {
	switch {
	case limit.OfJobGroup():
		limit.Column = jobGroupColumn
		k.byJobGroup[limit.Name] = append(k.byJobGroup[limit.Name], limit)
	case limit.users != nil && !limit.users.all:
		for user := range limit.users.named {
			k.byUser[user] = append(k.byUser[user], limit)
		}
		k.ofAnyQueue = append(k.ofAnyQueue, limit)
	case limit.queues != nil && !limit.queues.all:
		for queue := range limit.queues.named {
			k.byQueue[queue] = append(k.byQueue[queue], limit)
		}
	default:
		k.general = append(k.general, limit)
		k.ofAnyQueue = append(k.ofAnyQueue, limit)
	}
	if limit.Unchecked || (limit.users != nil && limit.users.unsure) {
		k.unsure = append(k.unsure, limit)
	}
}

// amountsOn gives a rule's amount host by host.
// A rule that names hosts which the table lacks cannot be applied in full.
func (k compiler) amountsOn(rule *LimitRule) func(host int) amount.Amount {
	list := k.lists.Resolve(rule.Hosts.Names, k.cluster)
	if list != nil && slices.ContainsFunc(list.Unknown, func(name string) bool { return !k.isHostName(name, rule) }) {
		rule.Unchecked = true
	}
	processors := k.cluster.Resources["ncpus"]
	installed := k.cluster.Resources[rule.Resource]
	return func(host int) amount.Amount {
		switch {
		case list != nil && !list.Admits(host):
			return amount.Unbounded()
		case rule.PerProcessor:
			return amount.Amount(math.Ceil(rule.Amount.Float()*processors.FreeAt(host).Float())) * amount.One
		case rule.Percent:
			return roundDown(Share{Value: rule.Amount, Percent: true}.of(installed.TotalAt(host)))
		}
		return rule.Amount
	}
}

// isHostName reports whether a name that the table lacks is surely a host, which then bears on no placement here.
// LSF ends a group with a /, but a configuration file does not.
func (k compiler) isHostName(name string, rule *LimitRule) bool {
	return rule.Held != nil && !slices.Contains(rule.Hosts.Names, name+"/")
}

func (k compiler) queueColumns(queue *Queue) {
	column := func(name string, most *amount.Amount, limit Limit) {
		if most != nil {
			limit.Name = queue.Name + " " + name
			limit.Owner = queue.Name
			limit.Column = name
			limit.Queues = only(queue.Name)
			limit.Resource = "slots"
			limit.Amount = *most
			k.add(limit)
		}
	}
	column("JL/U", queue.SlotsPerUser, Limit{LimitRule: LimitRule{Users: each}, Refuses: true})
	column("JL/H", queue.SlotsPerHost, Limit{LimitRule: LimitRule{Hosts: each}})
	column("JL/P", queue.SlotsPerProcessor, Limit{LimitRule: LimitRule{Hosts: each, PerProcessor: true}})
}

// allUsers is the Column of the row of busers that covers every user without one.
const allUsers = "default MAX"

func (k compiler) userRows() {
	others := []string{"all"}
	for _, row := range k.policy.UserLimits {
		if !k.isGroup(row.Name) && row.Name != "default" {
			others = append(others, "~"+row.Name)
		}
	}
	for _, row := range k.policy.UserLimits {
		name := strings.TrimSuffix(row.Name, "/")
		limit := Limit{Owner: name, Column: "MAX", Refuses: !k.isGroup(row.Name)}
		limit.LimitRule = LimitRule{Name: name, Resource: "slots", At: row.At}
		limit.Users = Consumers{Names: []string{row.Name}, Each: row.EachMember}
		if name == "default" {
			limit.Users = Consumers{Names: others, Each: true}
			limit.Column = allUsers
		}
		if row.Slots != nil {
			limit.Amount = *row.Slots
			added := k.add(limit)
			if row.InUse != nil && !limit.Users.Each {
				k.printed = append(k.printed, printedUse{counter: Counter{Limit: added}, held: *row.InUse})
			}
		}
		if row.SlotsPerProcessor != nil {
			limit.Name = name + " JL/P"
			limit.Column = "JL/P"
			limit.Refuses = false
			limit.Amount = *row.SlotsPerProcessor
			limit.Hosts = each
			limit.PerProcessor = true
			k.add(limit)
		}
	}
}

func (k compiler) isGroup(name string) bool {
	_, defined := k.policy.UserGroups[name]
	return defined || strings.HasSuffix(name, "/")
}

func (k compiler) hostColumn() {
	if k.cluster == nil || !slices.ContainsFunc(k.cluster.SlotsPerUser, amount.Amount.Known) {
		return
	}
	column := k.cluster.SlotsPerUser
	k.add(Limit{
		LimitRule: LimitRule{Name: "host JL/U", Users: each, Hosts: each, Resource: "slots"},
		Column:    "JL/U",
		amountOn:  func(host int) amount.Amount { return column[host].Or(amount.Unbounded()) },
	})
}
