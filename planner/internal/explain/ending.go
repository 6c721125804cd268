package explain

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/termination"
)

// This file words how a job ended.

// endingText is the first word of the headline, and what follows "job 7".
func endingText(e job.Ending) (lead, clause string) {
	switch {
	case e.Succeeded:
		return "Done", "finished successfully"
	case e.Word != "":
		return "Killed", termination.Find(e.Word).Meaning + " (" + e.Word + ")"
	case e.Signal != "":
		return "Exited", "was ended by signal " + phrase.Clip(e.Signal)
	case e.Code != 0:
		return "Exited", "ended with exit code " + strconv.Itoa(e.Code)
	}
	return "Exited", "ended without success"
}

// endingLines say what is known of the cause and of the need.
func endingLines(e job.Ending) []string {
	switch {
	case e.LackedMemory():
		return []string{lackedMemoryText(e)}
	case e.LackedTime():
		return []string{lackedTimeText(e)}
	case e.Succeeded:
		return []string{usedText(e)}
	case e.Word != "":
		return []string{phrase.Join(" ", termination.Find(e.Word).Action, usedText(e))}
	}
	return []string{phrase.Join(" ", exitDoubt(e), usedText(e))}
}

func lackedMemoryText(e job.Ending) string {
	const unknown = "How much it needs is unknown"
	sizes := amount.Sizes(e.PeakMemory, e.MemoryLimit)
	switch {
	case e.Word == "":
		return fmt.Sprintf("LSF gives no reason, but it had used %s against a memory limit of %s, "+
			"so that limit is the likely cause. %s.", sizes[0], sizes[1], unknown)
	case e.PeakMemory > 0:
		return unknown + ": its peak of " + e.PeakMemory.Size() + " is only where the limit stopped it."
	case e.MemoryLimit > 0:
		return unknown + ", except that it is more than " + e.MemoryLimit.Size() + "."
	}
	return unknown + ", as the limit stopped it first."
}

func lackedTimeText(e job.Ending) string {
	const unknown = "How long it needs is unknown"
	switch had := cmp.Or(e.RunLimit, e.Ran.Rounded()); {
	case e.Word == "":
		return fmt.Sprintf("LSF gives no reason, but it had run for all of its limit of %s, "+
			"so that limit is the likely cause. %s.", e.RunLimit, unknown)
	case had > 0:
		return unknown + ": " + had.String() + " is only where the limit stopped it."
	}
	return unknown + ", as the limit stopped it first."
}

// usedText is "It ran for 48 min, and used at most 8 GB of memory.", or "".
func usedText(e job.Ending) string {
	var clauses []string
	if e.Ran > 0 {
		clauses = append(clauses, "ran for "+e.Ran.String())
	}
	if e.PeakMemory > 0 {
		clauses = append(clauses, "used at most "+e.PeakMemory.Size()+" of memory")
	}
	if clauses == nil {
		return ""
	}
	return "It " + phrase.List(clauses, "and") + "."
}

// signals has the usual causes of each, by its number on Linux.
var signals = map[int]struct{ name, cause string }{
	2:  {"SIGINT", "which both bkill and a memory limit send"},
	6:  {"SIGABRT", "with which a program stops itself after an error"},
	7:  {"SIGBUS", "a crash of the program"},
	8:  {"SIGFPE", "a crash of the program"},
	9:  {"SIGKILL", "which bkill, a memory limit and a host that is out of memory all send"},
	11: {"SIGSEGV", "a crash of the program"},
	12: {"SIGUSR2", "which LSF sends at a run limit"},
	15: {"SIGTERM", "which both bkill and a memory limit send"},
	24: {"SIGXCPU", "which is sent at a limit on CPU time"},
	25: {"SIGXFSZ", "which is sent at a limit on the size of a file"},
}

// exitDoubt says what an exit code suggests, and that it proves nothing.
func exitDoubt(e job.Ending) string {
	const (
		notExecutable, notFound = 126, 127
		lastSignal              = 64
		seeOutput               = "Its error output should say more."
	)
	number, _ := strconv.Atoi(e.Signal)
	signal, isSignal := signals[number]
	byCode, codeIsSignal := signals[e.Code-job.SignalBase]
	switch {
	case e.KillRequested:
		return "Its history shows that its owner or an administrator asked for it to be killed, as bkill does."
	case isSignal:
		return fmt.Sprintf("That is %s, %s. LSF gives no reason, so the cause is not certain.",
			signal.name, signal.cause)
	case e.Signal != "" || e.Code == 0:
		return "LSF gives no reason here. " + seeOutput
	case codeIsSignal:
		return fmt.Sprintf("That code usually means %s, %s. "+
			"But LSF gives no reason, and a program can return any code itself.", byCode.name, byCode.cause)
	case e.Code > job.SignalBase && e.Code <= job.SignalBase+lastSignal:
		return fmt.Sprintf("That code usually means signal %d, but a program can return any code itself. %s",
			e.Code-job.SignalBase, seeOutput)
	case e.Code == notFound:
		return "That code usually means that a command was not found. " + seeOutput
	case e.Code == notExecutable:
		return "That code usually means that a file could not be executed. " + seeOutput
	}
	return "LSF gives no reason, so the code is most likely the program's own. " + seeOutput
}
