package assist

// Entry explains one word of a job text.
type Entry struct {
	// Within is the section that the word stands in: "" for a section's own name,
	// "bsub" for an option, and "*" for a resource, which several sections take.
	Within, Word string
	// Insert is what a completion writes, if more than the word.
	Insert string
	Help   string
	// Link is a page of the manual, from the site's root.
	Link string
}

// Glossary is the source of hover help and completions, and of the manual's table of options.
var Glossary = []Entry{
	{"bsub", "-n", "",
		"The number of tasks, or a range min,max. A range starts with the most that fits.",
		"manual/task-ranges/"},
	{"bsub", "-R", "",
		"The request: which hosts, what to reserve, and how to lay the tasks out.",
		"manual/what-to-paste/#the-job"},
	{"bsub", "-m", "",
		"The hosts or host groups that the job may use. name+2 is preferred to name+1.",
		"manual/select/#host-lists-and-exclusive-jobs"},
	{"bsub", "-x", "",
		"Use only hosts that run no job, and keep others off them.",
		"manual/select/#host-lists-and-exclusive-jobs"},
	{"bsub", "-gpu", "", "GPUs, as in num=2/host or num=1/task.", "manual/rusage/#gpus"},
	{"bsub", "-M", "", "A limit on memory. It reserves nothing: rusage[mem=…] does.", "manual/rusage/"},
	{"bsub", "-q", "", "The queue.", "manual/policy/#queues"},
	{"bsub", "-app", "",
		"An application profile, whose request stands under the job's own.",
		"manual/policy/#the-effective-request"},
	{"bsub", "-P", "", "The project that the job is counted to.", "manual/project-shares/"},
	{"bsub", "-W", "", "The run limit, as hours:minutes or minutes.", "manual/when-will-it-start/"},
	{"bsub", "-We", "", "An estimate of the run time, by which a forecast plans.", "manual/when-will-it-start/"},
	{"bsub", "-nnodes", "", "That many idle hosts, taken whole.", "manual/site-rules/#hosts"},
	{"bsub", "-H", "", "Submits the job on hold.", "manual/site-rules/#what-holds-a-job"},
	{"bsub", "-b", "", "The earliest time to start.", "manual/site-rules/#what-holds-a-job"},
	{"bsub", "-w", "", "Other jobs to wait for, as in done(70).", "manual/site-rules/#what-holds-a-job"},
	{"bsub", "-U", "", "An advance reservation to run in.", "manual/site-rules/#hosts"},
	{"bsub", "-J", "",
		"The job's name. name[1-10] makes an array of ten jobs.",
		"manual/when-will-it-start/#several-jobs-and-arrays"},

	{"", "select", "select[", "A condition that every host must meet.", "manual/select/"},
	{"", "order", "order[",
		"Which hosts to try first. order[slots] spreads jobs; order[-slots] packs them.",
		"manual/order/"},
	{"", "rusage", "rusage[",
		"What to reserve, such as memory. It limits how many tasks a host can take.",
		"manual/rusage/"},
	{"", "span", "span[", "How the tasks are laid out over hosts.", "manual/span/"},
	{"", "same", "same[",
		"Resources on which all of the job's hosts must agree, such as type or model.",
		"manual/same/"},
	{"", "cu", "cu[", "Keeps the job within a few racks or switches.", "manual/cu/"},
	{"", "affinity", "affinity[", "Cores for each task, and how they are bound.", "manual/affinity/"},

	{"span", "hosts", "hosts=",
		"hosts=1 puts all tasks on one host. hosts=n allows at most n; hosts=-1 cancels an inherited span.",
		"manual/span/#hosts"},
	{"span", "ptile", "ptile=", "Exactly this many tasks on each host. One host may take fewer.", "manual/span/#ptile"},
	{"span", "block", "block=", "A multiple of this many tasks on each host.", "manual/span/#block"},
	{"span", "stripe", "",
		"As many hosts as possible, as evenly as possible. stripe=n puts at most n on each.",
		"manual/span/#stripe"},
	{"span", "gtile", "gtile=",
		"GPUs for each socket. It has no effect on which hosts are used.",
		"manual/span/#combining-options"},

	{"rusage", "duration", "duration=",
		"For how many minutes the amount is reserved. Placement uses the initial amount.",
		"manual/rusage/"},
	{"rusage", "decay", "decay=", "decay=1 shrinks the reservation over its duration.", "manual/rusage/"},
	{"/", "task", "", "Charge the amount for each task.", "manual/rusage/#how-an-amount-is-charged"},
	{"/", "host", "", "Charge the amount once on each host.", "manual/rusage/#how-an-amount-is-charged"},
	{"/", "job", "", "Charge the amount once, on the job's first host.", "manual/rusage/#how-an-amount-is-charged"},

	{"cu", "type", "type=", "The column of the table whose values are the units, such as rack.", "manual/cu/"},
	{"cu", "maxcus", "maxcus=", "The most units that the job may use.", "manual/cu/"},
	{"cu", "pref", "pref=", "Which units to try first: config, maxavail, minavail or bestfit.", "manual/cu/"},
	{"cu", "usablecuslots", "usablecuslots=",
		"The fewest slots that the job must use in each unit it touches.",
		"manual/cu/"},
	{"cu", "balance", "", "Share the tasks evenly between the units used.", "manual/cu/"},
	{"cu", "excl", "", "Use only units in which no job runs.", "manual/cu/"},
	{"affinity", "core", "core(", "Cores for each task. A task then takes that many slots.", "manual/affinity/"},
	{"select", "defined", "defined(", "True on the hosts that have a value for a resource.", "manual/select/"},

	{"*", "mem", "",
		"Free memory. A number without a unit takes the site's unit, MB by default.",
		"manual/rusage/#units"},
	{"*", "swp", "", "Free swap space.", "manual/rusage/#units"},
	{"*", "tmp", "", "Free temporary space. A number without a unit is MB.", "manual/rusage/#units"},
	{"*", "maxmem", "", "Installed memory.", "manual/select/#resources"},
	{"*", "slots", "", "Free slots.", "manual/select/#resources"},
	{"*", "maxslots", "", "Installed slots.", "manual/select/#resources"},
	{"*", "ncpus", "", "The number of processors.", "manual/select/#resources"},
	{"*", "ngpus_physical", "", "Free GPUs.", "manual/rusage/#gpus"},
	{"*", "hname", "", "The host's name, in any letter case.", "manual/select/#resources"},
	{"*", "type", "",
		"The host's type. any matches all; local is the type of the submitting host.",
		"manual/select/#resources"},
	{"*", "model", "", "The host's model.", "manual/select/#resources"},
	{"*", "r15s", "", "The length of the run queue over 15 seconds. Lower is better.", "manual/order/"},
	{"*", "r1m", "", "The length of the run queue over a minute. Lower is better.", "manual/order/"},
	{"*", "ut", "", "The use of the processors, from 0 to 1. Lower is better.", "manual/order/"},
}

// lookUp finds a word in the first of the places that has it, or gives the zero Entry.
func lookUp(word string, places ...string) Entry {
	for _, within := range places {
		for _, entry := range Glossary {
			if entry.Within == within && entry.Word == word {
				return entry
			}
		}
	}
	return Entry{}
}
