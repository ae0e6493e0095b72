package suite

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/internal/oracle"
	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/suite/driver"
	"github.com/qlc/qlc/runtime/ql"
)

type runner struct {
	t       *testing.T
	config  Config
	process process
	// loaded is the case whose rows the process holds.
	loaded *querycase.Case
	tally  Tally
}

// trial is one execution of a query.
type trial struct {
	compiled
	query   querycase.Query
	binding oracle.Binding
	threads int
	// memory, if set, is a limit that the execution may reach.
	memory   int64
	canceled bool
}

func (r *runner) runCase(c compiled) {
	if !assert.NoError(r.t, r.load(c), c.Name) {
		return
	}
	for _, q := range c.Queries {
		if _, ok := c.checked[q.Name]; ok {
			r.runQuery(trial{compiled: c, query: q})
		}
	}
}

// runQuery stops at the query's first fault.
func (r *runner) runQuery(base trial) {
	r.tally.Queries++
	for i, binding := range base.query.Runs() {
		base.binding = binding
		want, err := base.Expect(base.query, binding)
		if !assert.NoError(r.t, err, "%s\n%s", base.Name, base.query.Text) {
			return
		}
		r.count(want)
		trials := []trial{base, base}
		trials[0].threads, trials[1].threads = 1, 2+r.tally.Bindings%3*2
		if i == 0 {
			// The last trial follows executions that failed, at their start or part of the way.
			canceled, starved := trials[1], trials[1]
			canceled.canceled, starved.memory = true, 1<<(8+r.tally.Queries%16)
			trials = slices.Insert(trials, 1, canceled, starved)
		}
		for _, t := range trials {
			if fault := r.try(t, want); fault != nil {
				r.report(t, fault)
				return
			}
		}
	}
}

func (r *runner) count(want *oracle.Outcome) {
	r.tally.Bindings++
	switch {
	case want.Unspecified != "":
		r.tally.Unspecified++
	case want.Fails:
		r.tally.Failing++
	case len(want.Rows) > 0:
		r.tally.WithRows++
	}
}

func (r *runner) load(c compiled) error {
	if r.loaded == c.Case && r.process.running() {
		return nil
	}
	schemas, err := c.Tables()
	if err != nil {
		return err
	}
	load := &driver.Load{Package: c.pkg}
	for _, s := range schemas {
		load.Tables = append(load.Tables, driver.Table{Schema: s, Segments: c.Rows[s.FullName()]})
	}
	r.loaded = nil
	if reply := r.process.ask(driver.Request{Load: load}); reply.Error != "" {
		return fmt.Errorf("loading: %s", reply.Error)
	}
	r.loaded = c.Case
	return nil
}

// try says how an execution departs from what the oracle allows.
func (r *runner) try(t trial, want *oracle.Outcome) error {
	if err := r.load(t.compiled); err != nil {
		return err
	}
	checked := t.checked[t.query.Name]
	if !slices.EqualFunc(checked.Outputs, want.Columns, func(o check.Output, name string) bool { return o.Name == name }) {
		return fmt.Errorf("the columns are not %q: %v", want.Columns, checked.Outputs)
	}
	call := &driver.Call{Func: checked.Name, Now: t.Now, Threads: t.threads, Canceled: t.canceled}
	call.Limits = ql.Limits{Memory: t.memory, Work: ql.Unlimited, Terms: ql.Unlimited}
	for _, p := range checked.Params {
		call.Params = append(call.Params, t.binding[oracle.ParamKey(p.Name, p.Position)])
	}
	reply := r.process.ask(driver.Request{Call: call})
	switch {
	case reply.Error != "" && reply.Code == "":
		return errors.New(reply.Error)
	case t.canceled && reply.Code == ql.Canceled, t.memory > 0 && reply.Code == ql.ResourceExhausted:
		return nil
	}
	err := want.Check(reply.Rows, reply.Code)
	if err == nil {
		return nil
	}
	got := reply.Error + "\n"
	for _, row := range reply.Rows[:min(len(reply.Rows), shownRows)] {
		got += row.String() + "\n"
	}
	return fmt.Errorf("%w; got %s", err, got)
}
