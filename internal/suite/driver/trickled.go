package driver

import (
	"context"

	"github.com/qlc/qlc/runtime/ql"
)

// Trickled is the Opener of a Source that gives one segment a batch, as one that
// reads from the network does.
func Trickled(tables []Table, queries []ql.Query) (ql.Source, func(), error) {
	source, dispose, err := Embedded(tables, queries)
	return trickle{source}, dispose, err
}

type trickle struct{ source ql.Source }

func (t trickle) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	scan, err := t.source.Open(ctx, request)
	if err != nil || request.InTimeOrder {
		return scan, err
	}
	return &trickleScan{Scan: scan}, nil
}

type trickleScan struct {
	ql.Scan
	rest ql.Batch
}

func (s *trickleScan) Next(ctx context.Context) (batch ql.Batch, err error) {
	if len(s.rest.Segments) == 0 {
		s.rest, err = s.Scan.Next(ctx)
		if err != nil || len(s.rest.Segments) == 0 {
			return s.rest, err
		}
		batch.Stats = s.rest.Stats
	}
	batch.Segments, s.rest.Segments = s.rest.Segments[:1], s.rest.Segments[1:]
	batch.Last = s.rest.Last && len(s.rest.Segments) == 0
	return batch, nil
}
