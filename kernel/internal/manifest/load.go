package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// version is the format's. A manifest that states none has version 1.
const version = 1

// A layer is a table shaped like a manifest. Later layers override earlier ones.
type layer struct {
	file   *tomlfile.File
	prefix []string // where the table stands in the file
	table  map[string]any
	user   bool // the game's or the command line's, rather than the engine's
	flag   *Override
}

// Load reads the manifest at a path for a platform ("linux-amd64"), and reports all
// its errors at once.
func Load(file, platform string, overrides []Override) (*Manifest, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fault.New("manifest-missing", "cannot read the manifest: %w", errors.Unwrap(err)).At(file, 0).
			Fix("run ogkernel in a game's folder, name a manifest with --config, " +
				"or make a game with `ogkernel new DIR`")
	}
	return Parse(file, data, platform, overrides)
}

// Parse is [Load] for a file that has been read.
func Parse(file string, data []byte, platform string, overrides []Override) (*Manifest, error) {
	f, err := tomlfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	if _, err := f.TakeVersion("manifest", version); err != nil {
		return nil, err
	}
	user, platformErr := layersOf(f, platform)
	authored := &Manifest{Plugins: map[string]*Slot{}}
	_ = authored.lay(user) // its faults come again below
	for _, o := range overrides {
		user = append(user, o.layer())
	}
	if authored.Game.Build == "publish" {
		if err := refuseAuthorKeys(user); err != nil {
			return nil, err
		}
	}
	// The user's layers say which of the engine's go under them.
	wishes := &Manifest{Plugins: map[string]*Slot{}}
	_ = wishes.lay(user)
	under, profileErr := wishes.engineLayers(platform)

	m := &Manifest{Platform: platform, Plugins: map[string]*Slot{}}
	m.Path, err = filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	m.Dir = filepath.Dir(m.Path)
	if err := errors.Join(m.lay(slices.Concat(under, user)), platformErr, profileErr, m.check()); err != nil {
		return nil, err
	}
	return m, m.complete()
}

// layersOf splits a file into its top and the [platform] tables that apply, and checks the others.
func layersOf(f *tomlfile.File, platform string) ([]layer, error) {
	var platforms map[string]map[string]any
	top := maps.Clone(f.Values)
	delete(top, "platform")
	layers := []layer{{file: f, table: top, user: true}}
	if f.Values["platform"] == nil {
		return layers, nil
	}
	faults := []error{f.Decode(f.Values["platform"], &platforms, "platform")}
	system, _, _ := strings.Cut(platform, "-")
	known := platformNames()
	for _, name := range slices.Sorted(maps.Keys(platforms)) { // "linux" sorts before "linux-arm64"
		l := layer{file: f, prefix: []string{"platform", name}, table: platforms[name], user: true}
		switch {
		case name == system || name == platform:
			layers = append(layers, l)
		case slices.Contains(known, name):
			faults = append(faults, f.Decode(l.table, new(Manifest), l.prefix...))
		default:
			unknown := fault.New("manifest-platform", "unknown platform %q", name).Fix("%s", fault.Suggest(name, known))
			faults = append(faults, f.Locate(unknown, l.prefix...))
		}
	}
	return layers, errors.Join(faults...)
}

func platformNames() []string {
	names := namesIn("bundles")
	for _, name := range names {
		system, _, _ := strings.Cut(name, "-")
		names = append(names, system)
	}
	return names
}

func namesIn(folder string) (names []string) {
	files, _ := fs.Glob(configs.Files, folder+"/*.toml")
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".toml"))
	}
	return names
}

func (m *Manifest) engineLayers(platform string) ([]layer, error) {
	layers := []layer{engineLayer("defaults")}
	if slices.Contains(namesIn("bundles"), platform) {
		layers = append(layers, engineLayer("bundles/"+platform))
	}
	if profile := m.Run.Profile; profile != "" {
		if known := namesIn("profiles"); !slices.Contains(known, profile) {
			unknown := fault.New("manifest-value", "unknown profile %q", profile).
				Fix("%s", fault.Suggest(profile, known))
			return layers, m.Locate(unknown, "run", "profile")
		}
		layers = append(layers, engineLayer("profiles/"+profile))
		_ = m.lay(slices.Concat(layers, m.layers))
	}
	if m.Run.Headless {
		layers = append(layers, engineLayer("profiles/headless"))
	}
	return layers, nil
}

func engineLayer(name string) layer {
	data, err := configs.Files.ReadFile(name + ".toml")
	f, parseErr := tomlfile.Parse("configs/"+name+".toml", data)
	if err := errors.Join(err, parseErr); err != nil {
		panic(err)
	}
	return layer{file: f, table: f.Values}
}

func (m *Manifest) lay(layers []layer) error {
	var faults []error
	m.layers = layers
	for _, l := range layers {
		slots, _ := l.table["plugins"].(map[string]any)
		for name, table := range slots {
			keys, _ := table.(map[string]any)
			m.prepare(name, keys, l.user)
		}
		faults = append(faults, l.decode(m))
	}
	return errors.Join(faults...)
}

// prepare readies a slot for a layer's keys. To mention a slot is to want it, and
// to name another program is to drop what went with the old one.
func (m *Manifest) prepare(name string, keys map[string]any, user bool) {
	s := m.Plugins[name]
	if s == nil {
		s = &Slot{Name: name, Enabled: true, Required: true}
		m.Plugins[name] = s
	}
	s.Enabled = s.Enabled || user
	if keys["command"] != nil || keys["build"] != nil {
		if keys["command"] != s.Command {
			s.Link = ""
		}
		s.Command, s.Build, s.Args, s.SHA256 = "", "", nil, ""
		if user && !m.Chosen("plugins", name, "required") {
			s.Required = true
		}
	}
}

func (m *Manifest) complete() (err error) {
	m.Game.Name = cmp.Or(m.Game.Name, filepath.Base(m.Dir))
	if m.Run.Out == "" { // beside whoever ran the command, as --out is
		m.Run.Out, err = filepath.Abs("out")
		if err != nil {
			return fmt.Errorf("find the working folder: %w", err)
		}
	}
	for _, path := range []*string{&m.Game.Assets, &m.Run.Out, &m.Run.Record, &m.Run.Replay, &m.Run.Store} {
		m.resolve(path)
	}
	m.Web.Icon = cmp.Or(m.Web.Icon, m.Game.Icon)
	m.resolve(&m.Game.Icon)
	m.resolve(&m.Web.Icon)
	m.resolve(&m.Web.Template)
	for _, s := range m.Plugins {
		m.resolve(&s.Build)
		m.resolve(&s.Attach)
	}
	if trace := m.Plugins["trace"]; m.Game.Build == "publish" && trace.Config == nil {
		trace.Enabled = false // a player's probe has no profiler
	}
	return nil
}
