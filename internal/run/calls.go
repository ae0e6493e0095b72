package run

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"os/exec"
	"strings"

	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// call is one query of a run.
type call struct {
	wire.Call
	// refusal is why the query cannot be called.
	refusal error
}

// calls makes calls one after another in a runner. The caller must stop it.
type calls struct {
	binary string
	job    wire.Job
	// left holds the calls that have not ended.
	left   []call
	runner *process
}

// process is a running runner.
type process struct {
	cmd     *exec.Cmd
	replies *gob.Decoder
	stderr  bytes.Buffer
}

// next passes the rows of the next call to deliver, and returns its end or why
// it failed. An error of deliver is returned as it is, and no call may follow it.
func (c *calls) next(ctx context.Context, deliver func(*wire.Rows) error) (*wire.End, error) {
	defer func() { c.left = c.left[1:] }()
	if refusal := c.left[0].refusal; refusal != nil {
		return nil, refusal
	}
	if c.runner == nil {
		if err := c.start(ctx); err != nil {
			return nil, err
		}
	}
	for {
		var reply wire.Reply
		if c.runner.replies.Decode(&reply) != nil {
			return nil, c.died(ctx)
		}
		switch end := reply.End; {
		case end == nil:
			if err := deliver(&reply.Rows); err != nil {
				return nil, err
			}
		case end.Failed:
			return nil, &ql.Error{Code: end.Code, Err: errors.New(end.Message)}
		default:
			return end, nil
		}
	}
}

// start starts a process for all the calls that are left, so that one that dies
// takes only its own query with it.
func (c *calls) start(ctx context.Context) error {
	job := c.job
	for _, call := range c.left {
		if call.refusal == nil {
			job.Calls = append(job.Calls, call.Call)
		}
	}
	p := &process{cmd: exec.CommandContext(ctx, c.binary)}
	p.cmd.Stderr = &p.stderr
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return UnlessInterrupted(ctx, ql.Errorf(ql.Unavailable, "cannot start the query's binary: %w; QLC_CACHE names another folder for it", err))
	}
	p.replies, c.runner = gob.NewDecoder(stdout), p
	if gob.NewEncoder(stdin).Encode(job) != nil {
		return c.died(ctx)
	}
	return nil
}

func (c *calls) stop() {
	if c.runner != nil {
		_ = c.runner.cmd.Process.Kill()
		_ = c.runner.cmd.Wait()
		c.runner = nil
	}
}

func (c *calls) died(ctx context.Context) error {
	p := c.runner
	c.stop()
	said := strings.TrimSpace(p.stderr.String())
	if said == "" {
		said = "if the machine ran out of memory, lower --max-memory"
	}
	return UnlessInterrupted(ctx, ql.Errorf(ql.Unavailable, "the query's process ended early (%s): %s", p.cmd.ProcessState, said))
}
