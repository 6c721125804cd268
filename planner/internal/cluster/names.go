package cluster

import "strings"

// Canonical resolves the aliases of a resource name, which it lower-cases.
func Canonical(name string) string {
	name = strings.ToLower(name)
	switch name {
	case "swap":
		return "swp"
	case "maxswap":
		return "maxswp"
	case "idle":
		return "it"
	case "login":
		return "ls"
	case "cpu":
		return "r1m"
	case "gpu", "ngpus_physical", "ngpus_excl_p":
		return "gpus"
	case "ngpus":
		return "maxgpus"
	}
	return name
}

// IsMemory reports whether a bare number for this resource takes the unit setting.
func IsMemory(name string) bool {
	name = strings.TrimPrefix(name, "max")
	return name == "mem" || name == "swp" || name == "gmem"
}

// IsSize reports whether a built-in resource is measured in bytes.
func IsSize(name string) bool { return IsMemory(name) || name == "tmp" || name == "maxtmp" }

// IsLoad reports whether a name is a load index, which no job's end settles.
func IsLoad(name string) bool { return RisesWithLoad(name) || name == "it" }

// RisesWithLoad reports whether less of a resource is better.
func RisesWithLoad(name string) bool {
	switch name {
	case "r15s", "r1m", "r15m", "ut", "pg", "io", "ls":
		return true
	}
	return false
}

// IsStatic reports whether a name is a built-in number that jobs do not use up.
func IsStatic(name string) bool {
	switch name {
	case "cpuf", "ncpus", "ndisks", "nprocs", "ncores", "nthreads", "rexpri":
		return true
	}
	return false
}

// IsNumber reports whether a name is one of LSF's built-in numbers.
func IsNumber(name string) bool {
	free := strings.TrimPrefix(name, "max")
	return free == "slots" || free == "gpus" || IsSize(name) || IsLoad(name) || IsStatic(name)
}

// IsText reports whether a name is one of LSF's built-in strings.
func IsText(name string) bool { return name == "type" || name == "model" || name == "hname" }
