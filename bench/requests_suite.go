package main

import (
	"time"

	q "github.com/qlc/qlc/bench/queries"
)

// requestQueries returns the queries of queries/requests.ql.
func requestQueries(d dataset) []query {
	at := func(hour time.Duration) time.Time { return firstTime.Add(hour * time.Hour) }
	tenants := []int64{1001, 1004, 1017, 1042, 1108, 1250, 1777, 2301, 3456, 5120}
	return []query{
		one(q.Availability),
		manyWith(q.IncidentFailures, q.IncidentFailuresParams{Since: at(14), Until: at(15), Service: "payments"}),
		one(q.SlowWrites),
		manyWith(q.RequestByID, q.RequestByIDParams{ID: firstRequestID + 3*int64(d.rows*2/3)}),
		manyWith(q.UserHistory, q.UserHistoryParams{UserID: userOf(90_005)}),
		many(q.AnonymousAbroad),
		manyWith(q.KeyTenants, q.KeyTenantsParams{Tenants: tenants, Since: at(9), Until: at(17)}),

		many(q.Apdex), many(q.TenantBill), many(q.TimeBreakdown), many(q.UploadSizes), many(q.StatusClasses),
		manyWith(q.CostlyEndpoints, q.CostlyEndpointsParams{Since: at(12), Until: at(18)}),
		many(q.CacheByCountry),

		many(q.ServiceOverview),
		manyWith(q.LatencyBands, q.LatencyBandsParams{Service: "search"}),
		many(q.LatencyHeatmap),
		manyWith(q.PodLoad, q.PodLoadParams{Since: at(23)}),
		many(q.ReleaseHealth), many(q.ActiveUsers), one(q.BlastRadius), many(q.HeavyUsers), many(q.PopularPaths),
		manyWith(q.LivePods, q.LivePodsParams{Since: at(21)}),

		many(q.ErrorAlerts), many(q.PasswordGuessers),
		manyWith(q.SlowQueries, q.SlowQueriesParams{Since: at(6), Until: at(12)}),

		manyWith(q.Experiment, q.ExperimentParams{Service: "cart"}),
		many(q.CanaryErrors), many(q.Crawlers),
		manyWith(q.Platforms, q.PlatformsParams{Since: at(18)}),
		manyWith(q.PathSearch, q.PathSearchParams{Pattern: "%orders/items/10%"}),

		many(q.SlowestRequests),
		manyWith(q.TenantLog, q.TenantLogParams{Tenant: 1003}),
		many(q.LargeDownloads),
		streamed(q.IncidentExport),
	}
}
