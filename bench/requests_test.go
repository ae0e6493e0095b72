package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/bench/queries"
)

func TestRequestsRunAloneAtTheLargestSize(t *testing.T) {
	out := report(t, "-sections", "queries", "-data", "requests", "-rows", "1024,20k")
	list := suite(dataset{shape: requests})
	assert.Len(t, list, strings.Count(queries.RequestTemplates, "-- name: "))
	for _, q := range list {
		assert.Equal(t, 1, strings.Count(out, "| "+q.name+" |"), q.name)
	}
	assert.Contains(t, out, "| requests, 20,000 rows, 1 thread | "+count(len(list))+" |")
	assert.NotContains(t, out, "requests, 1,024 rows")
}
