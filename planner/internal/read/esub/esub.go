// Package esub reads the parameter file that bsub writes for a submission hook. The file looks like a shell script,
// but its values are the user's and are not escaped for a shell, so it is only ever parsed.
package esub

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// option is a parameter that is planned, and bsub's flag for it.
type option struct {
	parameter, flag string
	// typed gives the value as it is typed after the flag. It is nil for a switch.
	typed func(value string) (text string, ok bool)
}

var options = []option{
	{"LSB_SUB_QUEUE", "-q", asText},
	{"LSB_SUB_PROJECT_NAME", "-P", asText},
	{"LSB_SUB_JOB_NAME", "-J", asText},
	{"LSB_SUB_RES_REQ", "-R", asText},
	{"LSB_SUB_HOSTS", "-m", asText},
	{"LSB_SUB_DEPEND_COND", "-w", asText},
	{"LSB_SUB_RLIMIT_RSS", "-M", asCount},
	{"LSB_SUB_RLIMIT_RUN", "-W", asMinutes},
	{"LSB_SUB3_RUNTIME_ESTIMATION", "-We", asMinutes},
	{"LSB_SUB2_JOB_PRIORITY", "-sp", asCount},
	{"LSB_SUB_EXCLUSIVE", "-x", nil},
	{"LSB_SUB_HOLD", "-H", nil},
	{"LSB_SUB_INTERACTIVE", "-I", nil},
}

// defaults has the variables that bsub takes in place of an option.
var defaults = map[string]string{"LSB_SUB_QUEUE": "LSB_DEFAULTQUEUE", "LSB_SUB_PROJECT_NAME": "LSB_DEFAULTPROJECT"}

const (
	leastTasks  = "LSB_SUB_NUM_PROCESSORS"
	mostTasks   = "LSB_SUB_MAX_NUM_PROCESSORS"
	commandLine = "LSB_SUB_COMMAND_LINE"
)

// harmless cannot make a job start that otherwise could not. Any parameter that is not listed might.
var harmless = strings.Fields(`LSB_SUB_COMMANDNAME LSB_SUB_COMMAND_LINE LSB_SUB_BEGIN_TIME LSB_SUB_TERM_TIME
	LSB_SUB_IN_FILE LSB_SUB_OUT_FILE LSB_SUB_ERR_FILE LSB_SUB_MAIL_USER LSB_SUB_NOTIFY_BEGIN LSB_SUB_NOTIFY_END
	LSB_SUB_RERUNNABLE LSB_SUB_LOGIN_SHELL LSB_SUB_PRE_EXEC LSB_SUB_PTY LSB_SUB_PTY_SHELL LSB_SUB_RLIMIT_CORE
	LSB_SUB_RLIMIT_FSIZE LSB_SUB_RLIMIT_STACK LSB_SUB3_CWD LSB_SUB3_POST_EXEC`)

// Submission is the bsub line that a parameter file stands for. Its error says why no line is sure to.
// getenv gives the user's environment.
func Submission(file string, getenv func(string) string) (string, error) {
	values, err := parse(file)
	if err != nil {
		return "", err
	}
	if _, modifies := values["LSB_SUB_MODIFY"]; modifies {
		return "", errors.New("it is that of a bmod, and has only what changes")
	}
	for parameter, variable := range defaults {
		if _, given := values[parameter]; !given && getenv(variable) != "" {
			values[parameter] = getenv(variable)
		}
	}
	words, err := taskWords(values)
	if err != nil {
		return "", err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !isKnown(name) {
			return "", fmt.Errorf("%s is not understood, and could matter", phrase.Clip(name))
		}
	}
	for _, o := range options {
		value, given := values[o.parameter]
		if !given {
			continue
		}
		typed, ok := o.words(value)
		if !ok {
			return "", badValue(o.parameter, value)
		}
		words = append(words, typed...)
	}
	return strings.Join(append([]string{"bsub"}, words...), " "), nil
}

func isKnown(name string) bool {
	isPlanned := slices.ContainsFunc(options, func(o option) bool { return o.parameter == name })
	return isPlanned || name == leastTasks || name == mostTasks || slices.Contains(harmless, name)
}

func badValue(name, value string) error {
	return fmt.Errorf("the value of %s, %s, is not understood", name, phrase.Quote(value))
}

func (o option) words(value string) (words []string, ok bool) {
	if o.typed == nil {
		return []string{o.flag}, value == "Y"
	}
	text, ok := o.typed(value)
	return []string{o.flag, phrase.ShellWord(text)}, ok
}

// taskWords is -n. bsub writes both ends, even of a single count.
func taskWords(values map[string]string) ([]string, error) {
	least, hasLeast := values[leastTasks]
	most, hasMost := values[mostTasks]
	if !hasLeast && !hasMost {
		return nil, nil
	}
	if _, ok := asCount(least); !ok {
		return nil, badValue(leastTasks, least)
	}
	if !hasMost || most == least {
		return []string{"-n", least}, nil
	}
	if _, ok := asCount(most); !ok {
		return nil, badValue(mostTasks, most)
	}
	return []string{"-n", least + "," + most}, nil
}

// asText refuses what would read as another option, or as another line.
func asText(value string) (string, bool) {
	text := strings.TrimSpace(strings.ReplaceAll(value, "\t", " "))
	return text, text != "" && text[0] != '-' && !strings.ContainsFunc(text, phrase.IsUnprintable)
}

func asCount(value string) (string, bool) {
	count, err := strconv.ParseUint(value, 10, 63)
	return value, err == nil && count > 0
}

// asMinutes takes seconds.
func asMinutes(value string) (string, bool) {
	seconds, err := strconv.ParseUint(value, 10, 63)
	return strconv.FormatUint(seconds/60, 10), err == nil && seconds > 0 && seconds%60 == 0
}

var assignment = regexp.MustCompile(`^(\w+)=(?:"(.*)"|([^\s"]*))$`)

// parse gives the value of each NAME=value line, without its quotes.
func parse(file string) (map[string]string, error) {
	if len(file) > source.MaxJob {
		return nil, fmt.Errorf("it is larger than the limit of %s", source.SizeText(source.MaxJob))
	}
	values := map[string]string{}
	for i, line := range strings.Split(source.Decode(file), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		found := assignment.FindStringSubmatch(line)
		if found == nil {
			return nil, fmt.Errorf("line %d is not NAME=value", i+1)
		}
		name, value := found[1], found[2]+found[3]
		if _, repeated := values[name]; repeated {
			return nil, fmt.Errorf("line %d sets %s again", i+1, phrase.Clip(name))
		}
		// bsub escapes the quotes of every value but the command line.
		if name != commandLine && strings.Count(value, `"`) != strings.Count(value, `\"`) {
			return nil, fmt.Errorf("line %d has a quote that is not escaped", i+1)
		}
		values[name] = strings.ReplaceAll(value, `\"`, `"`)
	}
	return values, nil
}
