package forecast

import (
	"container/heap"
	"math"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// This file keeps the accounts of a share tree, and picks the one whose job is next.

// shareTree has only the accounts that some job is charged to.
type shareTree struct {
	policy.ShareFactors
	root     *shareAccount
	accounts []*shareAccount
	// cpuTime is what the cluster printed, and slotTime what its running jobs would have used if they were all busy.
	cpuTime, slotTime float64
}

// shareAccount is a user or a group. One without a tree stands for queues that go by arrival.
type shareAccount struct {
	policy.ShareStep
	tree     *shareTree
	parent   *shareAccount
	children map[policy.ShareStep]*shareAccount

	jobs, slots, reserved int
	// These are in seconds. pastRunTime is that of jobs which have ended.
	cpuTime, runTime, pastRunTime, committedTime float64

	// The rest is for one cycle: its classes and its children that wait for a turn, each as a heap.
	priority      float64
	readyClasses  turns
	readyChildren readyAccounts
}

func newShareTree(of *policy.ShareTree) *shareTree {
	tree := &shareTree{ShareFactors: of.Factors}
	tree.root = &shareAccount{tree: tree}
	for _, account := range of.Accounts {
		tree.cpuTime += account.CPUTime
	}
	return tree
}

func (tree *shareTree) accountAt(path []policy.ShareStep) *shareAccount {
	account := tree.root
	for _, step := range path {
		if account.children == nil {
			account.children = map[policy.ShareStep]*shareAccount{}
		}
		if account.children[step] == nil {
			child := &shareAccount{ShareStep: step, tree: tree, parent: account}
			if step.IsPrinted() {
				child.slots, child.cpuTime, child.runTime = step.Started, step.CPUTime, step.RunTime
			}
			account.children[step] = child
			tree.accounts = append(tree.accounts, child)
		}
		account = account.children[step]
	}
	return account
}

// workOutPriority is LSF's formula. The conversions keep a processor from fusing the operations, which would change the
// last bit.
func (a *shareAccount) workOutPriority() float64 {
	const leastUse = 0.01
	f := &a.tree.ShareFactors
	seconds := float64(a.cpuTime*f.CPUTime) + float64((a.runTime+a.pastRunTime)*f.RunTime)
	seconds += float64(max(0, a.committedTime-a.runTime) * f.CommittedRunTime)
	use := seconds/clock.Hour + float64(float64(1+a.slots+a.reserved)*f.RunJob)
	a.priority = a.Shares / max(leastUse, use)
	return a.priority
}

// ranFor is how long a run has lasted at some moment, as far as that is known.
func (r *run) ranFor(at clock.Seconds) float64 {
	if r.start == clock.Never {
		return float64(at)
	}
	return float64(at - r.start)
}

func (r *run) committed() float64 {
	if r.start == clock.Never || r.expectedEnd == clock.Never {
		return 0
	}
	return float64(r.expectedEnd - r.start)
}

func (a *shareAccount) began(r *run) {
	slots := r.slots()
	if r.running != nil {
		a.tree.slotTime += float64(float64(slots) * a.tree.counted(r.ranFor(0)))
	}
	for ; a.parent != nil; a = a.parent {
		a.jobs++
		a.committedTime += r.committed()
		switch {
		case r.running == nil:
			a.slots += slots
		case !a.IsPrinted():
			a.slots += slots
			a.runTime += r.ranFor(0)
		}
	}
}

func (a *shareAccount) ended(r *run, at clock.Seconds) {
	slots := r.slots()
	for ; a.parent != nil; a = a.parent {
		a.jobs--
		a.committedTime -= r.committed()
		a.slots = max(0, a.slots-slots)
		ran := min(a.runTime, r.ranFor(at))
		a.runTime -= ran
		if a.tree.KeepsRunTime {
			a.pastRunTime += ran
		}
	}
}

// left is what remains of past use after that many seconds.
func (tree *shareTree) left(seconds float64) float64 {
	if tree.History == 0 {
		return 1
	}
	return math.Pow(10, -seconds/float64(tree.History))
}

// counted is what remains of a steady use over that many seconds, at their end.
func (tree *shareTree) counted(seconds float64) float64 {
	if tree.History == 0 {
		return seconds
	}
	return (1 - tree.left(seconds)) * float64(tree.History) / math.Ln10
}

// passed lets jobs use the processors as much as the tree's jobs have so far, since nothing else tells how much.
func (tree *shareTree) passed(seconds float64) {
	left := tree.left(seconds)
	busy := min(1, tree.cpuTime/max(1, tree.slotTime))
	cpuTimeOfSlot := float64(busy * tree.counted(seconds))
	for _, a := range tree.accounts {
		a.cpuTime = float64(a.cpuTime*left) + float64(float64(a.slots)*cpuTimeOfSlot)
		a.pastRunTime *= left
		a.runTime += float64(float64(a.jobs) * seconds)
	}
}

// siblingsAbove gives the two accounts at which the paths to two others part.
func siblingsAbove(a, b *shareAccount) (ours, theirs *shareAccount) {
	for ours = a; ours.parent != nil; ours = ours.parent {
		for theirs = b; theirs.parent != nil; theirs = theirs.parent {
			if ours.parent == theirs.parent {
				return ours, theirs
			}
		}
	}
	return a, b
}

func (a *shareAccount) hasReady() bool { return len(a.readyClasses.classes)+len(a.readyChildren) > 0 }

func (a *shareAccount) addReady(c *class) {
	for child := a; child.parent != nil && (child != a || !a.hasReady()); child = child.parent {
		parentHadReady := child.parent.hasReady()
		child.parent.readyChildren = append(child.parent.readyChildren, child)
		if parentHadReady {
			break
		}
	}
	a.readyClasses.classes = append(a.readyClasses.classes, c)
}

func compareNextJobs(a, b *class) int { return compareInAccount(a.next(), b.next()) }

func (a *shareAccount) sortReady() {
	a.readyClasses.compare = compareNextJobs
	heap.Init(&a.readyClasses)
	for _, child := range a.readyChildren {
		child.sortReady()
		child.workOutPriority()
	}
	heap.Init(&a.readyChildren)
}

// takeOne gives a turn to the first job of the best account, from the top down.
func (a *shareAccount) takeOne(turn func(*class) bool) {
	if len(a.readyChildren) == 0 {
		a.readyClasses.takeOne(turn)
		return
	}
	best := a.readyChildren[0]
	best.takeOne(turn)
	if best.hasReady() {
		best.workOutPriority()
		heap.Fix(&a.readyChildren, 0)
	} else {
		heap.Pop(&a.readyChildren)
	}
}

// readyAccounts is a heap with the best account on top. Users of equal priority go by their next jobs.
type readyAccounts []*shareAccount

func (h *readyAccounts) Len() int      { return len(*h) }
func (h *readyAccounts) Swap(i, j int) { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *readyAccounts) Push(a any)    { *h = append(*h, a.(*shareAccount)) }

func (h *readyAccounts) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}

func (h *readyAccounts) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	switch isGroup := a.children != nil; {
	case a.priority != b.priority:
		return a.priority > b.priority
	case isGroup != (b.children != nil):
		return isGroup
	case isGroup:
		return a.Position < b.Position
	}
	return compareNextJobs(a.readyClasses.classes[0], b.readyClasses.classes[0]) < 0
}
