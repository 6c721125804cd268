// Package termination is the catalogue of the TERM_ words with which LSF says why it ended a job.
package termination

import "regexp"

// Entry is one word.
type Entry struct {
	Word string
	// Meaning is a clause that follows "the job". Action is a sentence for its owner.
	Meaning, Action string
}

// The words after which a job is planned with a higher limit.
const (
	MemoryLimit = "TERM_MEMLIMIT"
	RunLimit    = "TERM_RUNLIMIT"
)

const (
	submitAgain  = "That is no fault of the job, so it can be submitted again as it is."
	askWhy       = "Ask the administrators why before you submit it again."
	askToLook    = "Submit it again, and tell the administrators if it happens twice."
	ownDoing     = "If you did not mean that, look for a script or a workflow tool that runs bkill as you."
	mayBeBack    = "See with bjobs whether it is back in its queue before you submit it again."
	checkResults = "Look at its output before you submit it again: the work may be done."
)

// Catalogue has the most common words first.
var Catalogue = []Entry{
	{MemoryLimit, "reached its memory limit", "Submit it again with more memory, in both -M and rusage."},
	{RunLimit, "reached its run limit", "Submit it again with a longer -W, or to a queue that allows one."},
	{"TERM_OWNER", "was killed by its owner", ownDoing},
	{"TERM_FORCE_OWNER", "was killed by its owner, with no time to clean up", ownDoing},
	{"TERM_ADMIN", "was killed by an administrator", askWhy},
	{"TERM_FORCE_ADMIN", "was killed by an administrator, with no time to clean up", askWhy},
	{"TERM_BUCKET_KILL", "was killed with many others, by bkill -b", "If that was not you, ask the administrators."},
	{
		"TERM_EXTERNAL_SIGNAL", "was killed by a signal from outside LSF",
		"Its host may have run out of memory, or someone ran kill there. The administrators can see which.",
	},
	{
		"TERM_CPULIMIT", "reached its limit on CPU time, which counts all of its processes",
		"Raise -c, or use a queue with a higher CPULIMIT.",
	},
	{"TERM_SWAP", "reached its limit on virtual memory", "Raise -v, or use a queue with a higher SWAPLIMIT."},
	{"TERM_PROCESSLIMIT", "reached its limit on processes", "Start fewer processes at once, or raise -p."},
	{"TERM_THREADLIMIT", "reached its limit on threads", "Start fewer threads, or raise -T."},
	{"TERM_DEADLINE", "was still there at its deadline", "Give a later time with -t, or none."},
	{
		"TERM_WINDOW", "was still running when its queue's run window closed",
		"Submit it earlier in the window, or to a queue without one.",
	},
	{
		"TERM_PREEMPT", "had to give way to a job of higher priority",
		"Submit it again, to a queue that is not preempted if it must not be interrupted.",
	},
	{"TERM_LOAD", "was on a host whose load passed a threshold", askToLook},
	{
		"TERM_CWD_NOTEXIST", "could not enter its working directory on the host that it was sent to",
		"Submit it from a directory that every host can reach, or name one with -cwd.",
	},
	{
		"TERM_PRE_EXEC_FAIL", "never started, as its pre-execution command failed too often",
		"Check the command of -E. If you gave none, it is the site's, so tell the administrators.",
	},
	{
		"TERM_ORPHAN_SYSTEM", "waited for a dependency that could no longer be met",
		"Find out how the job that it waited for ended, and submit both again.",
	},
	{"TERM_DATA", "could not have its data staged", "Check the files that -data names."},
	{"TERM_CHKPNT", "was stopped after a checkpoint", "Continue it from there with brestart."},
	{"TERM_REQUEUE_OWNER", "was stopped and requeued by its owner", mayBeBack},
	{"TERM_REQUEUE_ADMIN", "was stopped and requeued by an administrator", mayBeBack},
	{"TERM_REQUEUE_RC", "was requeued when the cloud took its host back", mayBeBack},
	{"TERM_RC_RECLAIM", "was requeued when the cloud took its host back", mayBeBack},
	{"TERM_RC", "lost its host, which the cloud took back", submitAgain},
	{"TERM_OTHER", "was moved to another queue while it waited in a chunk of jobs", mayBeBack},
	{"TERM_MC_RECALL", "was called back from another cluster", mayBeBack},
	{"TERM_REMOVE_HUNG_JOB", "was removed by LSF, which took it to hang", askToLook},
	{"TERM_ZOMBIE", "ended while LSF could not be reached", checkResults},
	{"TERM_CTRL_PID", "lost the process that controlled it", askToLook},
	{"TERM_CSM_ALLOC", "could not get its nodes from CSM", askToLook},
	{"TERM_KUBE", "was ended through Kubernetes", askToLook},
	{"TERM_RMS", "met an error of the RMS system", askToLook},
	{"TERM_SLURM", "ended abnormally under Slurm, as when a node fails", askToLook},
	{"TERM_UNKNOWN", "ended for a reason that LSF could not tell", checkResults},
}

var word = regexp.MustCompile(`\bTERM_[A-Z][A-Z_]{0,30}`)

// WordIn finds the first TERM_ word of a text, or gives "".
func WordIn(text string) string { return word.FindString(text) }

// Find looks a word up. One that the catalogue lacks gets an entry that says so.
func Find(word string) Entry {
	for _, entry := range Catalogue {
		if entry.Word == word {
			return entry
		}
	}
	return Entry{word, "was ended by LSF, for a reason that we do not know", askWhy}
}
