package refusal

import "github.com/spanplan/spanplan/planner/result"

// The codes that rules elsewhere tell apart.
const (
	NoSuchQueue       = "no-such-queue"
	QueueClosed       = "queue-closed"
	QueueAccess       = "queue-access"
	TooManyTasks      = "too-many-tasks"
	Exclusive         = "no-exclusive"
	NoSuchHost        = "no-such-host"
	OutsideQueue      = "host-outside-queue"
	NoSuchApplication = "no-such-application"
	BadRequest        = "bad-request"
	RepeatedRequest   = "repeated-request"
	BadMemoryLimit    = "bad-memory-limit"
	BadRunLimit       = "bad-run-limit"
	NoSuchJob         = "no-such-job"
	PendingLimit      = "pending-limit"
	Usage             = "usage"
	Esub              = "esub"
	Banner            = "site-banner"

	Silent   = "exit-status"
	started  = "job-started"
	finished = "job-finished"
	badID    = "bad-job-id"
)

// ExitStatus stands for a bsub that printed nothing, and whose status was shown by echo $?.
const ExitStatus = "bsub exited with status 255"

// ofChanges are the refusals that only a change to a job can get.
var ofChanges = []string{started, finished, badID}

var (
	queues        = result.Command{Command: "bqueues", Text: "Lists the queues, and which are open."}
	ownQueues     = result.Command{Command: "bqueues -u $USER", Text: "Lists the queues that are open to you."}
	queueRules    = result.Command{Command: "bqueues -l", Text: "Shows what each queue takes."}
	hostNames     = result.Command{Command: "bhosts -w", Text: "Lists the hosts."}
	applications  = result.Command{Command: "bapp", Text: "Lists the application profiles."}
	userGroups    = result.Command{Command: "bugroup -w", Text: "Lists the groups of users."}
	resources     = result.Command{Command: "lsinfo -r", Text: "Lists the resources that the cluster knows."}
	parameters    = result.Command{Command: "bparams -a", Text: "Shows the cluster's limits."}
	allJobs       = result.Command{Command: "bjobs -a", Text: "Lists your jobs that the cluster still knows."}
	arrays        = result.Command{Command: "bjobs -A", Text: "Shows the size of each array."}
	pendingLimits = result.Command{Command: "busers -w all", Text: "Shows what is pending, and the limits on that."}
)

// Catalogue is every refusal that is known.
var Catalogue = []Entry{
	{
		Code: NoSuchQueue, Next: queues,
		Spellings: []string{"No such queue"},
		Explained: []string{"unknown-queue"},
		Meaning:   "the cluster has no queue of that name",
		Advice:    "Check its spelling, or leave out -q for the default queue.",
	},
	{
		Code: QueueClosed, Next: queues,
		Spellings: []string{"Queue has been closed"},
		Explained: []string{"queue-closed"},
		Meaning:   "an administrator has closed the queue to new jobs",
		Advice:    "Use another queue, or wait until it is opened again.",
	},
	{
		Code: QueueAccess, Next: ownQueues,
		Spellings: []string{"User cannot use the queue"},
		Explained: []string{"queue-users", "queue-shares"},
		Meaning:   "the queue is only for certain users or groups",
		Advice:    "Use another queue, or ask the site for access.",
	},
	{
		Code: "hard-limit", Next: queueRules,
		Spellings: []string{"Cannot exceed queue's hard limit(s)", "Cannot exceed application's hard limit(s)"},
		Explained: []string{"run-limit", "memory-limit"},
		Meaning: "a limit that the job asks for, such as -W or -M, is above the most that its queue or " +
			"application profile allows",
		Advice: "Ask for less, or use a queue that allows more.",
	},
	{
		Code: TooManyTasks, Next: queueRules,
		Spellings: []string{"Too many tasks requested", "Too many processors requested"},
		Explained: []string{"no-allowed-count"},
		Meaning: "-n is above the task limit of the queue or the application profile, or above all the slots " +
			"of the hosts that the job may use",
		Advice: "Ask for fewer tasks, or use a larger queue.",
	},
	{
		Code: "too-few-tasks", Next: queueRules,
		Spellings: []string{"Too few tasks requested", "Too few processors requested"},
		Explained: []string{"no-allowed-count"},
		Meaning:   "-n is below the smallest job that the queue or the application profile takes",
		Advice:    "Ask for more tasks, or use a queue for small jobs.",
	},
	{
		Code: "user-slots", Next: queueRules,
		Spellings: []string{"Queue does not have enough per-user job slots"},
		Explained: []string{"own-limit"},
		Meaning:   "the job needs more slots than one user may hold in the queue (JL/U)",
		Advice:    "Ask for fewer tasks, or use another queue.",
	},
	{
		Code: "processor-slots", Next: queueRules,
		Spellings: []string{"Queue does not have enough per-processor job slots"},
		Meaning:   "the queue's limit for each processor (JL/P) leaves fewer slots than the job needs",
		Advice:    "Ask for fewer tasks, or use another queue.",
	},
	{
		Code: "job-size", Next: queueRules,
		Spellings: []string{"Job size is either a range or does not match a value in JOB_SIZE_LIST"},
		Explained: []string{"job-size"},
		Meaning:   "the queue or the application profile takes only jobs of certain sizes",
		Advice:    "Give -n one number from its JOB_SIZE_LIST.",
	},
	{
		Code:      "block-size",
		Spellings: []string{"Number of tasks requested by the job is not a multiple of the block size"},
		Explained: []string{"no-allowed-count"},
		Meaning:   "-n is not a multiple of the block= in span",
		Advice:    "Change one of the two.",
	},
	{
		Code: "host-limit", Next: queueRules,
		Spellings: []string{"Queue level per job host limit is exceeded"},
		Explained: []string{"no-allowed-count"},
		Meaning:   "the job needs more hosts than the queue allows one job",
		Advice:    "Put more tasks on each host, or ask for fewer.",
	},
	{
		Code:      "compound-count",
		Spellings: []string{"Job level compound resource requirement causes task requirements conflict"},
		Explained: []string{"no-allowed-count"},
		Meaning:   "the counts in the compound request do not agree with -n or with a task limit",
		Advice:    "Make them add up to -n, or leave out -n.",
	},
	{
		Code: "reservation-limit", Next: queueRules,
		Spellings: []string{"Cannot exceed queue's resource reservation", "outside the range set by RESRSV_LIMIT"},
		Explained: []string{"reservation-limit"},
		Meaning:   "an amount in rusage is above or below what the queue lets a job reserve",
		Advice:    "Reserve an amount within the queue's RESRSV_LIMIT, or use another queue.",
	},
	{
		Code: Exclusive, Next: queueRules,
		Spellings: []string{"Queue does not accept EXCLUSIVE jobs"},
		Explained: []string{"queue-exclusive"},
		Meaning:   "the queue gives no job a host to itself",
		Advice:    "Leave out -x, or use a queue that allows it.",
	},
	{
		Code: "no-interactive", Next: queueRules,
		Spellings: []string{"Queue does not accept interactive jobs"},
		Explained: []string{"queue-no-interactive"},
		Meaning:   "the queue takes only batch jobs",
		Advice:    "Use the site's interactive queue, or leave out -I.",
	},
	{
		Code: "only-interactive", Next: queueRules,
		Spellings: []string{"Queue only accepts interactive jobs"},
		Explained: []string{"queue-only-interactive"},
		Meaning:   "the queue takes no batch jobs",
		Advice:    "Use another queue, or add -I.",
	},
	{
		Code: NoSuchHost, Next: hostNames,
		Spellings: []string{"Bad host name, host group name or cluster name"},
		Explained: []string{"no-such-host"},
		Meaning:   "-m names something that is no host or host group of the cluster",
		Advice:    "Check its spelling, or leave out -m.",
	},
	{
		Code: OutsideQueue, Next: queueRules,
		Spellings: []string{"Host or host group is not used by the queue"},
		Explained: []string{"queue-hosts"},
		Meaning:   "-m names a host that the queue does not use",
		Advice:    "Leave out -m, or use a queue that has that host.",
	},
	{
		Code: NoSuchApplication, Next: applications,
		Spellings: []string{"No such application"},
		Explained: []string{"unknown-application"},
		Meaning:   "the cluster has no application profile of that name",
		Advice:    "Check its spelling, or leave out -app.",
	},
	{
		Code: "no-such-group", Next: userGroups,
		Spellings: []string{"No such user/host group", "Bad user group name"},
		Meaning:   "the cluster has no such group, or the user is not in it",
		Advice:    "Check the name after -G or -m.",
	},
	{
		Code: BadRequest, Next: resources,
		Spellings: []string{
			"Bad resource requirement syntax",
			"Error in select section",
			"Error in rusage section",
			"Error in span section",
			"Error in order section",
			"incorrect section name, resource name, or resource function name",
		},
		Explained: []string{"syntax", "conflict", "unknown-name", "not-in-openlava"},
		Meaning:   "the cluster cannot read the -R string, or does not know a resource in it",
		Advice:    "Check its names and brackets. OpenLava and volclava also take no unit on a size, as in 2GB.",
	},
	{
		Code:      RepeatedRequest,
		Spellings: []string{"the -R option was used more than once"},
		Meaning:   "this cluster takes only one -R",
		Advice:    "Put all sections into one -R string.",
	},
	{
		Code:      "repeated-section",
		Spellings: []string{"duplicate section"},
		Explained: []string{"syntax", "conflict"},
		Meaning:   "one -R string has the same section twice",
		Advice:    "Join the two, as in select[a && b].",
	},
	{
		Code: BadMemoryLimit,
		Spellings: []string{
			"MEMLIMT value should be a positive integer",
			"MEMLIMIT value should be a positive integer",
		},
		Explained: []string{"bad-number", "not-in-openlava"},
		Meaning:   "this cluster takes only a whole number after -M, with no unit",
		Advice:    "Write the size as a plain number, in the site's unit.",
	},
	{
		Code:      BadRunLimit,
		Spellings: []string{"Bad RUNLIMIT specification"},
		Explained: []string{"bad-time"},
		Meaning:   "the cluster cannot read the run limit",
		Advice: "Write -W as minutes, or as hours:minutes. A cluster that lacks -We reads it as -W with the " +
			"value e.",
	},
	{
		Code:      "bad-time",
		Spellings: []string{"Bad time specification"},
		Explained: []string{"bad-time"},
		Meaning:   "the cluster cannot read the time after -b or -t",
		Advice:    "Write it as hour:minute, day:hour:minute or month:day:hour:minute.",
	},
	{
		Code:      "start-after-end",
		Spellings: []string{"Start time is later than termination time"},
		Meaning:   "the time after -b is later than that after -t",
		Advice:    "Change one of the two.",
	},
	{
		Code:      "bad-limit",
		Spellings: []string{"Bad CPU limit specification", "Bad rlimit specification"},
		Explained: []string{"bad-number"},
		Meaning:   "the cluster cannot read a limit such as -c or -M, or it is out of range",
		Advice:    "Write it as a plain number.",
	},
	{
		Code:      "bad-argument",
		Spellings: []string{"Bad argument"},
		Explained: []string{"bad-count", "bad-number", "no-value"},
		Meaning:   "an option has a value that it does not take",
		Advice:    "Check that each option has its value, and that no variable in it is empty.",
	},
	{
		Code: "bad-name", Next: parameters,
		Spellings: []string{"Bad job name", "Job array index too large", "Job array index error"},
		Explained: []string{"bad-array", "array-size"},
		Meaning: "the name after -J, or the index list in it, is not valid, or the array is larger than " +
			"MAX_JOB_ARRAY_SIZE",
		Advice: "Write an array as name[1-N], in quotes, and split one that is too large.",
	},
	{
		Code: NoSuchJob, Next: allJobs,
		Spellings: []string{"No matching job found"},
		Explained: []string{"no-such-job"},
		Meaning:   "the cluster knows no job of that id or name, as it forgets a job some time after its end",
		Advice:    "Check the id. If -w names a job that ended long ago, leave that test out.",
	},
	{
		Code:      "bad-dependency",
		Spellings: []string{"Dependency condition syntax error"},
		Meaning:   "the cluster cannot read the expression after -w",
		Advice:    "Put it in quotes and check its brackets, as in -w 'done(123) && ended(124)'.",
	},
	{
		Code: "array-sizes", Next: arrays,
		Spellings: []string{"Dependent arrays do not have the same size"},
		Meaning:   "[*] in -w pairs two arrays of different sizes",
		Advice:    "Make them the same size, or wait for the whole array.",
	},
	{
		Code: PendingLimit, Next: pendingLimits,
		Spellings: []string{"Pending job threshold reached", "Pending job slots threshold reached"},
		Explained: []string{"pending-limit"},
		Meaning:   "the user, their group or the whole cluster has as much pending as the site allows",
		Advice: "bsub takes the job once some pending jobs have started or been killed. While it says that it " +
			"is retrying, there is no need to submit again.",
	},
	{
		Code:      "permission",
		Spellings: []string{"User permission denied"},
		Meaning: "the user may not do this, as when the job is somebody else's or the site has barred the " +
			"account",
		Advice: "Only a job's owner or an administrator can change it. If a submission is refused, ask the " +
			"site.",
	},
	{
		Code:      "root",
		Spellings: []string{"Root job submission is disabled"},
		Meaning:   "the cluster takes no jobs from root",
		Advice:    "Submit as an ordinary user.",
	},
	{
		Code:      "not-a-cluster-host",
		Spellings: []string{"Request from non-LSF host rejected"},
		Meaning:   "the machine that bsub ran on is not part of the cluster",
		Advice:    "Submit from one of the site's login hosts.",
	},
	{
		Code:      "empty-job",
		Spellings: []string{"No command is specified", "Empty job"},
		Meaning:   "bsub was given nothing to run",
		Advice:    "Put a command after the options, or give a script with bsub < job.sh.",
	},
	{
		Code: "scheduler-fault",
		Spellings: []string{
			"Cannot create job info file",
			"Master batch daemon internal error",
			"No job Id can be used now",
			"Failed in an LSF library call",
			"Cannot connect to LSF",
			"LSF is down",
		},
		Meaning: "the scheduler itself has a fault, and the job is not to blame",
		Advice:  "Try again later, and tell the site if it lasts.",
	},
	{
		Code:      Usage,
		Spellings: []string{"Usage: bsub", "Usage: bmod", "bsub: illegal option", "bsub: invalid option"},
		Meaning: "the command has an option that this cluster does not know, or its words are in the wrong " +
			"order",
		Advice: "Put the options first, and the command or the job's id last.",
	},
	{
		Code:      Silent,
		Spellings: []string{ExitStatus},
		Meaning:   "bsub took no job, and its reason went to standard error, which is not shown here",
		Advice:    "Run it again without 2>/dev/null or the like, to see the reason.",
	},
	{
		Code:      Esub,
		Spellings: []string{"Request aborted by esub"},
		Meaning:   "the site's own check of submissions (its esub) turned the job away before LSF saw it",
		Advice:    "Only the site's message or its guide can tell which rule the job breaks.",
	},
	{
		Code:      Banner,
		Spellings: []string{"JOB NOT SUBMITTED"},
		Meaning:   "the site's own check of submissions turned the job away before LSF saw it",
		Advice:    "Only the site's message or its guide can tell which rule the job breaks.",
	},
	{
		Code: started,
		Spellings: []string{
			"Job has already started",
			"Job parameters cannot be changed now",
			"Only the following parameters can be used to modify a running job",
		},
		Meaning: "the job has started, and this can be changed only while it pends",
		Advice:  "Let it run, or kill it and submit it again with the change.",
	},
	{
		Code:      finished,
		Spellings: []string{"Job has already finished"},
		Meaning:   "the job has ended, so there is nothing left to change",
		Advice:    "Submit it again with the change.",
	},
	{
		Code:      badID,
		Spellings: []string{"Illegal job ID"},
		Meaning:   "something else stands where the command expects one job's id",
		Advice:    "Put the id last. bmod takes one job at a time, and bswitch takes the queue first.",
	},
}
