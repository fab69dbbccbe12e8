// Package inspector serves the page with which a person looks into a running
// game. The page is plain ES modules, so building the engine needs no Node, and
// it has no powers but the probe's members.
package inspector

import (
	"crypto/subtle"
	"embed"
	"fmt"
	"net/http"
	"path"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
)

//go:embed page
var files embed.FS

// policy lets the page load only its own files, and no page frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// types are set by hand because Windows' registry may say that a script is plain text.
var types = map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

// URL returns the page's address, which holds the token.
func URL(server *rpc.Server, token string) string {
	return fmt.Sprintf("http://127.0.0.1:%d/inspector/%s/", server.Port(), token)
}

// Mount serves the page and its socket to those who know the token. The socket
// also needs the page's own origin. Pages counts the sockets that are open.
func Mount(server *rpc.Server, token string, connect func() rpc.Handler, pages *atomic.Int32) {
	socket := server.Socket(connect)
	server.Mount("GET /inspector/{token}/{file...}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, origin := r.PathValue("file"), r.Header.Get("Origin")
		switch {
		case subtle.ConstantTimeCompare([]byte(r.PathValue("token")), []byte(token)) != 1:
			http.Error(w, "this is not the address of this run; open the one that it printed", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || file == "socket"):
			http.Error(w, "the inspector answers only its own page", http.StatusForbidden)
		case file == "socket":
			pages.Add(1)
			defer pages.Add(-1)
			socket.ServeHTTP(w, r)
		default:
			serveFile(w, r, file)
		}
	}))
}

func serveFile(w http.ResponseWriter, r *http.Request, file string) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	if kind, known := types[path.Ext(file)]; known {
		header.Set("Content-Type", kind)
	}
	http.ServeFileFS(w, r, files, path.Join("page", file))
}
