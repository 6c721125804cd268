package submit

import (
	"cmp"
	"slices"
	"strings"
)

// This file sorts the options of bsub, from the full list in the manual of LSF 10.1.

// Mattering lists the options of bsub that take a value and bear on the answer.
var Mattering = []string{
	"-n", "-R", "-m", "-gpu", "-M", "-q", "-app", "-P", "-W", "-We", "-J", "-nnodes", "-b", "-w", "-U", "-sp",
	"-g",
}

// switches bear on the answer, and take no value. -I stands for all its kinds, such as -Is.
var switches = []string{"-x", "-H", "-I"}

var (
	interactive = strings.Fields("-I -Ip -Is -IS -ISp -ISs -IX")
	// withoutValue have no bearing on the answer.
	withoutValue = strings.Fields("-ar -B -datachk -h -hl -K -N -Ne -r -rn -ti -tty -ul -V -XF -Zs")
	// notEvaluated bear on when or where the job runs.
	notEvaluated = strings.Fields(`-a -alloc_flags -clusters -cn_cu -cn_mem -core_isolation -csm -data -datagrp -E
		-ext -extsched -G -hostfile -jobaff -ln_mem -ln_slots -Lp -network -rcacct -sla -stage -t`)
	// namingAFile have the job's options in a file that was not pasted.
	namingAFile = strings.Fields("-json -yaml -jsdl -jsdl_strict -pack")
	// harmless take a value, and act only on a job that runs.
	harmless = strings.Fields(`-C -c -cwd -D -e -env -eo -Ep -eptl -F -f -freq -i -is -Jd -jsm -k -L -mig -notify
		-o -oo -outdir -p -ptl -Q -rnc -S -s -smt -step_cgroup -T -u -v -wa -wt`)
)

var (
	takingAValue = slices.Concat(Mattering, notEvaluated, namingAFile, harmless)
	allOptions   = slices.Concat(takingAValue, switches, interactive, withoutValue)
)

// splitGlued takes -n4 apart, at the longest option that fits. Any other word is its own name.
func splitGlued(flag string) (name string, glued bool) {
	if slices.Contains(allOptions, flag) {
		return flag, false
	}
	for _, option := range takingAValue {
		// A word such as -group is more likely an option that is not known than -g with a value.
		rest, starts := strings.CutPrefix(flag, option)
		startsNoWord := slices.Contains(Mattering, option) && option != "-sp" && option != "-g"
		plausible := startsNoWord || !madeOf(rest, lowerCase+"_-")
		if starts && plausible && len(option) > len(name) {
			name = option
		}
	}
	return cmp.Or(name, flag), name != ""
}
