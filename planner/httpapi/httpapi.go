// Package httpapi serves the planner over HTTP. It keeps no state and logs nothing.
package httpapi

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

// maxBody is the limit on a request's body, in bytes.
const maxBody = 8 << 20

var postRoutes = []string{"plan", "forecast", "triage", "available"}

// `make generate` writes openapi.json from the Go types.
//
//go:embed openapi.json
var openAPI string

// Handler answers under /api/v1/. The zero value is ready for use.
type Handler struct {
	// LittleMemory is as in planner.Loader.
	LittleMemory bool
	// Cluster serves the requests that bring no hosts. It may be nil.
	Cluster ClusterSource
}

// ClusterSource gives a site's cluster as it is now, if it has one yet. It must be safe for concurrent use.
type ClusterSource interface {
	Cluster() (c Cluster, exists bool)
}

// Cluster is a site's cluster, read once for all requests.
type Cluster struct {
	// Snapshot is from a planner.Loader with OnlyWithoutHosts.
	Snapshot *planner.Snapshot
	// Made is when it was captured. Every answer about it gives its age.
	Made time.Time
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	switch route := strings.TrimPrefix(r.URL.Path, "/api/v1/"); {
	case route == "openapi.json":
		if allows(w, r, http.MethodGet, http.MethodHead) {
			_, _ = io.WriteString(w, openAPI)
		}
	case !slices.Contains(postRoutes, route):
		fail(w, http.StatusNotFound, "There is no such route. /api/v1/openapi.json lists them.")
	case allows(w, r, http.MethodPost):
		h.answer(w, r, route)
	}
}

func (h Handler) answer(w http.ResponseWriter, r *http.Request, route string) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	if len(body) > maxBody {
		fail(w, http.StatusRequestEntityTooLarge, "The body is larger than the limit of 8 MiB.")
		return
	}
	var in planner.Input
	if err == nil {
		in, err = planner.ParseInput(body)
	}
	if err != nil {
		fail(w, http.StatusBadRequest, fmt.Sprintf("The body is not an Input: %v.", err))
		return
	}
	// As on the command line, only a triage is without start times unless it is asked for them.
	withTimes, err := strconv.ParseBool(cmp.Or(r.URL.Query().Get("when"), strconv.FormatBool(route != "triage")))
	if err != nil {
		fail(w, http.StatusBadRequest, "The parameter when takes true or false.")
		return
	}
	snapshot := planner.Loader{LittleMemory: h.LittleMemory}.Read()
	var c Cluster
	if h.Cluster != nil {
		if current, exists := h.Cluster.Cluster(); exists {
			c, snapshot = current, current.Snapshot
		}
	}
	snapshot = snapshot.With(in).WithJobText(in.Job)
	var notes []result.Diagnostic
	switch {
	case h.Cluster == nil || snapshot.HasOwnHosts():
	case c.Snapshot == nil:
		w.Header().Set("Retry-After", "60")
		fail(w, http.StatusServiceUnavailable,
			"The cluster has not been captured yet. Try again shortly, or send hosts.")
		return
	default:
		notes = append(notes, ageNote(c.Made))
	}
	answer, err := answerTo(r.Context(), snapshot, question{route, in.Job, withTimes}, notes)
	if err != nil {
		fail(w, http.StatusServiceUnavailable, "The request was cancelled before it was answered.")
		return
	}
	write(w, answer)
}

// ageNote is a warning once the cluster is stale.
func ageNote(made time.Time) result.Diagnostic {
	age := max(0, time.Since(made))
	note := source.Unplaced(result.Note, remarks.ClusterAge, "")
	note.Message = fmt.Sprintf("The cluster is as it was at %s, %s ago.",
		made.Format(time.RFC3339), clock.Seconds(int64(age.Seconds())).String())
	if age > scenario.StaleAfter {
		note.Severity = result.Warning
		note.Message += " That is stale: what is free now may be quite different."
	}
	return note
}

type question struct {
	route, job string
	withTimes  bool
}

// answerTo adds some notes to the answer's diagnostics.
func answerTo(ctx context.Context, snapshot *planner.Snapshot, q question, notes []result.Diagnostic) (any, error) {
	switch q.route {
	case "forecast":
		f, err := snapshot.ForecastContext(ctx, q.job, nil)
		f.Diagnostics = append(f.Diagnostics, notes...)
		return f, err
	case "available":
		a, err := snapshot.AvailableContext(ctx, q.job, planner.AvailableParts{OnlySizes: !q.withTimes})
		a.Diagnostics = append(a.Diagnostics, notes...)
		return a, err
	case "triage":
		judge := phrase.If(q.withTimes, snapshot.TriageWhen, snapshot.TriageContext)
		t, err := judge(ctx, q.job, nil)
		t.Diagnostics = append(t.Diagnostics, notes...)
		return t, err
	}
	if !q.withTimes {
		snapshot = snapshot.WithoutTimes()
	}
	r, err := snapshot.PlanContext(ctx, q.job)
	r.Diagnostics = append(r.Diagnostics, notes...)
	return r, err
}

func allows(w http.ResponseWriter, r *http.Request, methods ...string) bool {
	if slices.Contains(methods, r.Method) {
		return true
	}
	w.Header().Set("Allow", strings.Join(methods, ", "))
	fail(w, http.StatusMethodNotAllowed, "This route takes only "+phrase.List(methods, "and")+".")
	return false
}

func fail(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	write(w, map[string]string{"error": message})
}

// write drops its error: it can only be that the client has gone.
func write(w io.Writer, value any) { _ = json.NewEncoder(phrase.EscapingJSON(w)).Encode(value) }
