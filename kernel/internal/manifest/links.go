package manifest

import (
	"cmp"
	"errors"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Links says what a linked program is made of: the first slot that is built, whose main package it
// is, and the packages of the other slots. It refuses required slots that cannot come along.
func (m *Manifest) Links() (main *Slot, packages map[string]string, err error) {
	packages = map[string]string{}
	var faults []error
	for _, s := range m.Slots() {
		switch {
		case s.Link != "":
			packages[s.Name] = s.Link
		case s.Build != "" && main == nil:
			main = s
		case m.Run.Web && s.Name != GameSlot: // it runs as a process, beside the page's server
		case s.Required || s.Name == GameSlot:
			faults = append(faults, m.Blame(Unlinkable(cmp.Or(s.Command, s.Build)), s, "command"))
		}
	}
	if main == nil && faults == nil {
		faults = append(faults, m.Locate(fault.New("plugin-unlinkable", "no slot has a main package to link with").
			Fix(`give the game build = "FOLDER"`), "plugins", GameSlot))
	}
	return main, packages, errors.Join(faults...)
}

// Unlinkable is the error of a program that a linked host cannot run.
func Unlinkable(program string) error {
	return fault.New("plugin-unlinkable", "%s cannot be linked into the game's program", cmp.Or(program, "it")).
		Fix(`give the slot link = "IMPORT/PATH", a Go package that has func New() plugins.Plugin; or disable it`)
}
