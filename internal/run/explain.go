package run

import (
	"context"
	"fmt"
	"strings"

	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
)

// Explain returns the recipe of each query, or with code set their Go.
func Explain(ctx context.Context, in Input, code bool, status *terminal.Status) (string, error) {
	s, err := open(ctx, in, status)
	if err != nil {
		return "", err
	}
	defer s.tables.Close()
	var parts []string
	if code {
		output, err := s.generate("queries", nil)
		if err != nil {
			return "", err
		}
		for _, file := range output.Files {
			parts = append(parts, string(file.Text))
		}
		return strings.Join(parts, "\n"), nil
	}
	for _, query := range s.queries {
		parts = append(parts, recipe.Build(query).Explain())
	}
	if in.Data.Address != "" {
		if err := s.addRequests(ctx, parts, status); err != nil {
			return "", err
		}
	}
	return strings.Join(parts, "\n"), nil
}

// addRequests adds to each query's text what it would send to BanyanDB. That is
// settled at bind time, so each is called with a Source that only describes it.
func (s *session) addRequests(ctx context.Context, texts []string, status *terminal.Status) error {
	runner, err := s.prepare(ctx, status)
	if err != nil {
		return err
	}
	defer runner.stop()
	runner.job.Source.Explain = true
	for i, query := range s.queries {
		args, err := s.params.WithStandIns(query).Args(query, runner.job.Now)
		runner.left = append(runner.left, call{Func: i, Args: args, refusal: err})
	}
	for i, query := range s.queries {
		end, err := runner.next(ctx, func(*wire.Rows) error { return nil })
		if err != nil {
			return fmt.Errorf("%s: %w", query.Name, err)
		}
		texts[i] += end.Explanation
	}
	return nil
}
