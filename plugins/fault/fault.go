// Package fault is the error that users read: a stable code for programs, the
// place in their file, what is wrong, and the fix.
//
//	game.toml:7: manifest-unknown-key: unknown key game.tick_rat; fix: write tick_rate
//
// Several faults travel together through [errors.Join], so that all of a file's
// errors come at once.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Error is one fault in something that a user wrote or asked for.
type Error struct {
	Code    string `json:"code"`           // stable, in kebab case: "scene-unknown-field"
	File    string `json:"file,omitempty"` // empty when no file is at fault
	Line    int    `json:"line,omitempty"` // from 1; 0 when unknown
	Message string `json:"message"`
	Hint    string `json:"fix,omitempty"` // what to do about it, as an instruction

	cause error
}

// New returns a fault whose message is formatted as by [fmt.Errorf], %w included.
func New(code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), cause: errors.Unwrap(cause)}
}

// At sets the place and returns e. The line is 0 when only the file is known.
func (e *Error) At(file string, line int) *Error {
	e.File = file
	e.Line = line
	return e
}

// Fix sets the remedy and returns e.
func (e *Error) Fix(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Error formats the fault as "file:line: code: message; fix: remedy".
func (e *Error) Error() string {
	var b strings.Builder
	switch {
	case e.File != "" && e.Line > 0:
		fmt.Fprintf(&b, "%s:%d: ", e.File, e.Line)
	case e.File != "":
		fmt.Fprintf(&b, "%s: ", e.File)
	}
	fmt.Fprintf(&b, "%s: %s", e.Code, e.Message)
	if e.Hint != "" {
		fmt.Fprintf(&b, "; fix: %s", e.Hint)
	}
	return b.String()
}

// Unwrap returns the error that the message wrapped with %w, if any.
func (e *Error) Unwrap() error { return e.cause }

// List flattens err into its faults, in order. An error that holds none becomes
// one with the code "error".
func List(err error) []*Error {
	if err == nil {
		return nil
	}
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		switch e := inner.(type) { //nolint:errorlint // the loop unwraps, and must see joins as joins
		case *Error:
			return []*Error{e}
		case interface{ Unwrap() []error }:
			var all []*Error
			for _, part := range e.Unwrap() {
				all = append(all, List(part)...)
			}
			return all
		}
	}
	return []*Error{{Code: "error", Message: err.Error(), cause: err}}
}

// Code returns the code of the first fault in err, or "" when it holds none.
func Code(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}
