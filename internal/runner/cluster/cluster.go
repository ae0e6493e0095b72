// Package cluster connects a runner to BanyanDB. It stands apart so that other
// runners link no gRPC.
package cluster

import (
	"context"

	"github.com/qlc/qlc/internal/runner"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/ql"
)

// Connect reaches the server at address with the settings of the environment.
func Connect(address string) (*banyandb.Source, error) {
	config, err := banyandb.ConfigFromEnv(address)
	if err != nil {
		return nil, err
	}
	return banyandb.Connect(config)
}

// Open is a runner.Opener.
func Open(where wire.Source) (ql.Source, error) {
	source, err := Connect(where.Address)
	if where.Explain {
		return explainer{source}, err
	}
	return source, err
}

// explainer describes each request instead of sending it.
type explainer struct{ source *banyandb.Source }

func (e explainer) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	text, err := e.source.Explain(ctx, request)
	if err != nil {
		return nil, err
	}
	return nil, runner.Explanation(text)
}
