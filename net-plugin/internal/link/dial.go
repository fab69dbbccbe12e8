//go:build !js

package link

import (
	"context"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// dialSocket gives the token in a header, which proxies do not log.
func dialSocket(ctx context.Context, u *url.URL, token string) (*websocket.Conn, *http.Response, error) {
	header := http.Header{}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	return websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPHeader: header})
}
