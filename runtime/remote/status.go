package remote

import (
	"cmp"
	"context"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/ql"
)

// codeTrailer carries an error's ql.Code, which gRPC's codes cannot tell apart.
const codeTrailer = "qlc-code"

// maxMessage keeps an error within the header limits of gRPC and proxies.
const maxMessage = 2 << 10

var errDeadline = ql.Errorf(ql.Canceled, "query canceled: %w", context.DeadlineExceeded)

// statusCodes is what the host's interceptors see.
var statusCodes = map[ql.Code]codes.Code{
	ql.InvalidArgument:    codes.InvalidArgument,
	ql.DivisionByZero:     codes.InvalidArgument,
	ql.InvalidCast:        codes.InvalidArgument,
	ql.Overflow:           codes.OutOfRange,
	ql.FailedPrecondition: codes.FailedPrecondition,
	ql.ResourceExhausted:  codes.ResourceExhausted,
	ql.NotFound:           codes.NotFound,
	ql.Canceled:           codes.Canceled,
	ql.Corrupt:            codes.DataLoss,
	ql.Unavailable:        codes.Unavailable,
}

// report turns the outcome of a call into its status.
func report(call grpc.ServerStream, err error) error {
	code := ql.CodeOf(err)
	if code == "" {
		return err
	}
	call.SetTrailer(metadata.Pairs(codeTrailer, string(code)))
	text := err.Error()
	if len(text) > maxMessage {
		text = strings.ToValidUTF8(text[:maxMessage], "") + "..."
	}
	return status.Error(cmp.Or(statusCodes[code], codes.Unknown), text)
}

// reported turns the status of a failed call back into an error.
func reported(err error, trailer metadata.MD) error {
	failure := status.Convert(err)
	if names := trailer.Get(codeTrailer); len(names) == 1 && statusCodes[ql.Code(names[0])] != codes.OK {
		return ql.Errorf(ql.Code(names[0]), "%s", failure.Message())
	}
	switch failure.Code() {
	case codes.Unimplemented:
		return ql.Errorf(ql.FailedPrecondition, "does not serve %s; register a remote.Server on it: %w", Method, err)
	case codes.Unauthenticated, codes.PermissionDenied:
		return ql.Errorf(ql.FailedPrecondition, "refused the caller: %w", err)
	case codes.ResourceExhausted:
		return &ql.Error{Code: ql.ResourceExhausted, Err: err}
	case codes.DeadlineExceeded:
		return errDeadline
	}
	return &ql.Error{Code: ql.Unavailable, Err: err}
}
