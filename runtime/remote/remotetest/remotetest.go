// Package remotetest runs workers on loopback, without encryption, for tests.
package remotetest

import (
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/qlc/qlc/runtime/remote"
)

// Worker is a remote.Server that listens on a free port of 127.0.0.1.
type Worker struct {
	*remote.Server
	Address string
	host    *grpc.Server
}

// Start starts a worker in this process.
func Start(config remote.ServerConfig, options ...grpc.ServerOption) (*Worker, error) {
	config.AllowPlaintext = true
	server, err := remote.NewServer(config)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	w := &Worker{Server: server, Address: listener.Addr().String(), host: grpc.NewServer(append(options, grpc.WaitForHandlers(true))...)}
	server.Register(w.host)
	// A failure to serve shows as a worker that is down.
	go func() { _ = w.host.Serve(listener) }()
	return w, nil
}

// Stop drops the worker's connections, and waits for its queries to end.
func (w *Worker) Stop() { w.host.Stop() }

// Connect returns a Source for workers that take plaintext.
func Connect(addresses ...string) (*remote.Source, error) {
	return remote.Connect(remote.Config{Addresses: addresses, Credentials: insecure.NewCredentials()})
}
