package banyantest

import (
	"cmp"
	"context"
	"net"
	"path"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Faults says how a Fake differs from a healthy standalone server.
type Faults struct {
	// Cluster makes it a liaison whose groups have one replica.
	Cluster bool
	// MovedShard leaves the first row of each group on a node of its own, as if the
	// cluster had grown since. The liaison takes that node for a replica.
	MovedShard bool
	// LaggingReplica makes aggregates come from a replica without each group's first row.
	LaggingReplica bool
	// NoTrace leaves out the trace.
	NoTrace bool
	// NodeBytes, if not zero, is the largest reply that the liaison takes from a node.
	NodeBytes int
	// ScanRows, if not zero, is the most rows that a request's time range may hold.
	ScanRows int
	// Edit, if not nil, may change or fail each reply.
	Edit func(ctx context.Context, method string, reply []byte) ([]byte, error)
}

// Query is what a Fake remembers of a request for data.
type Query struct {
	Group  string
	Stages []string
	// Conditions holds the tag of each condition.
	Conditions []string
	// Function is the aggregate, or empty.
	Function string
	// Rows is the length of the reply.
	Rows int
}

// Fake is a gRPC server in this process that answers as BanyanDB does, wrong
// answers included. A request that would stop the real server, or whose wrong
// answer depends on how rows are stored, fails with a message that starts "trap".
type Fake struct {
	Address string

	faults  Faults
	server  *grpc.Server
	mutex   sync.Mutex
	tables  []*fakeTable
	queries []Query
}

type fakeTable struct {
	Table
	// added gives the time at which an index came, if after the table.
	added map[string]int64
}

// NewFake starts a Fake without tables.
func NewFake(faults Faults, options ...grpc.ServerOption) (*Fake, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, err
	}
	f := &Fake{Address: listener.Addr().String(), faults: faults}
	f.server = grpc.NewServer(append(options, grpc.ForceServerCodecV2(wire.Codec{}), grpc.MaxRecvMsgSize(16<<20), grpc.UnknownServiceHandler(f.serve))...)
	go func() { _ = f.server.Serve(listener) }()
	return f, nil
}

// Close stops the server.
func (f *Fake) Close() { f.server.Stop() }

// Load adds tables, or replaces those of the same names.
func (f *Fake) Load(_ context.Context, tables ...*Table) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, t := range tables {
		held := &fakeTable{Table: *t, added: map[string]int64{}}
		held.Rows = slices.SortedStableFunc(slices.Values(t.Rows), func(a, b []ql.Value) int { return cmp.Compare(a[0].Int, b[0].Int) })
		f.tables = append(slices.DeleteFunc(f.tables, func(old *fakeTable) bool { return old.FullName() == t.FullName() }), held)
	}
	return nil
}

// AddIndex binds a rule to t. As on BanyanDB, earlier rows stay out of the index.
func (f *Fake) AddIndex(_ context.Context, t *Table, index schema.Index) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	held, err := f.find(t.Kind, t.Group, t.Name)
	if err == nil {
		held.Indexes, held.added[index.Name] = append(slices.Clip(held.Indexes), index), time.Now().UnixNano()
	}
	return err
}

// Queries returns the requests for data since the last call.
func (f *Fake) Queries() (queries []Query) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	queries, f.queries = f.queries, nil
	return queries
}

func (f *Fake) find(kind schema.Kind, group, name string) (*fakeTable, error) {
	for _, t := range f.tables {
		if t.Kind == kind && t.Group == group && t.Name == name {
			return t, nil
		}
	}
	return nil, status.Error(codes.NotFound, "banyandb: resource not found")
}

func (f *Fake) serve(_ any, stream grpc.ServerStream) error {
	var request wire.Message
	if err := stream.RecvMsg(&request); err != nil {
		return err
	}
	method, _ := grpc.MethodFromServerStream(stream)
	reply, err := f.answer(method, request)
	if err == nil && f.faults.Edit != nil {
		reply, err = f.faults.Edit(stream.Context(), method, reply)
	}
	if err != nil {
		return err
	}
	return stream.SendMsg(&reply)
}

func (f *Fake) answer(method string, request wire.Message) (wire.Message, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var p wire.Parser
	for kind, names := range api.Kinds {
		switch method {
		case names.Service + "Query":
			return f.query(schema.Kind(kind), request)
		case names.Registry + "Get":
			t, err := f.find(schema.Kind(kind), p.Text(request, api.Only, api.IdentityGroup), p.Text(request, api.Only, api.IdentityName))
			if err != nil {
				return nil, err
			}
			return wire.New().Sub(api.Only, t.spec()), nil
		}
	}
	if verb := path.Base(method); verb != "Get" && verb != "List" {
		return nil, status.Error(codes.Unimplemented, method)
	}
	return f.list(method, p.Text(request, api.Only)), nil
}

// list returns the objects of a registry, in one group or in all.
func (f *Fake) list(method, group string) (reply wire.Message) {
	seen := map[string]bool{}
	add := func(registry string, object wire.Message) {
		if path.Dir(method)+"/" == registry && !seen[string(object)] {
			reply, seen[string(object)] = reply.Sub(api.Only, object), true
		}
	}
	replicas := 0
	if f.faults.Cluster {
		replicas = 1
	}
	for _, t := range f.tables {
		if group != "" && t.Group != group {
			continue
		}
		add(api.Groups, t.groupSpec(replicas))
		add(api.Kinds[t.Kind].Registry, t.spec())
		for _, index := range t.Indexes {
			add(api.Rules, t.ruleSpec(index))
			add(api.Bindings, t.bindingSpec(index).Time(api.BindingUpdated, t.added[index.Name]))
		}
	}
	return reply
}
