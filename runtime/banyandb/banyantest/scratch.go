package banyantest

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

var lastSuffix atomic.Int64

// NewSuffix returns an ending for group names that no earlier run has left on a server.
func NewSuffix() string { return fmt.Sprintf("_%x_%d", time.Now().UnixMicro(), lastSuffix.Add(1)) }

// Suffixed is a Source that adds Suffix to the groups that a compiled query names.
type Suffixed struct {
	Source ql.Source
	Suffix string
}

// Open implements ql.Source.
func (s Suffixed) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	renamed := *request
	renamed.Groups = nil
	for _, group := range request.Groups {
		renamed.Groups = append(renamed.Groups, group+s.Suffix)
	}
	return s.Source.Open(ctx, &renamed)
}
