package conform

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// answerLimit is how long any one answer may take.
var answerLimit = 5 * time.Second * patience.Factor

// alone checks the rules that need no kernel, and reports whether a run is worth trying.
func (t *trial) alone(ctx context.Context) bool {
	p, err := launcher.Launch(ctx, launcher.Spec{Path: t.Program, Args: t.Args, Dir: t.dir, Patience: patience.Factor})
	if err != nil {
		return t.judge("negotiation", err)
	}
	defer p.Kill()
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	t.described = p.Description()
	if !t.judge("negotiation", errors.Join(validate(t.described), p.Ping(ctx))) {
		return false
	}
	p.Connect(wire.UnimplementedKernelServer{})
	if len(t.described.Config) > 0 {
		t.judge("config", refusesConfig(ctx, p))
	}
	_ = p.Ping(ctx) // a call made after the link was opened is answered after that, too
	if !p.Close() {
		err = errors.New("it was still running, and had to be killed")
	}
	t.judge("hang-up", err)
	return true
}

func validate(d contract.Description) error {
	var faults []error
	if d.Name == "" || d.Version == "" {
		faults = append(faults, errors.New("it has no name, or no version"))
	}
	for _, role := range d.Roles {
		if role.String() == "" {
			faults = append(faults, fmt.Errorf("there is no role %d", role))
		}
	}
	if len(d.Methods) > 0 && !d.Plays(contract.Serve) {
		faults = append(faults, errors.New("it has methods, but not the serve role"))
	}
	if len(d.Effects) > 0 && !d.Plays(contract.Present) {
		faults = append(faults, errors.New("it asks for effects, but has not the present role"))
	}
	for _, key := range d.Config {
		if !slices.Contains([]string{"boolean", "integer", "number", "string", "array", "table"}, key.Type) {
			faults = append(faults, fmt.Errorf("config key %q has the unknown type %q", key.Name, key.Type))
		}
	}
	return errors.Join(faults...)
}

func refusesConfig(ctx context.Context, p *launcher.Process) error {
	start := contract.Start{Slot: "subject", Config: []byte("{not JSON"), Settings: contract.Settings{Headless: true}}
	switch _, err := p.Start(ctx, start, nil); {
	case err == nil:
		return errors.New("it started with a config that is not JSON")
	case errors.Is(err, contract.ErrNoAnswer):
		return fmt.Errorf("it hung or died: %w", err)
	}
	return p.Ping(ctx)
}
