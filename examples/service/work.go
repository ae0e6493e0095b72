package main

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// handleWork adds what stands for a service's real job: answers as slow or as bad as asked.
func handleWork(mux *http.ServeMux) {
	mux.HandleFunc("GET /delay/{n}", withNumber(0, 5000, func(w http.ResponseWriter, millis int) {
		time.Sleep(time.Duration(millis) * time.Millisecond)
		fmt.Fprintln(w, "done")
	}))
	mux.HandleFunc("GET /status/{n}", withNumber(200, 599, func(w http.ResponseWriter, status int) {
		w.WriteHeader(status)
		fmt.Fprintln(w, http.StatusText(status))
	}))
}

func withNumber(least, most int, handle func(http.ResponseWriter, int)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n, err := strconv.Atoi(r.PathValue("n"))
		if err != nil || n < least || n > most {
			http.Error(w, fmt.Sprintf("give a number from %d to %d", least, most), http.StatusBadRequest)
			return
		}
		handle(w, n)
	}
}
