package lsfout

import "github.com/spanplan/spanplan/planner/internal/read/paste"

// Lsid is read in no text. It is listed so that its command line ends the block above, as people often run it among the others.
var Lsid = &paste.Format{Name: "lsid", Command: "lsid"}
