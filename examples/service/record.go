package main

import (
	"cmp"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/qlc/qlc/examples/service/queries"
)

// maxPath bounds what a stranger's request adds to the table.
const maxPath = 200

// record appends a row for each request that mux serves. It leaves out the query
// string, which may hold secrets.
func record(requests *queries.RequestsTable, mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The status stays so if the handler panics.
		start, status := time.Now(), http.StatusInternalServerError
		defer func() {
			err := requests.Append(queries.Requests{
				Time:     start,
				Endpoint: cmp.Or(r.Pattern, "unmatched"),
				// A pattern matches only valid UTF-8.
				Path:   strings.ToValidUTF8(r.URL.Path[:min(len(r.URL.Path), maxPath)], "\uFFFD"),
				Status: int64(status),
				Millis: float64(time.Since(start)) / float64(time.Millisecond),
			})
			if err != nil {
				log.Print(err)
			}
		}()
		response := &statusWriter{ResponseWriter: w, status: http.StatusOK}
		mux.ServeHTTP(response, r)
		status = response.status
	})
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
