package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Setting describes one name that Input.Settings takes.
type Setting struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Values are the choices. Free text has none, and a List takes several, separated by commas.
	Values []string `json:"values,omitempty"`
	List   bool     `json:"list,omitempty"`
	// Defaults gives the value under each dialect.
	Defaults map[string]string `json:"defaults"`
}

// Settings lists every setting, the dialect first.
func Settings() (list []Setting) {
	for _, definition := range settings.Table {
		setting := Setting{
			Name: definition.Name, About: definition.About,
			Values: slices.Clone(definition.Values), List: definition.List, Defaults: map[string]string{},
		}
		for i, dialect := range settings.Dialects {
			setting.Defaults[dialect] = definition.Defaults[i]
		}
		list = append(list, setting)
	}
	return list
}
