package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// probeCommand is "ogkernel probe".
type probeCommand struct {
	Method string        `arg:"" default:"help" help:"The member to call. Default: help, which lists them."`
	Params string        `arg:"" optional:"" help:"Its params as a JSON object, or - to read them from standard input."`
	URL    string        `help:"The probe's address. Default: that of the project's running game."`
	Config string        `help:"The project's manifest. Default: the nearest game.toml." placeholder:"FILE"`
	Save   string        `help:"Write the answer's PNG or WAV to a file, and do not print it." placeholder:"FILE"`
	Wait   time.Duration `default:"10s" help:"How long to wait for a game that is not being built."`
	JSON   bool          `help:"Print the answer on one line."`
}

// Run prints the member's result and, on standard error, why it was refused if it was.
func (c *probeCommand) Run(ctx context.Context) error {
	params, err := c.params()
	if err != nil {
		return err
	}
	game, err := c.connect(ctx)
	if err != nil {
		return err
	}
	defer game.Close()
	var result json.RawMessage
	if err := game.Call(ctx, c.Method, params, &result); err != nil {
		if bad, ok := errors.AsType[*protocol.Error](err); ok && bad.Code != protocol.CodeInternal {
			return err
		}
		return verdict{err}
	}
	var reason *fault.Error
	if game.Call(ctx, "why", nil, &reason) == nil && reason != nil {
		fmt.Fprintln(os.Stderr, "refused:", reason)
	} else if c.Save != "" {
		result, err = c.save(result)
		if err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if !c.JSON {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(result)
}

func (c *probeCommand) params() (params json.RawMessage, err error) {
	params = []byte(cmp.Or(c.Params, "{}"))
	if c.Params == "-" {
		params, err = io.ReadAll(os.Stdin)
	}
	if err == nil && !json.Valid(params) {
		err = fault.New("probe-params", "the params are not JSON").
			Fix(`write an object in single quotes, such as '{"steps":60}'`)
	}
	return params, err
}

// connect keeps trying for as long as it may wait, or a game that was started in the
// background is still being built.
func (c *probeCommand) connect(ctx context.Context) (*client.Client, error) {
	dial, target := client.Find, c.Config
	if c.URL != "" {
		dial, target = client.Attach, c.URL
	}
	deadline := time.Now().Add(c.Wait)
	for first := true; ; first = false {
		patient := time.Now().Before(deadline) || c.Wait > 0 && c.starting()
		game, err := dial(ctx, target)
		if !errors.Is(err, client.ConnectionFailed) || ctx.Err() != nil || !patient {
			return game, err
		}
		if first {
			fmt.Fprintln(os.Stderr, "waiting for the game...")
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (c *probeCommand) starting() bool {
	manifest, err := launch.Manifest(c.Config)
	if err != nil {
		return false // there is only a --url
	}
	notes, _ := running.Find(filepath.Dir(manifest)) // without them, nothing is seen to start
	return slices.ContainsFunc(notes, running.Note.Starting)
}

// save writes the file in a result, and returns the result with the path in its place.
func (c *probeCommand) save(result json.RawMessage) (json.RawMessage, error) {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(result, &members) // what is not an object has no file either
	for _, key := range []string{"png", "wav"} {
		var file []byte
		if json.Unmarshal(members[key], &file) != nil {
			continue
		}
		if err := atomicfile.WriteFile(c.Save, file, 0o666); err != nil {
			return nil, err
		}
		members[key], _ = json.Marshal(c.Save)
		return json.Marshal(members)
	}
	return nil, fault.New("probe-save", "%s answers with no PNG or WAV", c.Method).
		Fix("use --save with capture or listen")
}
