// Package activity holds the table, the query and the made-up rows of the
// quickstart and workers examples.
package activity

//go:generate go tool qlc compile

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

// SampleStart is the time of the first row of Sample.
var SampleStart = time.Date(2026, time.January, 15, 12, 0, 0, 0, time.UTC)

// Sample returns the same hour of rows on every call. activity.csv holds them too.
func Sample() []Activity {
	services := []struct {
		name           string
		members, limit uint64
	}{
		{"api-orders", 90, 200}, {"api-search", 30, 150}, {"API-Legacy", 6, 400}, {"api-users", 15, 120},
		{"api-health", 200, 50}, {"billing", 40, 300}, {"web-shop", 120, 250},
	}
	random := rand.NewPCG(1, 2)
	rows := make([]Activity, 360)
	for i := range rows {
		service := services[random.Uint64()%uint64(len(services))]
		rows[i] = Activity{Time: SampleStart.Add(time.Duration(i) * 10 * time.Second), Name: service.name, Value: int64(random.Uint64() % service.limit)}
		// One row in ten is anonymous: its Member stays NULL.
		if random.Uint64()%10 > 0 {
			rows[i].Member = ql.Some(fmt.Sprint("m", random.Uint64()%service.members))
		}
	}
	return rows
}
