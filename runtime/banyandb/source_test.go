package banyandb_test

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func TestTables(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		want := []*banyantest.Table{everyKindOfTag(schema.Measure, false), everyKindOfTag(schema.Stream, false)}
		for _, table := range want {
			table.Rows = nil
			slices.SortFunc(table.Indexes, func(a, b schema.Index) int { return strings.Compare(a.Name, b.Name) })
		}
		s.load(t, want...)
		got, err := s.Tables(t.Context())
		require.NoError(t, err)
		for _, table := range want {
			require.Contains(t, got, &table.Table)
		}
		require.False(t, slices.ContainsFunc(got, func(table *schema.Table) bool { return table.Name[0] == '_' }))
	})
}

func TestMissingTable(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		table := hosts(1, 1)
		s.load(t, table)
		for name, change := range map[string]func(*ql.Request){
			"other":   func(r *ql.Request) { r.Table = "other" },
			"nowhere": func(r *ql.Request) { r.Groups = append(r.Groups, "nowhere") },
			"STREAM":  func(r *ql.Request) { r.Kind = schema.Stream },
		} {
			request := requestFor(table)
			change(request)
			_, err := read(t, s, request)
			require.ErrorIs(t, err, ql.NotFound)
			require.ErrorContains(t, err, name)
		}
	})
}

func TestRefusedBeforeAnyRowIsRequested(t *testing.T) {
	indexed := newTable(schema.Measure, tag("host", schema.String), tag("ids", schema.IntArray))
	indexed.Indexes = []schema.Index{inverted("ids")}
	indexMode := newTable(schema.Measure, tag("host", schema.String), tag("ids", schema.StringArray))
	indexMode.IndexMode = true
	fake, s := startFake(t, banyantest.Faults{}, indexed, indexMode)
	retyped := requestFor(indexed)
	retyped.Columns[1].Type = schema.Int
	for request, words := range map[*ql.Request]string{requestFor(indexed): "part of an array", requestFor(indexMode): "part of an array", retyped: "compiled for INT"} {
		_, err := read(t, s, request)
		require.ErrorIs(t, err, ql.FailedPrecondition)
		require.ErrorContains(t, err, words)
	}
	require.Empty(t, fake.Queries())

	others := requestFor(indexed)
	others.Columns, others.Stages = others.Columns[:2], []string{"warm", "cold"}
	mustRead(t, s, others)
	require.Equal(t, []banyantest.Query{{Group: indexed.Group, Stages: others.Stages}}, fake.Queries())
}

func TestAnyFailedRequestFailsTheQuery(t *testing.T) {
	table := hosts(2, 200)
	for _, request := range []*ql.Request{requestFor(table), aggregating(table, nil, ql.Lane{Func: ql.Sum, Column: 2})} {
		request.Budget.Limit = smallMemory
		for failing := range int64(8) {
			var answered atomic.Int64
			_, s := startFake(t, banyantest.Faults{Edit: func(_ context.Context, _ string, reply []byte) ([]byte, error) {
				if answered.Add(1) == failing+1 {
					return nil, status.Error(codes.Unknown, "the disk is on fire")
				}
				return reply, nil
			}}, table)
			_, err := read(t, s, request)
			require.ErrorIs(t, err, ql.Unavailable)
			require.ErrorContains(t, err, "the disk is on fire")
			require.ErrorContains(t, err, table.Group)
		}
	}
}

func TestServerThatIsGoneOrSilent(t *testing.T) {
	table := hosts(1, 1)
	fake, _ := startFake(t, banyantest.Faults{Edit: func(ctx context.Context, _ string, _ []byte) ([]byte, error) {
		<-ctx.Done()
		return nil, status.FromContextError(ctx.Err()).Err()
	}}, table)
	_, err := read(t, connect(t, banyandb.Config{Address: fake.Address, Timeout: 20 * time.Millisecond}), requestFor(table))
	require.ErrorIs(t, err, ql.Unavailable)
	require.ErrorContains(t, err, "DeadlineExceeded")

	patient := connect(t, banyandb.Config{Address: fake.Address})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err = patient.Open(ctx, requestFor(table))
	require.ErrorIs(t, err, ql.Canceled)
	require.ErrorIs(t, err, context.DeadlineExceeded)

	fake.Close()
	_, err = read(t, patient, requestFor(table))
	require.ErrorIs(t, err, ql.Unavailable)
	require.ErrorContains(t, err, fake.Address)
}

func TestDamagedRepliesNeverPanic(t *testing.T) {
	table := everyKindOfTag(schema.Measure, false)
	table.Rows = slices.DeleteFunc(table.Rows, func(row []ql.Value) bool { return row[1].Text != "a" || row[2].Int != 42 })
	var seed atomic.Uint64
	_, s := startFake(t, banyantest.Faults{Edit: func(_ context.Context, _ string, reply []byte) ([]byte, error) {
		if random := rand.New(rand.NewPCG(seed.Load(), uint64(len(reply)))); len(reply) > 0 && random.IntN(3) == 0 {
			reply[random.IntN(len(reply))] = byte(random.Uint32())
		}
		return reply, nil
	}}, table)
	outcomes := map[ql.Code]int{}
	for i := range 300 {
		seed.Store(uint64(i))
		request := requestFor(table)
		if i%2 == 0 {
			request = aggregating(table, []int{1}, ql.Lane{Func: ql.Sum, Column: 10})
		}
		_, err := read(t, s, request)
		require.Equal(t, err == nil, ql.CodeOf(err) == "", "%v", err)
		outcomes[ql.CodeOf(err)]++
	}
	require.Greater(t, outcomes[ql.Corrupt], 10)
}

func requireLogin(ctx context.Context, _ string, reply []byte) ([]byte, error) {
	if !slices.Equal(metadata.ValueFromIncomingContext(ctx, "username"), []string{"reader"}) ||
		!slices.Equal(metadata.ValueFromIncomingContext(ctx, "password"), []string{"secret"}) {
		return nil, status.Error(codes.Unauthenticated, "Invalid credentials")
	}
	return reply, nil
}

// readWithEnv reads table through a Source that the given variables configure.
func readWithEnv(t *testing.T, address string, table *banyantest.Table, variables map[string]string) error {
	for _, name := range []string{"USERNAME", "PASSWORD", "TLS", "CA_FILE", "PLAINTEXT_LOGIN", "TIMEOUT"} {
		t.Setenv("BANYANDB_"+name, variables[name])
	}
	config, err := banyandb.ConfigFromEnv(address)
	if err != nil {
		return err
	}
	source, err := banyandb.Connect(config)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = read(t, source, requestFor(table))
	return err
}

func TestLoginOverTLS(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its certificate
	web.Close()
	authorities := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(authorities, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), 0o600))
	fake, err := banyantest.NewFake(banyantest.Faults{Edit: requireLogin}, grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: web.TLS.Certificates})))
	require.NoError(t, err)
	defer fake.Close()
	table := hosts(1, 1)
	require.NoError(t, fake.Load(t.Context(), table))

	require.NoError(t, readWithEnv(t, fake.Address, table, map[string]string{"USERNAME": "reader", "PASSWORD": "secret", "CA_FILE": authorities, "TIMEOUT": "30s"}))

	err = readWithEnv(t, fake.Address, table, map[string]string{"USERNAME": "reader", "PASSWORD": "guess", "CA_FILE": authorities})
	require.ErrorIs(t, err, ql.FailedPrecondition)
	require.ErrorContains(t, err, "Invalid credentials")
	require.NotContains(t, err.Error(), "guess")

	err = readWithEnv(t, fake.Address, table, map[string]string{"USERNAME": "reader", "PASSWORD": "secret", "TLS": "true"})
	require.ErrorIs(t, err, ql.Unavailable)
	require.ErrorContains(t, err, "certificate")
}

func TestSettingsWithoutTLS(t *testing.T) {
	table := hosts(1, 1)
	fake, _ := startFake(t, banyantest.Faults{Edit: requireLogin}, table)
	for words, variables := range map[string]map[string]string{
		"unencrypted":        {"USERNAME": "reader", "PASSWORD": "secret"},
		"BANYANDB_TLS":       {"TLS": "yes please"},
		"BANYANDB_TIMEOUT":   {"TIMEOUT": "30"},
		"negative":           {"TIMEOUT": "-1s"},
		"BANYANDB_CA_FILE":   {"CA_FILE": filepath.Join(t.TempDir(), "absent")},
		"no PEM certificate": {"CA_FILE": "source_test.go"},
		"printable ASCII":    {"USERNAME": "reader", "PASSWORD": "secret\n", "PLAINTEXT_LOGIN": "true"},
	} {
		err := readWithEnv(t, fake.Address, table, variables)
		require.ErrorIs(t, err, ql.InvalidArgument)
		require.ErrorContains(t, err, words)
	}
	require.ErrorContains(t, readWithEnv(t, "", table, nil), "address")
	require.Empty(t, fake.Queries())
	require.NoError(t, readWithEnv(t, fake.Address, table, map[string]string{"USERNAME": "reader", "PASSWORD": "secret", "PLAINTEXT_LOGIN": "true"}))
}
