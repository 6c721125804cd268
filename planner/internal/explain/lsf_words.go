package explain

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// What LSF prints. Only strings that were seen in its documents or output are here.
const (
	projectLimitWording     = "Resource limit defined on project has been reached"
	heldWording             = "Job was suspended by the user while pending"
	inactiveWording         = "The queue is inactivated by the administrator"
	windowWording           = "The queue is inactivated by its time windows"
	startTimeWording        = "The job has a specified start time"
	dependencyWording       = "Job dependency condition not satisfied"
	brokenDependencyWording = "Dependency condition invalid or never satisfied"
	userLimitWording        = "The user has reached his/her job slot limit"
	perHostWording          = "Queue's per-host job slot limit reached"
	thresholdWording        = "Load threshold reached"
	selectWording           = "Job's resource requirements not satisfied"
	queueSelectWording      = "Queue's resource requirements not satisfied"
	localTypeWording        = "Not the same type as the submission host"
	fullWording             = "Job slot limit reached"
	fewSlotsWording         = "Not enough job slot(s)"
	notListedWording        = "Not specified in job submission"
	notInQueueWording       = "Not usable to the queue"
	exclusiveWording        = "Job's requirement for exclusive execution not satisfied"
	affinityWording         = "Affinity resource requirement cannot be met " +
		"because there are not enough processor units to satisfy the job affinity request"
)

var statusWording = map[string]string{
	"unavail":     "Load information unavailable",
	"unreach":     "Unable to reach slave batch server",
	"closed_adm":  "Closed by LSF administrator",
	"closed_lim":  "LIM is unreachable now",
	"closed_lock": "Host is locked by LSF administrator",
	"closed_wind": "Dispatch windows closed",
	"closed_excl": "Running an exclusive job",
}

// reservationWording has "Job" for memory and "Job's" for the rest, as LSF does.
func reservationWording(resource string) string {
	if resource == "mem" {
		return "Job requirements for reserving resource (mem) not satisfied"
	}
	if resource == "gpus" {
		resource = "ngpus_physical"
	}
	return "Job's requirements for reserving resource (" + resource + ") not satisfied"
}

func spanningWording(lacking, whose string) string {
	return "Not enough " + lacking + " to meet the " + whose + " spanning requirement"
}

func whoseSpan(t *engine.Term) string {
	if t.Span != nil && t.Span.Level == resreq.FromQueue {
		return "queue's"
	}
	return "job's"
}

func queueLimitWording(resource string) string {
	return "Resource (" + resource + ") limit defined on queue has been reached"
}

func always(wording string) func(diagnose.Cause) string {
	return func(diagnose.Cause) string { return wording + ";" }
}

func ofResource(wording func(resource string) string) func(diagnose.Cause) string {
	return func(why diagnose.Cause) string { return wording(why.Resource) + ";" }
}

func inactiveQueueWording(why diagnose.Cause) string {
	if why.ClearedBy == engine.NotKnown {
		return ""
	}
	return inactiveWording + ";"
}

func unmetDependencyWording(why diagnose.Cause) string {
	if why.ClearedBy == engine.Nothing {
		return brokenDependencyWording + ";"
	}
	return dependencyWording + ";"
}

// tooFewHostsWording applies when every host with any room holds a whole ptile, so that no host is to blame.
func tooFewHostsWording(why diagnose.Cause) string {
	if why.ByKind {
		return ""
	}
	capacities := why.OnAnyHosts(why.Term)
	withRoom := capacities.HostsWithRoom(1)
	if withRoom == 0 || withRoom != capacities.HostsWithRoom(why.Term.Layout.Ptile) {
		return ""
	}
	return spanningWording("hosts", whoseSpan(why.Term)) + ";"
}
