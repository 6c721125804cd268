package pendreason

import "github.com/spanplan/spanplan/planner/result"

// hostReasons each tell why one host was passed over. None says whether waiting helps.
var hostReasons = []Entry{
	{
		Spellings: []string{"There are no suitable hosts for the job"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "no host that the job may use can take it now",
	},
	{
		Spellings: []string{"Job slot limit reached"},
		Codes:     []string{"slots"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host is full",
	},
	{
		Spellings: []string{"Not enough job slot(s)"},
		Codes:     []string{"slots"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host has free slots, but too few",
	},
	{
		Spellings: []string{
			"Not enough processors to meet the job's spanning requirement",
			"Not enough processors to meet the queue's spanning requirement",
		},
		Codes: []string{"single-host", "ptile"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host is too small for the part of the job that span puts on one host",
	},
	{
		Spellings: []string{
			"Not enough hosts to meet the job's spanning requirement",
			"Not enough hosts to meet the queue's spanning requirement",
		},
		Codes: []string{"ptile"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "too few hosts have room for a whole ptile",
	},
	{
		Spellings: []string{
			"Job's requirements for resource reservation not satisfied",
			"Job requirements for reserving resource (%s) not satisfied",
			"Job's requirements for reserving resource (%s) not satisfied",
		},
		Codes: []string{"resource", "shared-resource"}, OnHosts: true, Outlook: result.Unknown, Next: hostLoad,
		Meaning: "the host has less free than the job reserves with rusage",
	},
	{
		Spellings: []string{
			"Queue's requirements for resource reservation not satisfied",
			"Queue's requirements for reserving resource (%s) not satisfied",
		},
		Codes: []string{"resource", "shared-resource"}, OnHosts: true, Outlook: result.Unknown, Next: queueRules,
		Meaning: "the host has less free than the queue reserves for the job",
	},
	{
		Spellings: []string{"Host's available GPU resources cannot meet the job's requirements"},
		Codes:     []string{"resource"}, OnHosts: true, Resource: "gpus", Outlook: result.Unknown, Next: hostGPUs,
		Meaning: "the host has too few free GPUs of the kind asked for",
	},
	{
		Spellings: []string{
			"Affinity resource requirement cannot be met " +
				"because there are not enough processor units to satisfy the job affinity request",
		},
		Codes: []string{"slots"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host has too few free cores for affinity",
	},
	{
		Spellings: []string{"Job's resource requirements not satisfied"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the job's select is false on the host",
	},
	{
		Spellings: []string{"Queue's resource requirements not satisfied"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: queueRules,
		Meaning: "the queue's select is false on the host",
	},
	{
		Spellings: []string{"Not the same type as the submission host"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning:      "the host is of another type than the one that submitted the job",
		OfBystanders: true,
	},
	{
		Spellings: []string{"Not specified in job submission"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning:      "the job's -m does not name the host",
		OfBystanders: true,
	},
	{
		Spellings: []string{"Not usable to the queue"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: queueRules,
		Meaning:      "the host is not among the queue's",
		OfBystanders: true,
	},
	{
		Spellings: []string{"Closed by LSF administrator", "Host is locked by LSF administrator"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "an administrator has closed the host",
	},
	{
		Spellings: []string{
			"Load information unavailable",
			"Unable to reach slave batch server",
			"Unable to reach server batch daemon",
			"LIM is unreachable now",
		},
		Codes: []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host is down, or out of reach",
	},
	{
		Spellings: []string{"Dispatch windows closed"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host starts jobs only at other times",
	},
	{
		Spellings: []string{"Running an exclusive job", "An exclusive job has reserved the host"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "another job has the host to itself",
	},
	{
		Spellings: []string{"Job's requirement for exclusive execution not satisfied"},
		Codes:     []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host runs a job, and -x needs an empty one",
	},
	{
		Spellings: []string{
			"Load threshold reached",
			"External load index (%s) is beyond threshold",
			"The CPU utilization (%s) is beyond threshold",
			"The available memory (%s) is beyond threshold",
			"The available swap space (%s) is beyond threshold",
			"The available /tmp space (%s) is beyond threshold",
			"The paging rate (%s) is beyond threshold",
			"The 15s effective CPU queue length (%s) is beyond threshold",
			"The 1min effective CPU queue length (%s) is beyond threshold",
			"The 15min effective CPU queue length (%s) is beyond threshold",
		},
		Codes: []string{"load"}, OnHosts: true, Outlook: result.Unknown, Next: queueRules,
		Meaning: "the host's load is past a threshold of the queue, or one of its own",
	},
	{
		Spellings: []string{"Queue's per-host job slot limit reached", "Queue's per-CPU job slot limit reached"},
		Codes:     []string{"per-host-limit"}, OnHosts: true, Outlook: result.Unknown, Next: queueRules,
		Meaning: "the queue holds as many slots on the host as it may (JL/H or JL/P)",
	},
	{
		Spellings: []string{"Host's per-user job slot limit reached"},
		Codes:     []string{"per-host-limit"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the user holds as many slots on the host as one user may (JL/U)",
	},
	{
		Spellings: []string{
			"Resource (%s) limit defined on host(s) and/or host group has been reached",
			"Resource limit defined on host(s) and/or host group has been reached",
			"JOBS limit defined on host or host group has been reached",
		},
		Codes: []string{"per-host-limit"}, OnHosts: true, Outlook: result.Unknown, Next: allLimits,
		Meaning: "a limit on the host, or on a group of hosts, has too little left",
	},
	{
		Spellings: []string{
			"Not enough job slot(s) while advance reservation is active",
			"Not enough slots or resources for whole duration of the job",
		},
		Codes: []string{"reported"}, OnHosts: true, Outlook: result.Unknown, Next: reservations,
		Meaning: "an advance reservation of others holds slots that look free, now or before the job would end",
	},
	{
		Spellings: []string{
			"Host does not belong to the specified advance reservation",
			"Not enough reserved job slots at this time for specified reservation ID",
		},
		Codes: []string{"no-candidates"}, OnHosts: true, Outlook: result.Unknown, Next: reservations,
		Meaning: "the job's advance reservation has too few slots on the host, or none",
	},
	{
		Spellings: []string{"Slots on this host are reserved for guarantees", "This host is reserved for guarantees"},
		Codes:     []string{"reported"}, OnHosts: true, Outlook: result.Unknown, Next: guarantees,
		Meaning: "the host is kept for others by a guarantee",
	},
	{
		Spellings: []string{
			"Host does not belong to a compute unit of the required type",
			"A compute unit containing the host is used exclusively",
			"Maxcus cannot be satisfied",
			"Balance cannot be satisfied",
		},
		Codes: []string{"cu"}, OnHosts: true, Outlook: result.Unknown, Next: hostNames,
		Meaning: "the host is in no choice of compute units that cu[…] allows",
	},
}
