package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/web"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestATemplateIsTheAuthorsAndItsTextStaysText(t *testing.T) {
	load := func(template string) (*web.Page, error) {
		path := filepath.Join(t.TempDir(), "page.html")
		check(t, os.WriteFile(path, []byte(template), 0o666))
		return web.Load(t.Context(), "<i>game", web.Options{Template: path, Description: `"><script>`}, false)
	}
	page := must(load("\ufeff<head>{{.Head}}</head>\r\n<h2>{{.Title}}</h2><p title={{.Description}}>{{.Game}}"))(t)
	html := string(must(page.Index("page", web.Config{Run: web.Run{Manifest: "</script><i>"}}))(t))
	if !strings.HasPrefix(html, "<head>") || !strings.Contains(html, "<h2>&lt;i&gt;game</h2>") ||
		strings.Contains(html, "<i>") || strings.Contains(html, `"><script>`) {
		t.Errorf("the page is %s", html)
	}
	for _, bad := range []string{"{{.Game}}", "{{.Head}}{{.Game}}{{.Game}}", "{{.Head}}{{.Game}}{{.Titel}}", "{{"} {
		if _, err := load(bad); fault.Code(err) != "web-template" {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

func TestWhatCannotGoOnTheWebIsRefusedByName(t *testing.T) {
	for want, flags := range map[string][]string{
		"plugin heatmap: node cannot be linked": {"--platform", "web", "--set", "plugins.heatmap.command=node"},
		"web-icon":                              {"--platform", "web", "--set", "web.icon=missing.png"},
		`no platform "js-wasm"`:                 {"--platform", "js-wasm"},
	} {
		r := plugintest.Run(t, append([]string{"bundle", "--config", fixture}, flags...)...)
		if r.Status != 2 || !strings.Contains(r.Stderr, want) {
			t.Errorf("%q gave %v", flags, r)
		}
	}
}
