package remote_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
	"github.com/qlc/qlc/runtime/remote/internal/sample"
	"github.com/qlc/qlc/runtime/schema"
)

// bindings fit the sample's queries, by name.
var bindings = map[string][]ql.Value{
	"Top": {{Int: 1}, {Int: 5}, {}}, "Summary": {{Text: "%PI-_"}}, "Ratios": {{Int: 9}}, "Log": {{Int: 5}, {Int: 1}},
}

func requireCoded(t *testing.T, err error) {
	t.Helper()
	require.True(t, err == nil || ql.CodeOf(err) != "", "%v has no code", err)
}

// FuzzRequest gives whatever decodes to every query.
func FuzzRequest(f *testing.F) {
	for _, values := range bindings {
		request := summaryRequest()
		request.Bindings = values
		data, err := request.Encode()
		require.NoError(f, err)
		f.Add(data)
	}
	db := holding(calls(1, 20, 0))
	f.Fuzz(func(t *testing.T, data []byte) {
		lease := envelope.Lease{Budget: &ql.Budget{Limit: 1 << 20}}
		request, err := envelope.DecodeRequest(data, &lease)
		requireCoded(t, err)
		for _, query := range sample.Queries() {
			if err == nil {
				requireCoded(t, query.Serve(t.Context(), db, request.Bindings, request.InTimeOrder, func(*ql.Partial) error { return nil }, ql.WithNow(request.Now)))
			}
		}
		lease.Release()
		require.Zero(t, lease.Budget.Used())
	})
}

// replay is a Scan of one reply.
type replay struct {
	reply envelope.Reply
	lease envelope.Lease
}

func (*replay) Schemas() []*schema.Table { return nil }
func (r *replay) Close()                 { r.lease.Release() }

func (r *replay) Next(context.Context) (ql.Batch, error) {
	partial, err := r.reply.Next(&r.lease)
	return ql.Batch{Partial: partial, Last: partial == nil}, err
}

// FuzzReply merges whatever decodes into every query.
func FuzzReply(f *testing.F) {
	for _, query := range sample.Queries() {
		name, _ := query.Identity()
		writer := envelope.Writer{Send: func(data []byte) error { f.Add(data); return nil }}
		require.NoError(f, query.Serve(f.Context(), holding(calls(1, 9, 0)), bindings[name], false, writer.Write))
		require.NoError(f, writer.Close(&ql.Stats{}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		source := sourceFunc(func(_ context.Context, request *ql.Request) (_ ql.Scan, err error) {
			r := &replay{lease: envelope.Lease{Budget: request.Budget}}
			r.reply, err = envelope.DecodeReply(data, &r.lease)
			return audited{r, t, request.Budget}, err
		})
		_, topErr := sample.Top(t.Context(), source, sample.TopParams{Limit: 3})
		_, summaryErr := sample.Summary(t.Context(), source, everyone)
		_, ratiosErr := sample.Ratios(t.Context(), source, sample.RatiosParams{})
		_, logErr := collect(sample.Log(t.Context(), source, wholeLog))
		for _, err := range []error{topErr, summaryErr, ratiosErr, logErr} {
			requireCoded(t, err)
		}
	})
}
