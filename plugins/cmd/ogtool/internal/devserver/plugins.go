package devserver

import (
	"context"
	"slices"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/internal/remote"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// launch is the [remote.Launcher]. It starts only what the manifest names, whatever the page asks for.
func (p *project) launch(
	ctx context.Context, name, command string, log func(hclog.Level, string),
) (remote.Process, remote.Launched, error) {
	spec := launcher.Spec{Dir: p.Dir, Log: log, Patience: patience.Factor}
	for variable, value := range p.Plugins[name].Env {
		spec.Env = append(spec.Env, variable+"="+value)
	}
	if err := p.locate(ctx, name, command, &spec); err != nil {
		return nil, remote.Launched{}, err
	}
	started, err := launcher.Launch(ctx, spec)
	if err != nil {
		return nil, remote.Launched{}, err
	}
	return process{started}, remote.Launched{
		Description: started.Description(), Path: spec.Path, PID: started.PID, Protocol: started.Protocol,
	}, nil
}

// locate says in spec where one of a slot's programs is.
func (p *project) locate(ctx context.Context, name, command string, spec *launcher.Spec) (err error) {
	s := p.Plugins[name]
	switch {
	case command == "" && s.Build != "":
		var built program
		err = p.ask(ctx, &built, []string{"run.web=false", "run.linked=false"}, "build", name)
		spec.Path, spec.Args = built.Path, s.Args
	case command != "" && command == s.Command:
		spec.Args = s.Args
		spec.Path, err = launcher.Find(command, p.Dir)
		if err == nil && s.SHA256 != "" {
			err = launcher.CheckPin(spec.Path, s.SHA256)
		}
	case slices.Contains(s.Fallback, command):
		spec.Path, err = launcher.Find(command, p.Dir)
	default:
		err = fault.New(contract.CodeRefused, "the manifest does not name %q for slot %s", command, name).
			Fix("under --web, list it as one of the slot's fallbacks")
	}
	return err
}

// process is a plugin that is told of folders as this system spells them.
type process struct{ *launcher.Process }

func (p process) Start(ctx context.Context, start contract.Start, link contract.Link) (contract.Started, error) {
	s := &start.Settings
	for _, path := range []*string{&s.Dir, &s.Assets, &s.Out, &s.Store, &start.Profile} {
		*path = nativePath(*path)
	}
	return p.Process.Start(ctx, start, link)
}
