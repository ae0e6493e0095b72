// Package remote runs a generated query on several processes of the host, and
// gives one answer. Each mounts a Server on its gRPC server; a caller passes a
// Source to the query in place of a database.
//
// Workers send partial aggregates, or the rows that can reach the page. If one of
// them fails, so does the query, with an error that names it. The package is only
// a transport: which workers exist and which rows each holds is up to the host.
package remote

import (
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// Method is the full name of the server-streaming gRPC method that workers serve,
// for interceptors and access rules.
const Method = "/" + serviceName + "/" + methodName

const (
	serviceName = "qlc.Worker"
	methodName  = "Query"
)

var queryStream = grpc.StreamDesc{StreamName: methodName, ServerStreams: true}

// message carries an envelope. As a protobuf message it needs no codec of its own,
// so it shares a server with the host's services and registers nothing.
type message = wrapperspb.BytesValue
