package conform

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// patience is how long any one answer may take.
var patience = 5 * time.Second * host.Patience

// alone checks the rules that need no kernel, and reports whether a run is worth trying.
func (t *trial) alone(ctx context.Context) bool {
	p, err := host.Launch(ctx, host.Spec{Path: t.Program, Args: t.Args, Dir: t.dir})
	if err != nil {
		return t.judge("negotiation", err)
	}
	defer p.Kill()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	t.described = p.Description
	if !t.judge("negotiation", errors.Join(validate(p.Description), p.Ping(ctx))) {
		return false
	}
	p.Connect(wire.UnimplementedKernelServer{})
	if len(p.Description.Config) > 0 {
		t.judge("config", refusesConfig(ctx, p))
	}
	_ = p.Ping(ctx) // a call made after the link was opened is answered after that, too
	if !p.Close() {
		err = errors.New("it was still running, and had to be killed")
	}
	t.judge("hang-up", err)
	return true
}

func validate(d *wire.Description) error {
	var faults []error
	if d.Name == "" || d.Version == "" {
		faults = append(faults, errors.New("it has no name, or no version"))
	}
	for _, role := range d.Roles {
		if wire.Role_name[int32(role)] == "" || role == wire.Role_ROLE_UNSPECIFIED {
			faults = append(faults, fmt.Errorf("there is no role %d", role))
		}
	}
	if len(d.Methods) > 0 && !slices.Contains(d.Roles, wire.Role_ROLE_SERVE) {
		faults = append(faults, errors.New("it has methods, but not the serve role"))
	}
	if len(d.Effects) > 0 && !slices.Contains(d.Roles, wire.Role_ROLE_PRESENT) {
		faults = append(faults, errors.New("it asks for effects, but has not the present role"))
	}
	for _, key := range d.Config {
		if !slices.Contains([]string{"boolean", "integer", "number", "string", "array", "table"}, key.Type) {
			faults = append(faults, fmt.Errorf("config key %q has the unknown type %q", key.Name, key.Type))
		}
	}
	return errors.Join(faults...)
}

func refusesConfig(ctx context.Context, p *host.Process) error {
	_, err := p.Start(ctx, &wire.StartRequest{Slot: "subject", Config: []byte("{not JSON"), Settings: &wire.Settings{Headless: true}})
	switch code := status.Code(err); {
	case err == nil:
		return errors.New("it started with a config that is not JSON")
	case code == codes.DeadlineExceeded || code == codes.Unavailable:
		return fmt.Errorf("it hung or died: %w", err)
	}
	return p.Ping(ctx)
}
