package main

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/examples/service/queries"
	"github.com/qlc/qlc/runtime/table"
)

type service struct {
	t    *testing.T
	url  string
	stop func()
}

func start(t *testing.T, dir string) service {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- run(ctx, listener, dir, 24*time.Hour) }()
	s := service{t, "http://" + listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		assert.NoError(t, <-done)
	})}
	t.Cleanup(s.stop)
	return s
}

func (s service) get(path string, wantStatus int) []byte {
	response, err := http.Get(s.url + path)
	require.NoError(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	require.Equal(s.t, wantStatus, response.StatusCode, "%s: %s", path, body)
	return body
}

func rowsOf[Row any](s service, path string) (rows []Row) {
	require.NoError(s.t, json.Unmarshal(s.get(path, http.StatusOK), &rows))
	return rows
}

func TestRequestsOutliveARestart(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir)
	s.get("/status/200", 200)
	s.get("/status/503?token=secret", 503)
	s.get("/status/1", 400)
	s.get("/delay/20", 200)
	s.get("/Caf%C3%A9/100%25%FF", 404)
	s.stop()

	s = start(t, dir)
	top := rowsOf[queries.TopEndpointsRow](s, "/stats/endpoints")
	require.Len(t, top, 3)
	assert.GreaterOrEqual(t, top[1].MeanMillis, 20.0)
	for i := range top {
		top[i].MeanMillis = 0
	}
	assert.Equal(t, []queries.TopEndpointsRow{
		{Endpoint: "GET /status/{n}", Requests: 3, Errors: 1}, {Endpoint: "GET /delay/{n}", Requests: 1}, {Endpoint: "unmatched", Requests: 1},
	}, top)

	for search, want := range map[string][]string{
		"STATUS/": {"/status/1", "/status/503", "/status/200"},
		"CAFÉ":    {"/Café/100%\uFFFD"},
		"%":       {"/Café/100%\uFFFD"},
	} {
		var paths []string
		for _, row := range rowsOf[queries.SearchRow](s, "/stats/search?q="+url.QueryEscape(search)) {
			paths = append(paths, row.Path)
		}
		assert.Equal(t, want, paths, search)
	}
	assert.JSONEq(t, "[]", string(s.get("/stats/search?q=secret", 200)))
	s.get("/stats/search?q=%FF", 400)
	s.get("/stats/minutes?last=soon", 400)
}

func TestMinutesAndRetention(t *testing.T) {
	dir, minute := t.TempDir(), time.Now().UTC().Add(-10*time.Minute).Truncate(time.Minute)
	db, err := table.Open(dir)
	require.NoError(t, err)
	requests, err := queries.OpenRequests(db)
	require.NoError(t, err)
	require.NoError(t, requests.Append(
		queries.Requests{Time: minute.Add(-25 * time.Hour), Endpoint: "a", Status: 200},
		queries.Requests{Time: minute, Endpoint: "a", Status: 500, Millis: 100},
		queries.Requests{Time: minute.Add(59 * time.Second), Endpoint: "a", Status: 404, Millis: 200},
		queries.Requests{Time: minute.Add(time.Minute), Endpoint: "b", Status: 200, Millis: 7},
	))
	require.NoError(t, db.Close())

	s := start(t, dir)
	want := []queries.ByMinuteRow{
		{Minute: minute, Requests: 2, ErrorRate: 0.5, P99Millis: 199},
		{Minute: minute.Add(time.Minute), Requests: 1, P99Millis: 7},
	}
	assert.Equal(t, want, rowsOf[queries.ByMinuteRow](s, "/stats/minutes?last=48h"))
	assert.Equal(t, want[1:], rowsOf[queries.ByMinuteRow](s, "/stats/minutes?endpoint=b"))
}
