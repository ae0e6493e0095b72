package ql

import (
	"context"
	"errors"
	"fmt"
)

// Code classifies an error. Test for one with errors.Is(err, ql.Overflow).
type Code string

// The codes of every error that qlc returns.
const (
	// InvalidArgument is anything wrong in a template, schema, binding or input file.
	InvalidArgument Code = "InvalidArgument"
	// DivisionByZero is a division or remainder by zero that a row reached.
	DivisionByZero Code = "DivisionByZero"
	// Overflow is a result that does not fit its type.
	Overflow Code = "Overflow"
	// InvalidCast is a value that CAST cannot convert.
	InvalidCast Code = "InvalidCast"
	// FailedPrecondition is a live schema, index or state that the call cannot work with.
	FailedPrecondition Code = "FailedPrecondition"
	// ResourceExhausted is a limit that was reached.
	ResourceExhausted Code = "ResourceExhausted"
	// NotFound is a missing table, or a :one query without a row.
	NotFound Code = "NotFound"
	// Canceled is a context that was canceled or ran past its deadline.
	Canceled Code = "Canceled"
	// Corrupt is stored or received data that is damaged.
	Corrupt Code = "Corrupt"
	// Unavailable is a server, worker or disk that failed.
	Unavailable Code = "Unavailable"
)

// Error returns the code's name.
func (c Code) Error() string { return string(c) }

// Error is a failure with its code. It matches its Code and its cause under errors.Is.
type Error struct {
	Code Code
	Err  error
}

// Errorf formats an *Error as fmt.Errorf does, %w included.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

// CanceledBy returns a Canceled error if ctx is done, and else nil.
func CanceledBy(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return Errorf(Canceled, "query canceled: %w", err)
	}
	return nil
}

// Error returns the message, without the code.
func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is e's Code.
func (e *Error) Is(target error) bool { return target == e.Code }

// CodeOf returns the code of err, or "" if it has none.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	code, _ := errors.AsType[Code](err)
	return code
}
