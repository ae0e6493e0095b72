// Package cluster connects a runner to BanyanDB. It stands apart so that other
// runners link no gRPC.
package cluster

import (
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
func Open(source wire.Source) (ql.Source, error) { return Connect(source.Address) }
