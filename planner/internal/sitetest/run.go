package sitetest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// command is one program. Its answer may give both output and an error.
type command struct {
	// flags has those it takes. One that ends in = takes a value.
	flags string
	// takesNames allows words that are not flags: hosts, queues, users or job ids.
	takesNames bool
	answer     func(*Generated, arguments) (string, error)
}

// Of lshosts, lsload and bparams there is only the full form, with or without its flag.
var commands = map[string]command{
	"bapp":       {"-l -w", false, refuse("No application profiles found.")},
	"bhosts":     {"-X -w -l -s -gpu", true, (*Generated).bhosts},
	"bhpart":     {"-r", false, refuse("No host partition in the system")},
	"bjgroup":    {"", false, refuse("No job group found")},
	"bjobs":      {"-u= -q= -a -d -r -s -p -w -X -l -UF -o= -json -noheader", true, (*Generated).bjobs},
	"blimits":    {"-c -w", false, (*Generated).blimits},
	"bmgroup":    {"-w -cu", false, (*Generated).bmgroup},
	"bparams":    {"-a", false, say(parameters)},
	"bqueues":    {"-l -r -w", true, (*Generated).bqueues},
	"bresources": {"-s -g", false, (*Generated).bresources},
	"brsvs":      {"-w", false, refuse("No reservation found")},
	"bugroup":    {"-w", false, (*Generated).bugroup},
	"busers":     {"-w", true, (*Generated).busers},
	"date":       {"", false, (*Generated).date},
	"lshosts":    {"-w", false, (*Generated).lshosts},
	"lsid":       {"", false, say(identity)},
	"lsload":     {"-l -w", false, (*Generated).lsload},
}

// Commands lists the programs that Run knows.
func Commands() []string { return slices.Sorted(maps.Keys(commands)) }

// Run gives what a command line prints. An error, or a reply that there is nothing to list, has the status 255.
func (s *Generated) Run(words ...string) (stdout, stderr string, status int) {
	if len(words) == 0 {
		return "", "", 0
	}
	c, known := commands[words[0]]
	if !known {
		return "", words[0] + ": command not found\n", 127
	}
	args, err := s.parse(c, words[1:])
	if err == nil {
		stdout, err = c.answer(s, args)
	}
	if err != nil {
		return stdout, err.Error() + "\n", 255
	}
	return stdout, "", 0
}

type arguments struct {
	flags map[string]string
	names []string
}

// has tells whether any of the flags was given.
func (a arguments) has(flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool {
		_, given := a.flags[flag]
		return given
	})
}

func (s *Generated) parse(c command, words []string) (arguments, error) {
	args := arguments{flags: map[string]string{}}
	known := strings.Fields(c.flags)
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case c.takesNames && !strings.HasPrefix(word, "-"):
			args.names = append(args.names, word)
		case s.NoJSON && slices.Contains([]string{"-X", "-o", "-json"}, word):
			return args, illegal(word)
		case slices.Contains(known, word+"=") && i+1 < len(words):
			i++
			args.flags[word] = words[i]
		case slices.Contains(known, word):
			args.flags[word] = ""
		default:
			return args, illegal(word)
		}
	}
	return args, nil
}

// complaint is an error in LSF's words, which keep their capitals and full stops.
func complaint(format string, values ...any) error { return fmt.Errorf(format, values...) }

func illegal(word string) error { return complaint("%s: Illegal option", word) }

func say(text string) func(*Generated, arguments) (string, error) {
	return func(*Generated, arguments) (string, error) { return text, nil }
}

func refuse(text string) func(*Generated, arguments) (string, error) {
	return func(*Generated, arguments) (string, error) { return "", errors.New(text) }
}

// choose gives the things named, or with no names all of them.
func choose[T any](all []T, byName map[string]T, names []string, unknown string) ([]T, error) {
	if len(names) == 0 {
		return all, nil
	}
	var chosen []T
	for _, name := range names {
		thing, found := byName[name]
		if !found {
			return nil, complaint("%s: %s", name, unknown)
		}
		chosen = append(chosen, thing)
	}
	return chosen, nil
}

func (s *Generated) date(arguments) (string, error) { return s.Now.Format(time.UnixDate) + "\n", nil }

const identity = `IBM Spectrum LSF Standard 10.1.0.14, Apr 20 2023

My cluster name is bigsite
My master name is mgr1
`
