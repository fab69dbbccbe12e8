// Package explorer makes a game's program a worker of `ogkernel explore`, which builds the game with an import of
// it. It is no use to import it by hand.
package explorer

import (
	"os"

	"github.com/ogkernel/ogkernel/kernel/linked"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/worker"
)

var code worker.Code

// Declare is called for each of the game's files, with a flag and a range of lines for each block of statements.
func Declare(file string, ran []bool, lines [][2]int) { code.Add(file, ran, lines) }

func init() {
	results := os.Stdout
	os.Stdout = os.Stderr // for whatever the game prints
	linked.Borrow(func(game linked.Plugin, options linked.Options) error {
		return worker.Serve(game, options, &code, results)
	})
}
