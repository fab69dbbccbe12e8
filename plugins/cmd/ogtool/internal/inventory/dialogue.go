package inventory

import (
	"fmt"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/yarnfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// loadDialogue infers the types of the game's functions. A file that a project lists is checked with the others.
func loadDialogue(fsys fs.FS, item *Item) error {
	item.Kind = "dialogue"
	if asset.Ext(item.Path) == ".yarn" && yarnfile.InProject(fsys, item.Path) {
		return nil
	}
	program, err := yarnfile.Load(fsys, item.Path, nil)
	if err != nil {
		return err
	}
	item.Detail = fmt.Sprintf("%d nodes, %d variables", len(program.Titles()), len(program.Variables()))
	return program.Warnings()
}
