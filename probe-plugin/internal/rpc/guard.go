package rpc

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/internal/sameuser"
)

// ownerCheck is the context key of a func() error that says whether a connection is this user's.
type ownerCheck struct{}

// withOwnerCheck gives a connection its check, which asks the system once.
func withOwnerCheck(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, ownerCheck{}, sync.OnceValue(func() error { return sameuser.Check(conn) }))
}

// sameUserOnly refuses the machine's other users, who can all reach a loopback port.
func sameUserOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		check := r.Context().Value(ownerCheck{}).(func() error)
		if err := check(); err != nil {
			w.Header().Set("Connection", "close")
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// loopbackOnly refuses a Host that names another machine, which is how a page
// reaches a local port through a DNS name that it controls.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		address, _ := netip.ParseAddr(host) // the zero address is not loopback
		if !address.IsLoopback() && !strings.EqualFold(host, "localhost") {
			http.Error(w, "the probe answers only at a loopback Host", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// withoutOrigin refuses browsers, which always send an Origin.
func withoutOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, sent := r.Header["Origin"]; sent {
			http.Error(w, "the probe does not answer web pages", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
