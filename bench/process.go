package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

const modulePath = "github.com/qlc/qlc"

func command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	return cmd
}

// output runs cmd. If it fails, the error holds what it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return bytes.TrimSpace(text), nil
}

// buildCommand builds this checkout's qlc, and returns its path.
func buildCommand(ctx context.Context, c *config) (string, error) {
	_, err := output(command(ctx, "", "go", "build", "-o", c.scratch, modulePath+"/cmd/qlc"))
	return filepath.Join(c.scratch, "qlc"), err
}

var residentPeak = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// watch runs cmd, and returns its time and its peak memory in bytes, which is 0 without
// Linux's /proc. The figure from getrusage would not do: it starts at the parent's peak.
func watch(cmd *exec.Cmd) (took time.Duration, peak int64, err error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, 0, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case err := <-done:
			if err != nil {
				return 0, 0, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
			}
			return time.Since(start), peak, nil
		case <-tick:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if match := residentPeak.FindSubmatch(status); match != nil {
				kilobytes, _ := strconv.ParseInt(string(match[1]), 10, 64)
				peak = max(peak, kilobytes<<10)
			}
		}
	}
}
