// Package banyandb runs generated queries against Apache SkyWalking BanyanDB,
// through its public gRPC interface. It only reads.
//
// The server gets the time range, the columns, and those conditions that it is
// known to answer correctly. The generated code does the rest on the rows that
// come back, so a query means the same here as on an embedded table.
package banyandb

import (
	"cmp"
	"context"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// Source is a ql.Source that reads a BanyanDB server or cluster. It is safe for
// concurrent use, and keeps nothing between queries but its connection.
type Source struct {
	config Config
	conn   *grpc.ClientConn
}

// Connect returns a Source. The connection is made by the first query, and made
// again whenever it breaks.
func Connect(config Config) (*Source, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Timeout, config.Parallel = cmp.Or(config.Timeout, DefaultTimeout), cmp.Or(config.Parallel, DefaultParallel)
	transport := insecure.NewCredentials()
	if config.TLS != nil {
		transport = credentials.NewTLS(config.TLS)
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDisableServiceConfig(), // spares a DNS look-up that BanyanDB never answers
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(wire.Codec{})),
	}
	if config.hasLogin() {
		metadata := map[string]string{"username": config.Username, "password": config.Password}
		options = append(options, grpc.WithPerRPCCredentials(login{metadata, config.PlaintextLogin}))
	}
	conn, err := grpc.NewClient(config.Address, options...)
	if err != nil {
		return nil, ql.Errorf(ql.InvalidArgument, "BanyanDB address %q: %w", config.Address, err)
	}
	return &Source{config: config, conn: conn}, nil
}

// Close ends the connection, and with it any query that is running.
func (s *Source) Close() error { return s.conn.Close() }

// call sends one request about subject, and refuses a reply above maxBytes.
func (s *Source) call(ctx context.Context, subject, method string, request wire.Message, maxBytes int64) (reply wire.Message, err error) {
	limited, cancel := context.WithTimeout(ctx, s.config.Timeout)
	defer cancel()
	if err = s.conn.Invoke(limited, method, &request, &reply, grpc.MaxCallRecvMsgSize(int(maxBytes))); err == nil {
		return reply, nil
	}
	if deadline, has := ctx.Deadline(); has && !time.Now().Before(deadline) {
		<-ctx.Done() // gRPC can notice a deadline before the context's timer fires
	}
	if ctx.Err() != nil {
		return nil, canceled(ctx)
	}
	failed := status.Convert(err)
	code, cause := classify(failed)
	if cause != nil {
		return nil, ql.Errorf(code, "BanyanDB at %s: %s: %w: %s", s.config.Address, subject, cause, failed.Message())
	}
	return nil, ql.Errorf(code, "BanyanDB at %s: %s: %s: %s", s.config.Address, subject, failed.Code(), failed.Message())
}

func canceled(ctx context.Context) error {
	return ql.Errorf(ql.Canceled, "the query was stopped: %w", ctx.Err())
}

// overload is a failure that asking for less can avoid.
type overload string

const (
	errReplySize  overload = "the reply is larger than the memory limit allows"
	errNodeSize   overload = "a data node's reply is larger than the liaison accepts"
	errServerLoad overload = "the request needs more memory than the server allows"
)

func (o overload) Error() string { return string(o) }

// tooLarge is in gRPC's refusal of a message, whether it is ours or a liaison's.
const tooLarge = "larger than max"

// classify has to read messages, because the server sends most failures as Unknown.
func classify(failed *status.Status) (ql.Code, error) {
	says := func(words string) bool { return strings.Contains(failed.Message(), words) }
	switch code := failed.Code(); {
	case says(tooLarge) && code == codes.ResourceExhausted:
		return ql.ResourceExhausted, errReplySize
	case says(tooLarge):
		return ql.ResourceExhausted, errNodeSize
	case says("quota exceeded") || says("budget exceeded"):
		return ql.ResourceExhausted, errServerLoad
	case code == codes.NotFound:
		return ql.NotFound, nil
	case code == codes.InvalidArgument:
		return ql.InvalidArgument, nil
	case code == codes.Unauthenticated || code == codes.PermissionDenied:
		return ql.FailedPrecondition, nil
	}
	return ql.Unavailable, nil
}

func damaged(subject string) error {
	return ql.Errorf(ql.Corrupt, "BanyanDB's reply about %s is damaged", subject)
}
