package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// surveyArgument makes this program a plugin. Only a running game knows its own
// types, so that is how check has scenes read against them.
const surveyArgument = "survey"

// survey is what a game says that it names, and what it finds wrong with its scenes.
type survey struct {
	Names  []inventory.Name
	Errors []*fault.Error
	// Logged is the faults that the game warned of in its first tick, in which its
	// modules read their own kinds of file, such as themes.
	Logged []*fault.Error
}

// spelt matches a fault with a file, as [fault.Error.Error] writes it.
var spelt = regexp.MustCompile(`(?m)^(.+?)(?::(\d+))?: ([a-z]+(?:-[a-z0-9]+)+): (.*?)(?:; fix: (.*))?$`)

// takeSurvey runs the game for some ticks with a surveyor beside it.
func takeSurvey(ctx context.Context, flags, scenes []string, ticks int) (survey, error) {
	self, err := os.Executable()
	if err != nil {
		return survey{}, err
	}
	args := append([]string{"--headless", "--no-render", "--ticks", fmt.Sprint(ticks)}, flags...)
	args = append(args, "--audio", "null", "--set", "plugins.net.enabled=false")
	set := func(key string, value any) {
		toml, _ := json.Marshal(value) // strings and lists of them are spelt alike in both
		args = append(args, "--set", fmt.Sprintf("plugins.%s.%s=%s", surveyArgument, key, toml))
	}
	set("command", self)
	set("args", []string{surveyArgument})
	set("required", true)
	set("config.scenes", append([]string{}, scenes...))
	var summary struct{ Survey survey }
	err = kernel.Run(ctx, &summary, args...).Err
	if err != nil { // what a run that failed found is not the whole
		return survey{}, err
	}
	return summary.Survey, nil
}

func serveSurvey() { plugins.Serve(&surveyor{}) }

type surveyor struct {
	config struct {
		Scenes []string `json:"scenes"`
	}
	kernel *plugins.Kernel
}

func (s *surveyor) Info() plugins.Info {
	return plugins.Info{Name: "ogtool", Version: plugins.Version, Config: &s.config, Components: []string{"og.Time"}}
}

func (s *surveyor) Start(_ context.Context, k *plugins.Kernel) error {
	s.kernel = k
	return nil
}

func (s *surveyor) Stop(ctx context.Context) (plugins.Report, error) {
	var found survey
	for _, scene := range s.config.Scenes {
		check, err := inspect.CallCheckScene.Call(ctx, s.kernel, inspect.Path{Path: scene})
		if err != nil {
			return plugins.Report{}, err
		}
		found.Errors = append(found.Errors, check.Errors...)
		found.Names = append(found.Names, inventory.InScene(s.kernel.Assets(), scene, check.Assets)...)
	}
	view, err := s.kernel.View(ctx)
	if err != nil {
		return plugins.Report{}, err
	}
	for _, path := range world.Raw(view.View).Assets() {
		found.Names = append(found.Names, inventory.Name{Path: path})
	}
	lines, err := s.kernel.Logs(ctx, 0)
	for _, line := range lines {
		if line.Level != "info" {
			found.Logged = append(found.Logged, faultsIn(line.Message)...)
		}
	}
	return plugins.Report{Summary: map[string]survey{"survey": found}}, err
}

// faultsIn finds the faults with a file in a line of the log.
func faultsIn(message string) (faults []*fault.Error) {
	for _, m := range spelt.FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(m[2]) // 0 if it has none
		faults = append(faults, &fault.Error{File: m[1], Line: line, Code: m[3], Message: m[4], Hint: m[5]})
	}
	return faults
}
