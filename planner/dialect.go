package planner

import (
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// followInput picks the settings: those of lsf where the input shows an LSF site and nobody chose a dialect.
// It runs for each job text, so it works out nothing about the cluster.
func (s *Snapshot) followInput() {
	s.settings = s.usual
	s.signOfLSF = ""
	if s.usual.Chosen["dialect"] {
		return
	}
	s.signOfLSF = s.findSignOfLSF()
	if s.signOfLSF != "" {
		s.settings = s.underLSF
	}
}

// findSignOfLSF gives a clause that says what shows an LSF site, or "".
func (s *Snapshot) findSignOfLSF() string {
	text := s.own.text(source.Job)
	switch {
	case s.pasted.Captured != "":
		return "The cluster was captured from LSF"
	case s.pasted.FromLSF():
		return "The input has LSF's output or configuration"
	case submit.HasDirectives(text.Value):
		return "The script has #BSUB lines"
	case submit.HasArrayOfLSF(submit.Pasted{Text: text.Value, Output: text.Output, Bounds: s.bounds}):
		return "The array is written as only LSF allows"
	}
	return ""
}

// dialectNote tells why the dialect is lsf, where nobody chose it.
func (s *Snapshot) dialectNote() []result.Diagnostic {
	if s.signOfLSF == "" {
		return nil
	}
	message := s.signOfLSF + ", so the answer follows LSF's rules (dialect lsf)."
	return []result.Diagnostic{source.Unplaced(result.Note, remarks.Dialect, message)}
}
