package contract

import (
	"context"
	"encoding/json"
	"net/netip"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

type page struct {
	Limit int `json:"limit,omitempty" doc:"At most so many."`
}

type search struct {
	page
	Words   []string           `json:"words"`
	Near    *search            `json:"near"`
	Weights map[string]float32 `json:"weights"`
	From    netip.Addr         `json:"from"`
	Picture []byte
	Extra   json.RawMessage `json:"extra"`
	Skipped bool            `json:"-"`
}

func TestADescriptorGivesItsMethodSchemasAndChecksItsRequests(t *testing.T) {
	method := Call[search, bool]{Name: "find"}.Method(func(_ context.Context, s search) (bool,
		error) {
		return s.Limit == 3, nil
	})
	const want = `{"type":"object","properties":{` +
		`"Picture":{"type":"string","contentEncoding":"base64"},"extra":{},"from":{"type":"string"},` +
		`"limit":{"type":"integer","description":"At most so many."},"near":{},` +
		`"weights":{"type":"object","additionalProperties":{"type":"number"}},` +
		`"words":{"type":"array","items":{"type":"string"}}}}`
	if string(method.Params) != want || string(method.Result) != `{"type":"boolean"}` {
		t.Errorf("the schemas are %s and %s", method.Params, method.Result)
	}
	if answer, err := method.Handle(t.Context(), []byte(`{"limit":3}`)); string(answer) != "true" || err != nil {
		t.Errorf("it answers %s, %v", answer, err)
	}
	if _, err := method.Handle(t.Context(), []byte(`{"limit":"3"}`)); fault.Code(err) != CodeInvalidParams {
		t.Errorf("a request of the wrong type gives %v", err)
	}
}
