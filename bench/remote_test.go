package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWorkersAgreeWithTheirTable(t *testing.T) {
	out := report(t, "-sections", "workers")
	assert.Contains(t, out, "| CountByHost on 64 rows |")
	assert.Regexp(t, `\| 1,024 \| \d{3} \| [\d,]{5,} \|`, out)
}
