package pendreason

import "github.com/spanplan/spanplan/planner/result"

// What to run next.
var (
	resume     = []result.Command{{Command: "bresume {id}", Text: "Releases the job."}}
	queueRules = []result.Command{{
		Command: "bqueues -l {queue}", Text: "Shows the queue's status, limits and windows.",
	}}
	startNow       = []result.Command{{Command: "bmod -bn {id}", Text: "Removes the start time."}}
	dependencies   = []result.Command{{Command: "bjdepinfo {id}", Text: "Lists the jobs that it waits for."}}
	dropDependency = []result.Command{
		{Command: "bmod -wn {id}", Text: "Removes the dependency, so that the job no longer waits for it."},
		{Command: "bjdepinfo {id}", Text: "Lists the jobs that it waited for."},
	}
	arrayState = []result.Command{{Command: "bjobs -A -u {user}", Text: "Shows how many elements run, and the limit."}}
	userLimits = []result.Command{
		{Command: "busers {user}", Text: "Shows the limit, and the slots held."},
		{Command: "bjobs -r -u {user}", Text: "Lists the user's running jobs."},
	}
	groupLimits = []result.Command{
		{Command: "busers all", Text: "Shows the limit of each group, and the slots held."},
		{Command: "bugroup -w", Text: "Shows the groups that the user is in."},
	}
	userInQueue = []result.Command{
		{Command: "bqueues -l {queue}", Text: "Shows the queue's status, limits and windows."},
		{Command: "bjobs -r -u {user} -q {queue}", Text: "Lists the user's running jobs in the queue."},
	}
	limitsOfUser = []result.Command{{
		Command: "blimits -u {user}", Text: "Shows the user's limits, and what is held.",
	}}
	limitsOfQueue = []result.Command{{
		Command: "blimits -q {queue}", Text: "Shows the queue's limits, and what is held.",
	}}
	allLimits      = []result.Command{{Command: "blimits -w", Text: "Shows the limits in use, and what is held."}}
	jobGroups      = []result.Command{{Command: "bjgroup", Text: "Shows each job group with its limit."}}
	serviceClasses = []result.Command{{Command: "bsla", Text: "Shows each service class and its goals."}}
	guarantees     = []result.Command{{Command: "bresources -g", Text: "Shows what is guaranteed, and to whom."}}
	reservations   = []result.Command{{Command: "brsvs -w", Text: "Shows the reservations and their windows."}}
	hostNames      = []result.Command{{Command: "bjobs -p -l {id}", Text: "Names the hosts behind each reason."}}
	hostLoad       = []result.Command{
		{Command: "bhosts -l", Text: "Shows what is left on each host after reservations."},
		{Command: "bhosts -s", Text: "Shows what is left of each shared pool."},
	}
	hostGPUs = []result.Command{{Command: "bhosts -gpu", Text: "Shows each GPU and its jobs."}}
)
