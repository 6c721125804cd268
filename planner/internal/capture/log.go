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
	return read.AsCapture(texts, started.Format(time.RFC3339), zoneName(started))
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
func checkFit(site *read.Contents) error {
	for _, missed := range read.Failures(site) {
		if strings.HasPrefix(missed.Command, "bqueues") {
			return errors.New("it lacks the queues: " + read.FailureText(missed))
		}
	}
	if !site.Lists(paste.AllRunningJobs) {
		isOfSite := func(missed read.Missed) bool { return !read.IsOfJobs(missed) }
		failures := slices.DeleteFunc(read.Failures(site), isOfSite)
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

// CheckReplaces tells why the capture must not take the place of an earlier text, or is nil. It must have the hosts,
// the queues and the jobs. If it lacks anything else, it replaces a capture that has that only once that is stale.
func (c Capture) CheckReplaces(earlier string, staleAfter time.Duration) error {
	if c.unfit != nil {
		return fmt.Errorf("the new capture is not whole: %w", c.unfit)
	}
	made, _ := TimeOf(earlier)
	// An older release ran other commands.
	hasThisFormat := strings.Contains(earlier[:min(len(earlier), 256)], paste.CaptureFormat)
	if !hasThisFormat || time.Since(made) > staleAfter {
		return nil
	}
	for _, command := range c.missed {
		if !strings.Contains(earlier, "\n"+paste.NotCaptured+command+" (") {
			return fmt.Errorf("it has the output of %s, which is missing now, and is not stale yet", command)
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
