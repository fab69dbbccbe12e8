// Package web makes the page of a game: index.html, and the scripts that give a WebAssembly program a screen, a
// speaker, devices, assets and storage. The scripts are plain ES modules, which nothing builds.
package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/assetpack"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

//go:embed page
var files embed.FS

var (
	parts     = template.Must(template.ParseFS(files, "page/parts.html"))
	iconTypes = []string{".png", ".svg", ".ico", ".jpg", ".jpeg", ".webp", ".gif"}
)

// Options is the [web] table of a manifest.
type Options struct {
	Title, Description string
	Icon, Template     string // paths
}

// Config is what a page's scripts are told. They know it from types.d.ts.
type Config struct {
	Program Download   `json:"program"`
	Blobs   []Download `json:"blobs"`
	Window  bool       `json:"window"`
	Online  bool       `json:"online"`
	Served  bool       `json:"served"`
	Run     Run        `json:"run"`
}

// Download is a file that the scripts fetch. If it is stored in fewer bytes than it has, it is gzipped.
type Download struct {
	URL    string `json:"url"`
	Size   int64  `json:"size"`
	Stored int64  `json:"stored"`
}

// Run is for the host in package linked.
type Run struct {
	Path      string            `json:"path"`
	Manifest  string            `json:"manifest,omitempty"`
	Overrides []string          `json:"overrides"`
	Env       map[string]string `json:"env,omitempty"`
	Assets    assetpack.Index   `json:"assets,omitzero"`
	Handover  []byte            `json:"handover,omitempty"`
}

// Page is a game's page, but for its program and its assets.
type Page struct {
	// Files are the scripts and the icon, by their names in the page's folder.
	Files map[string][]byte

	options  Options
	icon     string // among the files; empty if there is none
	template *template.Template
}

// Load gathers the page of a game. A served one also has the scripts that reach its server.
func Load(ctx context.Context, game string, options Options, served bool) (*Page, error) {
	options.Title = cmp.Or(options.Title, game)
	p := &Page{Files: map[string][]byte{}, options: options}
	if err := p.addScripts(ctx, served); err != nil {
		return nil, err
	}
	if err := p.addIcon(); err != nil {
		return nil, err
	}
	return p, p.readTemplate()
}

func (p *Page) addScripts(ctx context.Context, served bool) error {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return fault.New("build-no-go", "a page needs the go command: %w", err).Fix("install Go")
	}
	// It must be that of the Go that compiles the program.
	p.Files["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"))
	if err != nil {
		return fault.New("build-no-go", "this Go has no support for browsers: %w", err).Fix("install it from go.dev")
	}
	return fs.WalkDir(files, "page", func(file string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(file, "page/")
		if err == nil && path.Ext(name) == ".js" && (served || path.Dir(name) != "served") {
			p.Files[name], err = files.ReadFile(file)
		}
		return err
	})
}

func (p *Page) addIcon() (err error) {
	file := p.options.Icon
	if file == "" {
		return nil
	}
	extension := strings.ToLower(filepath.Ext(file))
	if !slices.Contains(iconTypes, extension) {
		return fault.New("web-icon", "a browser cannot show this icon").At(file, 0).
			Fix("save it as one of %s", strings.Join(iconTypes, ", "))
	}
	p.icon = "icon" + extension
	p.Files[p.icon], err = os.ReadFile(file)
	if err != nil {
		return fault.New("web-icon", "%w", err).Fix("give web.icon a path from the manifest")
	}
	return nil
}

func (p *Page) readTemplate() error {
	text, err := files.ReadFile("page/index.html")
	if p.options.Template != "" {
		text, err = os.ReadFile(p.options.Template)
	}
	if err != nil {
		return fault.New("web-template", "%w", err).Fix("give web.template a path from the manifest")
	}
	p.template, err = template.New(filepath.Base(p.options.Template)).Parse(strings.TrimPrefix(string(text), "\ufeff"))
	if err != nil {
		return p.badTemplate(err.Error())
	}
	_, err = p.Index(".", Config{})
	return err
}

func (p *Page) badTemplate(problem string) error {
	return fault.New("web-template", "%s", problem).At(p.options.Template, 0).
		Fix("write {{.Head}} in its head and {{.Game}} in its body; it may also use {{.Title}} and {{.Description}}")
}

// Index returns index.html, for a page whose files are in a folder beside it.
func (p *Page) Index(folder string, config Config) ([]byte, error) {
	head, game, err := p.renderParts(folder, config)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = p.template.Execute(&html, struct {
		Title, Description string
		Head, Game         template.HTML
	}{p.options.Title, p.options.Description, head, game})
	if err != nil {
		return nil, p.badTemplate(err.Error())
	}
	if strings.Count(html.String(), string(head)) != 1 || strings.Count(html.String(), string(game)) != 1 {
		return nil, p.badTemplate("it must have {{.Head}} and {{.Game}}, once each")
	}
	return html.Bytes(), nil
}

// renderParts returns the two pieces of HTML that every template has.
func (p *Page) renderParts(folder string, config Config) (head, game template.HTML, err error) {
	style, _ := files.ReadFile("page/page.css") // it is embedded
	config.Blobs = append([]Download{}, config.Blobs...)
	config.Run.Overrides = append([]string{}, config.Run.Overrides...)
	data := struct {
		Title, Folder, Icon string
		Modules             []string
		Style               template.CSS
		Config              Config
	}{Title: p.options.Title, Folder: folder, Style: template.CSS(style), Config: config}
	if p.icon != "" {
		data.Icon = path.Join(folder, p.icon)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		if path.Ext(name) == ".js" && name != "wasm_exec.js" && name != "audio-worklet.js" {
			data.Modules = append(data.Modules, path.Join(folder, name))
		}
	}
	var headText, gameText strings.Builder
	err = cmp.Or(parts.ExecuteTemplate(&headText, "head", data), parts.ExecuteTemplate(&gameText, "game", data))
	return template.HTML(headText.String()), template.HTML(gameText.String()), err
}
