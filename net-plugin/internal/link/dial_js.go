package link

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// dialSocket gives the token in the query, because a browser's WebSocket takes no headers.
func dialSocket(ctx context.Context, u *url.URL, token string) (*websocket.Conn, *http.Response, error) {
	if token != "" {
		setQuery(u, "token", token)
	}
	conn, response, err := websocket.Dial(ctx, u.String(), nil)
	if err != nil {
		// The library's error quotes the URL, token and all, and a browser gives no reason.
		return nil, nil, errors.New("the browser could not connect: the relay is down, or lacks this page's --origin")
	}
	return conn, response, nil
}
