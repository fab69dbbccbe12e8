// Package wire is the plugin protocol, as generated from plugins/wire/plugin.proto, with the conversions
// between its messages and the contract's types. XOf makes a message, and a message's Plain reads it.
package wire

import (
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The go-plugin handshake.
const (
	Protocol    = 1
	CookieKey   = "OGKERNEL_PLUGIN"
	CookieValue = "ogkernel"
)

// MaxMessage is the largest message in either direction, in bytes.
const MaxMessage = 1 << 30

// FaultsOf encodes the faults in err.
func FaultsOf(err error) []*Fault {
	var faults []*Fault
	for _, e := range fault.List(err) {
		faults = append(faults, &Fault{
			Code: e.Code, File: Text(e.File), Line: int32(e.Line), Message: Text(e.Message), Fix: Text(e.Hint),
		})
	}
	return faults
}

// ErrorOf decodes faults; none is nil.
func ErrorOf(faults []*Fault) error {
	var all []error
	for _, f := range faults {
		all = append(all, &fault.Error{Code: f.Code, File: f.File, Line: int(f.Line), Message: f.Message, Hint: f.Fix})
	}
	return errors.Join(all...)
}

// ToStatus wraps err for return from a gRPC handler, keeping its faults.
func ToStatus(err error) error {
	if err == nil {
		return nil
	}
	s, detailErr := status.New(codes.Unknown, err.Error()).WithDetails(&Faults{Faults: FaultsOf(err)})
	if detailErr != nil {
		return err
	}
	return s.Err()
}

// FromStatus returns the faults that a gRPC error carries, or else the error itself.
func FromStatus(err error) error {
	for _, detail := range status.Convert(err).Details() {
		if f, ok := detail.(*Faults); ok && len(f.Faults) > 0 {
			return ErrorOf(f.Faults)
		}
	}
	return err
}

// Text makes s fit for a string field, which must be UTF-8.
func Text(s string) string { return string([]rune(s)) }

// Attach is the JSON file by which a plugin started by hand tells the kernel where it is.
type Attach struct {
	Protocol int    `json:"protocol"`
	Network  string `json:"network"`
	Address  string `json:"address"`
	PID      int    `json:"pid"`
}

// Each converts the items of a list. An empty list gives nil.
func Each[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}
