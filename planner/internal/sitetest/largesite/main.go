// Command largesite writes a generated LSF site into a folder, for benchmarks and for trying spanplan by hand.
//
//	largesite DIR SCALE
//
//	DIR/log.txt    a terminal log of the whole site
//	DIR/never.txt  the jobs that can never start
//	DIR/conf/      lsf.conf: set LSF_ENVDIR to this folder
//	DIR/bin/       a stand-in for each LSF command: put this folder on PATH
//
// The site's clock stops when the folder is written. With HOST_NAMES=1 or NO_JSON=1 in their environment, this program
// and the stand-ins set those fields of sitetest.Site.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/sitetest"
)

// A stand-in calls a copy of this program, which makes the same site again. That is quick enough to keep nothing.
const standIn = `#!/bin/sh
exec "$(dirname "$0")/../largesite" --answer %s %s %s "$@"
`

func main() {
	log.SetFlags(0)
	args := os.Args[1:]
	var status int
	var err error
	switch {
	case len(args) >= 4 && args[0] == "--answer":
		status, err = answer(args[1], args[2], args[3:])
	case len(args) == 2:
		err = write(args[0], args[1], time.Now().Format(time.RFC3339))
	default:
		err = errors.New("usage: largesite DIR SCALE")
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func generate(scaleText, nowText string) (*sitetest.Generated, error) {
	const seed, largest = 1, 100
	scale, err := strconv.ParseFloat(scaleText, 64)
	inRange := scale > 0 && scale <= largest
	if err != nil || !inRange {
		return nil, fmt.Errorf("the scale must be a number above 0 and up to %d, not %q", largest, scaleText)
	}
	now, err := time.Parse(time.RFC3339, nowText)
	if err != nil {
		return nil, err
	}
	site := sitetest.Generate(seed, scale)
	site.Now = now.Local() // LSF's commands print times in the caller's zone
	site.HostNames = os.Getenv("HOST_NAMES") == "1"
	site.NoJSON = os.Getenv("NO_JSON") == "1"
	return site, nil
}

func answer(scale, now string, words []string) (int, error) {
	site, err := generate(scale, now)
	if err != nil {
		return 0, err
	}
	stdout, stderr, status := site.Run(words...)
	_, writingOutput := os.Stdout.WriteString(stdout)
	_, writingErrors := os.Stderr.WriteString(stderr)
	return status, errors.Join(writingOutput, writingErrors)
}

func write(folder, scale, now string) error {
	site, err := generate(scale, now)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	const plain, executable = 0o644, 0o755
	results := []error{
		writeFile(folder, "log.txt", site.Log(), plain),
		writeFile(folder, "never.txt", strings.Join(site.Never(), "\n")+"\n", plain),
		writeFile(folder, "conf/lsf.conf", site.Conf(), plain),
		writeFile(folder, "largesite", string(program), executable),
	}
	for _, name := range sitetest.Commands() {
		// The system has its own date.
		if name != "date" {
			script := fmt.Sprintf(standIn, scale, now, name)
			results = append(results, writeFile(folder, "bin/"+name, script, executable))
		}
	}
	return errors.Join(results...)
}

func writeFile(folder, name, text string, mode os.FileMode) error {
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), mode)
}
