package explain

import "github.com/spanplan/spanplan/planner/internal/policy"

// Code describes one code of a reason or of a group, for the manual.
type Code struct {
	Name, Meaning string
	// LSF lists what bjobs -p prints for it, where that is known.
	LSF []string
}

// What LSF prints. Only strings that were seen in its documents or output are here.
const (
	projectLimitWording = "Resource limit defined on project has been reached"
	selectWording       = "Job's resource requirements not satisfied"
	fullWording         = "Job slot limit reached"
	fewSlotsWording     = "Not enough job slot(s)"
	notListedWording    = "Not specified in job submission"
	exclusiveWording    = "Job's requirement for exclusive execution not satisfied"
	affinityWording     = "Affinity resource requirement cannot be met because there are not enough processor units to satisfy the job affinity request"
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

func queueLimitWording(resource string) string {
	return "Resource (" + resource + ") limit defined on queue has been reached"
}

// Reasons lists every code of a reason. Of those that apply, the first leads.
var Reasons = []Code{
	{policy.ProjectShare, "The project, with its subprojects, would hold more than its share.", []string{projectLimitWording}},
	{policy.ProjectPool, "The project has no share of its own, and too little is left over by those that have one.", []string{projectLimitWording}},
	{policy.MemberQuota, "The user would hold more than one member of the project may.", nil},
	{policy.QueueShare, "The queue's jobs would hold more than its share.", []string{queueLimitWording("…")}},
	{policy.SharedResource, "A pool that hosts share, such as licences, has too little left.", []string{reservationWording("…")}},
	{"reserved", "In a forecast: there is room, but the job would delay a booking.", nil},
	{"array-limit", "In a forecast: as many elements of the array run as its %limit allows.", nil},
	{"no-candidates", "No open host is admitted by -m, the queue, select and -x.", []string{selectWording, notListedWording}},
	{"heuristic", "A placement exists, but the scheduler's way of choosing hosts misses it.", nil},
	{"resource", "The job would fit without its rusage and -gpu.", []string{reservationWording("mem")}},
	{"slots", "The free slots of the hosts it may use add up to less than the job needs.", []string{fewSlotsWording, fullWording}},
	{"single-host", "Enough slots are free, but not on one host.", []string{spanningWording("processors", "job's"), fewSlotsWording}},
	{"ptile", "Too few hosts have room for a whole ptile.", []string{spanningWording("hosts", "job's"), spanningWording("processors", "job's"), fewSlotsWording}},
	{"block", "The free slots make too few whole blocks.", nil},
	{"stripe", "The cap of stripe=n leaves too little room on the hosts there are.", nil},
	{"host-limit", "The job does not fit on as few hosts as it or its queue allows.", nil},
	{"host-minimum", "Fewer hosts have room than the job must use.", nil},
	{"same", "No set of hosts that agree has room.", nil},
	{"cu", "No allowed choice of racks or switches has room.", nil},
	{"compound", "The parts of a compound request cannot each get hosts of their own.", nil},
}

// Groups lists every code of a group. A host is in the first that applies.
var Groups = []Code{
	{"unavailable", "Down, out of reach, or not a batch server.", []string{statusWording["unavail"]}},
	{"closed", "Closed for any cause but being full.", []string{statusWording["closed_adm"], statusWording["closed_excl"]}},
	{"not-listed", "Left out by -m, or by the queue.", []string{notListedWording}},
	{"select", "A condition of select is false here.", []string{selectWording}},
	{"exclusive", "It runs a job, and -x needs an empty host.", []string{exclusiveWording}},
	{"slots", "No slot is free.", []string{fullWording}},
	{"resource", "A reserved resource leaves too little room for a part of the job.", []string{reservationWording("mem")}},
	{"span", "It has room, but too little for a part of the job.", []string{spanningWording("processors", "job's"), fewSlotsWording}},
	{"usable", "It could take a part of the job.", nil},
}
