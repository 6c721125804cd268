package capture

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
)

// logOf writes the texts between a capture's first and last lines.
func logOf(texts []*read.Text, started time.Time) string {
	return read.AsCapture(read.Reduced(texts), started.Format(time.RFC3339), zoneName(started))
}

// zoneName is the name of the zone that LSF prints its times in, as Europe/Berlin if the system tells that.
func zoneName(now time.Time) string {
	name := strings.TrimPrefix(os.Getenv("TZ"), ":")
	if name == "" {
		name, _ = os.Readlink("/etc/localtime")
	}
	if _, after, isFile := strings.Cut(name, "zoneinfo/"); isFile {
		name = after
	}
	if _, err := time.LoadLocation(name); name == "" || err != nil {
		name, _ = now.Zone()
	}
	return name
}

// checkFit finds a capture without its queues or its jobs. One without its hosts has been stopped.
func checkFit(site *read.Site) error {
	for _, missed := range read.Failures(site) {
		if strings.HasPrefix(missed.Command, "bqueues") {
			return errors.New("it lacks the queues: " + read.FailureText(missed))
		}
	}
	if !site.Lists(paste.AllRunningJobs) {
		failures := slices.DeleteFunc(read.Failures(site), func(missed read.Missed) bool { return !read.IsOfJobs(missed) })
		for _, missed := range failures {
			return errors.New("it lacks the jobs: " + read.FailureText(missed))
		}
	}
	if pending, running := read.Unlisted(site, read.MergeJobs(site)); pending.IsLarge() || running.IsLarge() {
		return fmt.Errorf("it lacks some jobs: the queues count %s that bjobs does not show. %s",
			phrase.Count(pending.Unlisted+running.Unlisted, "slot"),
			"Under SECURE_JOB_INFO_LEVEL, capture as a user who may see every job")
	}
	return nil
}

// Unfit tells why the capture cannot stand for the cluster, or is nil.
func (c Capture) Unfit() error { return c.unfit }

// WorseThan tells of a command that is missing here, and that an earlier capture has, or is nil.
func (c Capture) WorseThan(earlier string) error {
	if !strings.Contains(earlier[:min(len(earlier), 256)], paste.CaptureFormat) {
		// An older release ran other commands.
		return nil
	}
	for _, command := range c.missed {
		if !strings.Contains(earlier, "\n"+paste.NotCaptured+command+" (") {
			return fmt.Errorf("it has the output of %s, which is missing now", command)
		}
	}
	return nil
}

// TimeOf is when a capture was made. isCapture is false for any other text.
func TimeOf(log string) (made time.Time, isCapture bool) {
	first, _, _ := strings.Cut(log, "\n")
	when, isCapture := strings.CutPrefix(strings.TrimSpace(first), paste.CaptureStart)
	made, _ = time.Parse(time.RFC3339, when)
	return made, isCapture
}
