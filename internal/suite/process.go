package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/qlc/qlc/internal/suite/driver"
)

// patience is how long a request may take before the program counts as hung.
const patience = 2 * time.Minute

// process is the built program. It starts when needed, and so again after a crash.
type process struct {
	binary  string
	command *exec.Cmd
	input   io.WriteCloser
	replies *json.Decoder
	stderr  bytes.Buffer
}

func (p *process) running() bool { return p.command != nil }

func (p *process) start() error {
	command := exec.Command(p.binary)
	p.stderr.Reset()
	command.Stderr = &p.stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, command.Start()); err != nil {
		return err
	}
	p.command, p.input, p.replies = command, input, json.NewDecoder(output)
	return nil
}

func (p *process) stop() {
	if p.running() {
		p.input.Close()
		_ = p.command.Wait() // a crash is reported by the request that met it
		p.command = nil
	}
}

// ask returns the reply to a request. A crash is a reply with an error and no code.
func (p *process) ask(request driver.Request) (reply driver.Reply) {
	if !p.running() {
		if err := p.start(); err != nil {
			return driver.Reply{Error: err.Error()}
		}
	}
	child := p.command.Process
	defer time.AfterFunc(patience, func() { _ = child.Kill() }).Stop()
	err := json.NewEncoder(p.input).Encode(request)
	if err == nil {
		err = p.replies.Decode(&reply)
	}
	if err != nil {
		p.stop()
		return driver.Reply{Error: fmt.Sprintf("the program crashed or hung: %v\n%.2000s", err, &p.stderr)}
	}
	return reply
}
