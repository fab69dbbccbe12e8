package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const nginx = "/usr/sbin/nginx"

// The manual's configuration is run as it stands, but for its addresses.
func TestAMatchThroughTheManualsNginx(t *testing.T) {
	if _, err := os.Stat(nginx); err != nil {
		t.Skip("there is no nginx")
	}
	t.Parallel()
	v, other := newServer(t, "--timeout=5m"), newServer(t, "--timeout=5m")
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().String()
	_ = free.Close()

	manual := must(os.ReadFile(filepath.Join(plugintest.Root(), "docs", "servers.md")))
	example := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1]
	site := strings.NewReplacer(
		"listen 443", "listen "+address,
		"game-1:7400", strings.TrimPrefix(v.url, "ws://"),
		"game-2:7400", strings.TrimPrefix(other.url, "ws://"),
	).Replace(string(example))
	paths := "client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;"

	borrowed := httptest.NewTLSServer(nil) // for its certificate, which is good for 127.0.0.1
	borrowed.Close()
	certificate := borrowed.TLS.Certificates[0]
	key := must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey))
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		"privkey.pem":   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"nginx.conf": fmt.Appendf(nil, "daemon off; master_process off; pid pid; events {} http { %s\n%s }",
			paths, site),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	proxy := plugintest.Start(t, exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr"))
	proxy.Until("a listener", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})

	v.url = "wss://" + address
	v.env = []string{"SSL_CERT_FILE=" + filepath.Join(dir, "fullchain.pem")}
	agreed(t, v.join("--ticks=60", "lobby=wait", "name=Ann"), v.join("--ticks=60", "lobby=wait", "name=Bo"))
}
