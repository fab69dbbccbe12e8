package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestRelayWithCertificateAndToken(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(nil) // its certificate is for 127.0.0.1
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	certificate := write("CERTIFICATE", donor.Certificate().Raw)
	v := newVenue(t, "--cert", certificate, "--key", write("PRIVATE KEY", key), "--token", "sesame")
	v.env = []string{"SSL_CERT_FILE=" + certificate}
	if r := v.start("--room=" + v.url + "/den").Wait(); !strings.HasPrefix(v.url, "wss://") || r.Status != 2 ||
		!strings.Contains(r.Stderr, "room-token") {
		t.Errorf("without the token, at %s: %v", v.url, r)
	}
	v.env = append(v.env, "OG_RELAY_TOKEN=sesame")
	agreed(t, v.join("--ticks=20", "lobby=wait"), v.join("--ticks=20", "lobby=wait"))

	waiting := v.join("reconnect=0")
	if r := v.relay.Interrupt(); r.Status != 0 {
		t.Errorf("the relay's end: %v", r)
	}
	if o := ended(t, waiting, 1); !strings.Contains(o.Stderr, "the relay is shutting down") {
		t.Error(o.Result)
	}
}

func TestRelayRefusesBadFlags(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"relay-listen":      {"--listen", "nonsense"},
		"relay-certificate": {"--cert", "missing.pem", "--key", "missing.pem"},
		"relay-limit":       {"--max-rooms", "0"},
		"unknown flag":      {"--lisen", "127.0.0.1:0"},
	} {
		r := plugintest.Run(t, append([]string{"relay"}, args...)...)
		if r.Status != 2 || !strings.Contains(r.Stderr, want) {
			t.Errorf("want %s: %v", want, r)
		}
	}
}
