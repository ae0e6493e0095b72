package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"time"

	"github.com/qlc/qlc/examples/service/queries"
	"github.com/qlc/qlc/runtime/ql"
)

// handleStats adds the reports. Each covers the last hour, or ?last=24h.
func handleStats(mux *http.ServeMux, db ql.Source) {
	mux.Handle("GET /stats/endpoints", report(func(r *http.Request, since time.Time) ([]queries.TopEndpointsRow, error) {
		return queries.TopEndpoints(r.Context(), db, queries.TopEndpointsParams{Since: since})
	}))
	mux.Handle("GET /stats/minutes", report(func(r *http.Request, since time.Time) ([]queries.ByMinuteRow, error) {
		params := queries.ByMinuteParams{Since: since}
		if endpoint := r.FormValue("endpoint"); endpoint != "" {
			params.Endpoint = ql.Some(endpoint)
		}
		return queries.ByMinute(r.Context(), db, params)
	}))
	mux.Handle("GET /stats/search", report(func(r *http.Request, since time.Time) ([]queries.SearchRow, error) {
		return queries.Search(r.Context(), db, queries.SearchParams{Since: since, Pattern: "%" + ql.EscapeLike(r.FormValue("q")) + "%"})
	}))
}

// report serves a query's rows as JSON.
func report[Row any](query func(r *http.Request, since time.Time) ([]Row, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		last, err := time.ParseDuration(cmp.Or(r.FormValue("last"), "1h"))
		if err != nil || last <= 0 {
			http.Error(w, "last must be a duration such as 15m or 24h", http.StatusBadRequest)
			return
		}
		switch rows, err := query(r, time.Now().Add(-last)); {
		case err == nil:
			w.Header().Set("Content-Type", "application/json")
			// This fails only if the client has gone.
			_ = json.NewEncoder(w).Encode(rows)
		case errors.Is(err, ql.InvalidArgument), errors.Is(err, ql.ResourceExhausted), errors.Is(err, ql.Canceled):
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			log.Print(err)
			http.Error(w, "the query failed", http.StatusInternalServerError)
		}
	}
}
