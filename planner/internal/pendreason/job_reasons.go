package pendreason

import (
	"slices"

	"github.com/spanplan/spanplan/planner/result"
)

// Catalogue is every reason that is known: those that hold the whole job, and then those about hosts.
var Catalogue = slices.Concat(jobReasons, hostReasons)

var jobReasons = []Entry{
	{
		Spellings: []string{"New job is waiting for scheduling"},
		Codes:     []string{"reported"}, Passing: true, Outlook: result.Waits,
		Meaning: "the scheduler has not looked at the job yet",
	},
	{
		Spellings: []string{
			"Waiting for re-scheduling after switching queue",
			"Waiting for re-scheduling after parameters have been changed",
			"The job is waiting for re-scheduling after switching queue",
			"Requeued job is waiting for rescheduling",
			"The schedule of the job is postponed for a while",
		},
		Codes: []string{"reported"}, Passing: true, Outlook: result.Waits,
		Meaning: "the scheduler will look at the job again shortly",
	},
	{
		Spellings: []string{
			"Job was suspended by the user while pending", "The job was suspended by the user while pending",
		},
		Codes: []string{"held"}, Outlook: result.NeedsAction, Next: resume,
		Meaning: "the job is on hold",
		Action:  "Its owner or an administrator must release it, with bresume.",
	},
	{
		Spellings: []string{
			"Job was suspended by LSF admin or root while pending",
			"The job was suspended by LSF admin or root while pending",
		},
		Codes: []string{"held"}, Outlook: result.NeedsAction, Next: resume,
		Meaning: "an administrator has put the job on hold",
		Action:  "An administrator must release it, with bresume. Ask why it was held.",
	},
	{
		Spellings: []string{"The queue is inactivated by the administrator"},
		Codes:     []string{"queue-inactive"}, Outlook: result.NeedsAction, Next: queueRules,
		Meaning: "the queue takes jobs, but starts none",
		Action:  "An administrator must activate the queue again, or the job must go to another.",
	},
	{
		Spellings: []string{"The queue is inactivated by its time windows"},
		Codes:     []string{"queue-window"}, Outlook: result.Waits, Next: queueRules,
		Meaning: "the queue starts jobs only at other times",
	},
	{
		Spellings: []string{"Job will not finish before queue's run window is closed"},
		Codes:     []string{"queue-window"}, Outlook: result.Unknown, Next: queueRules,
		Meaning: "the job's run limit is longer than what is left of the queue's window",
	},
	{
		Spellings: []string{"The job has a specified start time", "Job has a specified start time"},
		Codes:     []string{"start-time"}, Outlook: result.Waits, Next: startNow,
		Meaning: "the job asked, with -b, not to start yet",
	},
	{
		Spellings: []string{"Job dependency condition not satisfied"},
		Codes:     []string{"dependency"}, Outlook: result.Waits, Next: dependencies,
		Meaning: "the job waits for other jobs, by -w",
	},
	{
		Spellings: []string{"Dependency condition invalid or never satisfied"},
		Codes:     []string{"dependency"}, Outlook: result.Never, Next: dropDependency,
		Meaning: "the job's -w can no longer come true",
		Action:  "Remove the dependency, or submit the job again.",
	},
	{
		Spellings: []string{
			"The job array has reached its running element limit", "The job array has reached its job slot limit",
		},
		Codes: []string{"array-limit"}, Outlook: result.Waits, Next: arrayState,
		Meaning: "as many elements of the array run as its %limit allows",
	},
	{
		Spellings: []string{"The user has reached his/her job slot limit"},
		Codes:     []string{"user-limit"}, Resource: "slots", Outlook: result.Unknown, Next: userLimits,
		Meaning: "the user holds as many slots as one user may",
	},
	{
		Spellings: []string{"The user has not enough job slots for the parallel job"},
		Codes:     []string{"user-limit"}, Resource: "slots", Outlook: result.Unknown, Next: userLimits,
		Meaning: "the job would take its owner past the slot limit for one user",
	},
	{
		Spellings: []string{
			"One of the user's groups has reached its job slot limit",
			"One of user's groups has not enough job slots for the parallel job",
		},
		Codes: []string{"user-limit"}, Resource: "slots", Outlook: result.Unknown, Next: groupLimits,
		Meaning: "the job would take a group of its owner's past that group's slot limit",
	},
	{
		Spellings: []string{
			"User has reached the per-user job slot limit of the queue",
			"Not enough per-user job slots of the queue for the parallel job",
		},
		Codes: []string{"user-limit"}, Resource: "slots", Outlook: result.Unknown, Next: userInQueue,
		Meaning: "the job would take its owner past the queue's limit for one user (JL/U)",
	},
	{
		Spellings: []string{
			"The queue has reached its job slot limit", "The queue has not enough job slots for the parallel job",
		},
		Codes: []string{"queue-share"}, Resource: "slots", Outlook: result.Unknown, Next: queueRules,
		Meaning: "the job would take the queue past its slot limit (MAX)",
	},
	{
		Spellings: []string{
			"Resource (%s) limit defined on user or user group has been reached",
			"Resource limit defined on user or user group has been reached",
		},
		Codes: []string{"user-limit", "member-quota"}, Outlook: result.Unknown, Next: limitsOfUser,
		Meaning: "a limit on the user, or on a group of theirs, has too little left",
	},
	{
		Spellings: []string{
			"Resource (%s) limit defined on queue has been reached",
			"Resource limit defined on queue has been reached",
		},
		Codes: []string{"site-limit", "queue-share", "user-limit"}, Outlook: result.Unknown, Next: limitsOfQueue,
		Meaning: "a limit on the queue has too little left",
	},
	{
		Spellings: []string{
			"Resource (%s) limit defined on project has been reached",
			"Resource limit defined on project has been reached",
			"Resource (%s) limit defined on license project has been reached",
			"Resource limit defined on license project has been reached",
		},
		Codes:   []string{"site-limit", "project-share", "project-pool", "member-quota", "user-limit"},
		Outlook: result.Unknown,
		Meaning: "a limit on the job's project has too little left",
		Next:    allLimits,
	},
	{
		Spellings: []string{
			"Resource (%s) limit defined cluster-wide has been reached",
			"Resource limit defined cluster-wide has been reached",
		},
		Codes: []string{"site-limit"}, Outlook: result.Unknown, Next: allLimits,
		Meaning: "a limit on the whole cluster has too little left",
	},
	{
		Spellings: []string{"JOBS limit defined for the user or user group has been reached"},
		Codes:     []string{"user-limit"}, Resource: "jobs", Outlook: result.Waits, Next: limitsOfUser,
		Meaning: "the user, or a group of theirs, runs as many jobs as a limit allows",
	},
	{
		Spellings: []string{
			"JOBS limit defined for the queue has been reached",
			"JOBS limit defined for the project has been reached",
			"JOBS limit defined for the license project has been reached",
			"JOBS limit defined cluster-wide has been reached",
		},
		Codes: []string{"site-limit", "user-limit"}, Resource: "jobs", Outlook: result.Waits, Next: allLimits,
		Meaning: "as many jobs run as a limit on the queue, the project or the cluster allows",
	},
	{
		Spellings: []string{"The specified job group has reached its job limit"},
		Codes:     []string{"site-limit"}, Resource: "jobs", Outlook: result.Waits, Next: jobGroups,
		Meaning: "as many jobs of the job group run as its limit allows",
	},
	{
		Spellings: []string{"Optimum number of running jobs for SLA has been reached"},
		Codes:     []string{"reported"}, Outlook: result.Waits, Next: serviceClasses,
		Meaning: "the job's service class already runs as many jobs as its goal needs",
	},
	{
		Spellings: []string{
			"Resource (%s) reserved for SLA guarantees, or not enough resources available",
			"Resource reserved for SLA guarantees, or not enough resources available",
		},
		Codes: []string{"reported", "shared-resource", "resource"}, Outlook: result.Unknown, Next: guarantees,
		Meaning: "what the job reserves is kept for others by a guarantee, or there is too little of it",
	},
	{
		Spellings: []string{"Job's reservation is inactive"},
		Codes:     []string{"reported"}, Outlook: result.Waits, Next: reservations,
		Meaning: "the advance reservation that the job names is not open now",
	},
	{
		Spellings: []string{"Specified reservation has expired or has been deleted"},
		Codes:     []string{"reported"}, Outlook: result.Never, Next: reservations,
		Meaning: "the advance reservation that the job names is gone",
		Action:  "Submit the job again, without -U or with another reservation.",
	},
}
