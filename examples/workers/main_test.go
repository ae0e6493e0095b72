package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asCommand makes the test binary the command, which starts itself as each worker.
const asCommand = "WORKERS_EXAMPLE"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	} else {
		m.Run()
	}
}

func TestThreeWorkersAnswerAsTheQuickstartDoes(t *testing.T) {
	t.Setenv(asCommand, "1")
	output, err := exec.CommandContext(t.Context(), os.Args[0]).CombinedOutput()
	require.NoError(t, err, "%s", output)
	heading, rows, _ := strings.Cut(string(output), "\n")
	assert.Regexp(t, `^259 rows matched on the workers at \[(127\.0\.0\.1:\d+ ?){3}\]$`, heading)
	assert.Equal(t, "api-orders  30\napi-search  23\napi-users   14\nAPI-Legacy  6\n", rows)
}
