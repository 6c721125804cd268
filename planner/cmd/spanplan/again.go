package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// commandAgain is the command line that is running, without one of its flags. args go before the flags, and
// afterDash last. It is "" for a line that would not work a second time, or would crowd out a short answer.
func commandAgain(command *cobra.Command, without string, args, afterDash []string) string {
	const longest = 160
	words := append([]string{command.Name()}, args...)
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != without {
			words = append(words, flagWords(flag)...)
		}
	})
	if slices.ContainsFunc(words, isPipe) {
		return ""
	}
	if len(afterDash) > 0 {
		words = slices.Concat(words, []string{"--"}, afterDash)
	}
	line := quoted(slices.Insert(words, 0, program)...)
	// A line break or a control character would be printed as something else.
	if len(line) > longest || printable(line) != line || strings.ContainsAny(line, "\n\t") {
		return ""
	}
	return line
}

func flagWords(flag *pflag.Flag) (words []string) {
	name := "--" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand
	}
	values := []string{flag.Value.String()}
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		values = list.GetSlice()
	}
	for _, value := range values {
		switch {
		case flag.Value.Type() != "bool":
			words = append(words, name, value)
		case value == "true":
			words = append(words, name)
		}
	}
	return words
}

// isPipe reports a file that can be read only once: the standard input, or what a shell makes of <(…).
func isPipe(name string) bool {
	return name == "-" || strings.HasPrefix(name, "/dev/") || strings.HasPrefix(name, "/proc/self/")
}

// splitAtDash gives the arguments before --, and those after it.
func splitAtDash(command *cobra.Command, args []string) (before, after []string) {
	if dash := command.ArgsLenAtDash(); dash >= 0 && dash <= len(args) {
		return args[:dash], args[dash:]
	}
	return args, nil
}
