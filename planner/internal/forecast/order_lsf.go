package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// lsfOrder goes by queue priority, then within a fairshare queue by its share tree, then by job priority and arrival.
type lsfOrder struct {
	*backlog
	// lines are in the order that they are worked through.
	lines     []*line
	lineByKey map[lineKey]*line
	trees     map[*policy.ShareTree]*shareTree
	// inOrder has the trees too, so that no result depends on the order of a map.
	inOrder   []*shareTree
	accountOf map[shareholder]*shareAccount
	now       clock.Seconds
}

// line is the queues that are worked through together: all of one priority that go by arrival, or one fairshare queue,
// or several that share their accounts.
type line struct {
	lineKey
	root  *shareAccount
	ready []*class
}

type lineKey struct {
	priority int
	// position tells fairshare queues of one priority apart. It is 0 for those that go by arrival.
	position int
}

// shareholder is a user in one share tree. charged is the account that the cluster printed for a job, or "".
type shareholder struct {
	tree          *policy.ShareTree
	user, charged string
}

func newLSFOrder(b *backlog) *lsfOrder {
	return &lsfOrder{
		backlog: b, lineByKey: map[lineKey]*line{},
		trees: map[*policy.ShareTree]*shareTree{}, accountOf: map[shareholder]*shareAccount{},
	}
}

func (o *lsfOrder) add(c *class) {
	j := c.routes[0].Prepared
	key := o.keyOf(&j.InQueue)
	if o.lineByKey[key] == nil {
		l := &line{lineKey: key, root: &shareAccount{}}
		if j.InQueue.Fairshare != nil {
			l.root = o.treeOf(j.InQueue.Fairshare).root
		}
		o.lineByKey[key] = l
		o.lines = append(o.lines, l)
		slices.SortFunc(o.lines, compareLines)
	}
	c.line = o.lineByKey[key]
	c.account = c.line.root
	if tree := j.InQueue.Fairshare; tree != nil {
		holder := shareholder{tree: tree, user: j.User}
		if j.Listing != nil {
			holder.charged = chargedTo(&j.Listing.Record)
		}
		c.account = o.accountFor(holder)
	}
}

func compareLines(a, b *line) int { return cmp.Or(b.priority-a.priority, a.position-b.position) }

func (o *lsfOrder) keyOf(queue *policy.Queue) lineKey {
	key := lineKey{priority: queue.Priority}
	if queue.Fairshare == nil {
		return key
	}
	for i, other := range o.Policy.Queues {
		isJoined := other.Fairshare == queue.Fairshare && !queue.Fairshare.QueuesFirst
		if isJoined || other.Name == queue.Name {
			key = lineKey{max(key.priority, other.Priority), cmp.Or(key.position, i+1)}
		}
	}
	return key
}

func chargedTo(record *job.Record) string {
	if record.History == nil {
		return ""
	}
	return record.History.ShareGroup
}

func (o *lsfOrder) treeOf(of *policy.ShareTree) *shareTree {
	if o.trees[of] == nil {
		o.trees[of] = newShareTree(of)
		o.inOrder = append(o.inOrder, o.trees[of])
	}
	return o.trees[of]
}

func (o *lsfOrder) accountFor(holder shareholder) *shareAccount {
	if o.accountOf[holder] == nil {
		if _, known := o.sharePaths[holder]; !known {
			o.sharePaths[holder] = o.Policy.SharePath(holder.tree, holder.user, holder.charged)
		}
		o.accountOf[holder] = o.treeOf(holder.tree).accountAt(o.sharePaths[holder])
	}
	return o.accountOf[holder]
}

// compareInAccount orders the jobs of one account, or of queues that go by arrival.
func compareInAccount(a, b *simJob) int {
	if a.kind.priority != b.kind.priority || a.kind.ownPriority != b.kind.ownPriority {
		return cmp.Or(b.kind.priority-a.kind.priority, b.kind.ownPriority-a.kind.ownPriority)
	}
	return cmp.Or(a.arrival-b.arrival, a.index-b.index)
}

func (o *lsfOrder) takeTurns(classes []*class, turn func(*class) bool) {
	for _, c := range classes {
		c.line.ready = append(c.line.ready, c)
	}
	for _, l := range o.lines {
		if len(l.ready) == 0 {
			continue
		}
		for _, c := range l.ready {
			c.account.addReady(c)
		}
		l.ready = l.ready[:0]
		for l.root.sortReady(); l.root.hasReady(); {
			l.root.takeOne(turn)
		}
	}
}

func (o *lsfOrder) isBefore(a, b *simJob) bool {
	switch {
	case a.class.line != b.class.line:
		return compareLines(a.class.line, b.class.line) < 0
	case a.class.account != b.class.account:
		ours, theirs := siblingsAbove(a.class.account, b.class.account)
		if first, second := ours.workOutPriority(), theirs.workOutPriority(); first != second {
			return first > second
		}
	}
	return compareInAccount(a, b) < 0
}

func (o *lsfOrder) began(r *run) {
	if r.owner != nil {
		r.account = r.owner.class.account
	} else if queue := o.Policy.Queue(r.running.Option("-q")); queue != nil && o.trees[queue.Fairshare] != nil {
		r.account = o.accountFor(shareholder{queue.Fairshare, r.running.User, chargedTo(r.running.Record)})
	}
	if r.account != nil && r.account.tree != nil {
		r.account.began(r)
	}
}

func (o *lsfOrder) ended(r *run) {
	if r.account != nil && r.account.tree != nil {
		r.account.ended(r, o.now)
	}
}

func (o *lsfOrder) reserved(c *class, slots int) {
	for account := c.account; account != nil; account = account.parent {
		account.reserved += slots
	}
}

func (o *lsfOrder) passed(seconds clock.Seconds) {
	o.now += seconds
	for _, tree := range o.inOrder {
		tree.passed(float64(seconds))
	}
}
