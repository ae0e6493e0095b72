// Package banyantest serves tables to tests and benchmarks, on loopback: from a
// real BanyanDB, or from a fake that has its limits and its faults.
package banyantest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
)

// Layout is the shape of a deployment.
type Layout string

// The layouts. Each is also the end of the name of the environment variable that
// gives the address of such a server: QLC_BANYANDB_STANDALONE, QLC_BANYANDB_CLUSTER.
const (
	Standalone Layout = "STANDALONE"
	// Cluster is a liaison and three data nodes, whose groups have one replica.
	Cluster Layout = "CLUSTER"
)

// ErrNoServer means that the environment names neither a server nor a program.
var ErrNoServer = errors.New("no BanyanDB: set QLC_BANYANDB_BIN to its server program, " +
	"or QLC_BANYANDB_STANDALONE and QLC_BANYANDB_CLUSTER to the addresses of scratch servers")

const loopback = "127.0.0.1"

// Server is a BanyanDB that accepts writes.
type Server struct {
	Address string
	// Replicas is the number of extra copies in the groups that Create makes.
	Replicas int

	conn      *grpc.ClientConn
	dir       string
	processes []*exec.Cmd
}

// Start connects to the server that the environment names for layout, or else
// runs the program in QLC_BANYANDB_BIN in a temporary folder.
func Start(ctx context.Context, layout Layout) (*Server, error) {
	s := &Server{Address: os.Getenv("QLC_BANYANDB_" + string(layout))}
	if layout == Cluster {
		s.Replicas = 1
	}
	var err error
	if s.Address == "" {
		err = s.launch(layout)
	}
	if err == nil {
		err = s.connect(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close stops the processes that Start ran, and removes their data.
func (s *Server) Close() {
	if s.conn != nil {
		_ = s.conn.Close()
	}
	for _, process := range s.processes {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	if s.dir != "" {
		_ = os.RemoveAll(s.dir)
	}
}

func (s *Server) connect(ctx context.Context) (err error) {
	s.conn, err = grpc.NewClient(s.Address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(wire.Codec{}), grpc.MaxCallRecvMsgSize(1<<30)))
	if err != nil {
		return err
	}
	return eventually(ctx, func() error {
		_, err := s.call(ctx, api.Groups+"List", nil)
		return err
	})
}

func (s *Server) call(ctx context.Context, method string, request wire.Message) (reply wire.Message, err error) {
	if err = s.conn.Invoke(ctx, method, &request, &reply); err != nil {
		err = fmt.Errorf("%s: %w", method, err)
	}
	return reply, err
}

// eventually repeats try for up to a minute, since a server starts, spreads
// its schema and passes writes on in the background.
func eventually(ctx context.Context, try func() error) error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(200 * time.Millisecond) {
		if err := try(); err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

func (s *Server) launch(layout Layout) (err error) {
	program := os.Getenv("QLC_BANYANDB_BIN")
	if program == "" {
		return ErrNoServer
	}
	if s.dir, err = os.MkdirTemp("", "banyandb"); err != nil {
		return err
	}
	ports, err := freePorts(32)
	if err != nil {
		return err
	}
	nodes := []node{{role: "standalone"}}
	if layout == Cluster {
		nodes = []node{{role: "data"}, {role: "data"}, {role: "data"}, {role: "liaison"}}
	}
	members := "nodes:\n"
	for i := range nodes {
		n := &nodes[i]
		n.dir, n.ports = filepath.Join(s.dir, fmt.Sprint(n.role, i)), ports[8*i:][:8]
		members += fmt.Sprintf("  - name: %s%d\n    grpc_address: %s\n", n.role, i, n.peerAddress())
		s.Address = n.address(portQuery)
	}
	membersFile := filepath.Join(s.dir, "nodes.yaml")
	if err := os.WriteFile(membersFile, []byte(members), 0o600); err != nil {
		return err
	}
	for _, n := range nodes {
		if err := os.Mkdir(n.dir, 0o700); err != nil {
			return err
		}
		process := exec.Command(program, n.arguments(membersFile)...)
		process.Dir = n.dir
		if err := process.Start(); err != nil {
			return err
		}
		s.processes = append(s.processes, process)
	}
	return nil
}

func freePorts(n int) (ports []string, err error) {
	for range n {
		listener, err := net.Listen("tcp", loopback+":0")
		if err != nil {
			return nil, err
		}
		defer listener.Close() // only at the end, so that no port comes twice
		ports = append(ports, strings.TrimPrefix(listener.Addr().String(), loopback+":"))
	}
	return ports, nil
}
