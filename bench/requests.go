package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// The rows of the requests table, which queries/requests.ql describes.

var (
	services = strings.Fields(`catalog search cart auth checkout payments profile media orders reviews shipping inventory
		pricing coupons feed mail chat billing reports tax fraud support partners admin`)
	actions = strings.Fields(`items/{id} list items/{id}/details query health items/{id}/history suggest batch users/{id} settings
		events status files/{id} summary validate export groups/{id}/members sync import audit`)
	countries = strings.Fields("US DE GB IN BR FR JP CA ES IT NL AU MX PL SE KR TR ID CH AR BE AT NO DK IE PT FI NZ ZA SG")
	failures  = []string{
		"upstream timed out", "connection reset by peer", "connection pool exhausted",
		"deadlock detected", "circuit breaker open", "out of memory",
	}
	routes = routeNames()
	agents = agentNames()

	// In these, a value is listed as often as it is likely.
	methods  = slices.Concat(slices.Repeat([]string{"GET"}, 15), strings.Fields("POST POST POST POST PUT PUT DELETE PATCH"))
	oddCodes = []int64{304, 304, 304, 304, 304, 304, 201, 201, 204, 204, 302, 302, 404, 404, 404, 400, 401, 401, 403, 429, 500, 502, 503}
	flagSets = [][]string{
		{}, {}, {}, {}, {}, {"http3"}, {"http3"}, {"http3"}, {"dark-mode"}, {"dark-mode", "http3"},
		{"new-cart"}, {"new-cart", "http3"}, {"dark-mode", "new-cart"}, {"canary"}, {"beta", "one-click", "new-cart"},
		{"beta", "canary", "dark-mode", "http3"},
	}
)

const (
	firstRequestID = 7_000_000_000
	// payments is the place in services of the one that has the incident.
	payments = 5
	// robots is how many clients are robots, and robotAgents how many of agents are theirs.
	robots, robotAgents = 200, 8
)

// routeNames lists the routes so that route r belongs to service r % len(services).
func routeNames() (list []string) {
	for _, action := range actions {
		for _, service := range services {
			list = append(list, "/api/v2/"+service+"/"+action)
		}
	}
	return list
}

// agentNames lists the robots and then the browsers, newest first.
func agentNames() []string {
	list := []string{
		"Mozilla/5.0 (compatible; Googlebot/2.1)", "Mozilla/5.0 (compatible; bingbot/2.0)", "Mozilla/5.0 (compatible; Baiduspider/2.0)",
		"Mozilla/5.0 (compatible; YandexBot/3.0)", "DuckDuckBot/1.1", "curl/8.9.1", "python-requests/2.32.3", "kube-probe/1.31",
	}
	for version := 140; version > 100; version-- {
		for _, format := range []string{
			"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Safari/537.36",
			"Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/%d.0 Mobile/15E148",
			"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Mobile Safari/537.36",
			"Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15) Gecko/20100101 Firefox/%d.0",
			"Mozilla/5.0 (iPad; CPU OS 17_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/%d.0 Mobile/15E148",
			"ShopApp/%d.2 okhttp/4.12.0",
		} {
			list = append(list, fmt.Sprintf(format, version))
		}
	}
	return list
}

// requestMillis returns a row's time of day. A tenth of the rows come before 06:00,
// and three quarters between then and 19:00.
func requestMillis(row, rows int) int64 {
	even := rowTime(row, rows).Sub(firstTime).Milliseconds()
	return max(min(even*5/2, 15_360_000+even*13/18), even*25/18-33_600_000)
}

// longTail returns least or more, and over k times that in about one row of k, up to 4,096 times.
func (d dice) longTail(stream uint32, least int64) int64 {
	return least << 20 / (256 + d.even(stream, 1<<20-256))
}

// userOf returns the id of the user at a client.
func userOf(client int64) int64 { return 100_000_000_000 + int64(mix(uint32(client)))*97 }

func request(i int, set dataset) queries.Requests {
	d, ms := diceOf(i, set.shape), requestMillis(i, set.rows)
	route := d.pick(1, len(routes))
	service := route % int64(len(services))
	release := (ms + service*600_000) / 14_400_000
	incident := service == payments && ms >= 50_400_000 && ms < 51_600_000

	client, robot := robots+ms/500+d.pick(2, 30_000), d.even(3, 25) == 0
	if robot {
		client = d.pick(2, robots)
	}
	// What belongs to a client is drawn from its number, and so is the same in all its rows.
	own := diceOf(int(client), set.shape)
	address := own.even(1, 1<<24)
	r := queries.Requests{
		Time:       firstTime.Add(time.Duration(ms) * time.Millisecond),
		ID:         firstRequestID + 3*int64(i) + d.even(4, 3),
		Service:    services[service],
		Route:      routes[route],
		Path:       strings.Replace(routes[route], "{id}", strconv.FormatInt(10_000+d.pick(5, 1000)*37, 10), 1),
		Method:     methods[d.even(6, len(methods))],
		Version:    fmt.Sprintf("2.%d.0", service%5+release),
		Pod:        fmt.Sprintf("%s-%d-%d", services[service], 58_000+release*731+service, d.even(7, 8)),
		Client:     fmt.Sprintf("10.%d.%d.%d", address>>16, address>>8&255, address&255),
		UserID:     ql.Null[int64]{V: userOf(client), Valid: !robot && client%10 >= 3},
		Tenant:     1000 + own.pick(2, 5000),
		Country:    ql.Null[string]{V: countries[own.pick(3, len(countries))], Valid: own.even(4, 32) > 0},
		Agent:      agents[robotAgents+own.pick(5, len(agents)-robotAgents)],
		Status:     200,
		Flags:      flagSets[own.even(6, len(flagSets))],
		Retries:    max(d.even(8, 100)-96, 0),
		DurationUs: d.longTail(9, 2000+route%13*500) + d.even(10, 3000),
		CpuMs:      float64(d.longTail(11, 200_000)) / 1e6,
	}
	if robot {
		r.Agent = agents[client%robotAgents]
	}
	switch {
	case incident && d.even(12, 10) < 3:
		r.Status = 503
	case d.even(13, 100) < 12:
		r.Status = oddCodes[d.even(14, len(oddCodes))]
	}
	r.Failure = ql.Null[string]{V: failures[d.pick(15, len(failures))], Valid: r.Status >= 500}
	r.Cached = r.Method == "GET" && d.even(16, 3) == 0
	r.BodySize = ql.Null[string]{V: "-", Valid: r.Method != "GET"}
	if d.even(17, 20) > 0 {
		r.BodySize.V = strconv.FormatInt(d.longTail(18, 120), 10)
	}
	if r.Status != 204 && r.Status != 304 {
		r.Bytes = d.longTail(19, 300+route%7*200)
	}
	switch {
	case r.Cached:
		r.DurationUs /= 8
	case incident:
		r.DurationUs *= 6
	}
	r.DbMs = ql.Null[float64]{V: float64(r.DurationUs*d.even(20, 800)) / 1e6, Valid: !r.Cached}
	return r
}

func fillRequests(db *table.DB, d dataset) error {
	t, err := queries.OpenRequests(db)
	if err != nil {
		return err
	}
	return appendRows(t, d.rows, func(i int) queries.Requests { return request(i, d) })
}

// sqlList spells a list for DuckDB.
func sqlList[T any](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func sqlStrings(items []string) string { return sqlList(items, sqlString) }

func requestsSQL(d dataset) string {
	longTail := func(stream int, least string) string {
		return fmt.Sprintf("((%s)::BIGINT * 1048576 // (256 + evenly(seed, %d, 1048320)))::INTEGER", least, stream)
	}
	drawn := func(how, seed string, stream int, list []string) string {
		return fmt.Sprintf("%s[1 + %s(%s, %d, %d)]", sqlStrings(list), how, seed, stream, len(list))
	}
	return strings.NewReplacer(
		"$rows", fmt.Sprint(d.rows), "$firstTime", fmt.Sprint(firstTime.UnixMilli()), "$firstID", fmt.Sprint(int64(firstRequestID)),
		"$payments", fmt.Sprint(payments), "$robots", fmt.Sprint(robots), "$robotAgents", fmt.Sprint(robotAgents),
		"$browserCount", fmt.Sprint(len(agents)-robotAgents), "$agents", sqlStrings(agents),
		"$routeCount", fmt.Sprint(len(routes)), "$routes", sqlStrings(routes),
		"$serviceCount", fmt.Sprint(len(services)), "$services", sqlStrings(services),
		"$codeCount", fmt.Sprint(len(oddCodes)), "$codes", sqlList(oddCodes, func(code int64) string { return fmt.Sprint(code) }),
		"$flagCount", fmt.Sprint(len(flagSets)), "$flags", sqlList(flagSets, sqlStrings),
		"$method", drawn("evenly", "seed", 6, methods),
		"$country", drawn("pick", "own", 3, countries),
		"$failure", drawn("pick", "seed", 15, failures),
		"$duration", longTail(9, "2000 + r % 13 * 500"), "$cpu", longTail(11, "200000"),
		"$bodySize", longTail(18, "120"), "$bytes", longTail(19, "300 + r % 7 * 200"),
	).Replace(`WITH
		spread AS (SELECT i, mix(i::UBIGINT) AS seed, i * 86400000 // $rows AS even FROM range($rows) t(i)),
		timed AS (SELECT *, greatest(least(even * 5 // 2, 15360000 + even * 13 // 18), even * 25 // 18 - 33600000) AS ms,
			pick(seed, 1, $routeCount) AS r, evenly(seed, 3, 25) = 0 AS robot, $method AS method FROM spread),
		placed AS (SELECT *, r % $serviceCount AS s, if(robot, pick(seed, 2, $robots), $robots + ms // 500 + pick(seed, 2, 30000)) AS c,
			method = 'GET' AND evenly(seed, 16, 3) = 0 AS cached FROM timed),
		owned AS (SELECT *, mix(c::UBIGINT) AS own, (ms + s * 600000) // 14400000 AS rel, $services[1 + s] AS service, $routes[1 + r] AS route,
			s = $payments AND ms >= 50400000 AND ms < 51600000 AS incident, $duration + evenly(seed, 10, 3000) AS usual FROM placed),
		served AS (SELECT *, evenly(own, 1, 16777216) AS address,
			CASE WHEN incident AND evenly(seed, 12, 10) < 3 THEN 503
				WHEN evenly(seed, 13, 100) < 12 THEN $codes[1 + evenly(seed, 14, $codeCount)] ELSE 200 END AS status,
			CASE WHEN cached THEN usual // 8 WHEN incident THEN usual * 6 ELSE usual END AS duration_us FROM owned)
		SELECT epoch_ms($firstTime + ms) AS time,
			$firstID + 3 * i + evenly(seed, 4, 3) AS id,
			service, route, method, status, cached, duration_us,
			replace(route, '{id}', (10000 + pick(seed, 5, 1000) * 37)::VARCHAR) AS path,
			concat('2.', s % 5 + rel, '.0') AS version,
			concat(service, '-', 58000 + rel * 731 + s, '-', evenly(seed, 7, 8)) AS pod,
			concat('10.', address >> 16, '.', (address >> 8) & 255, '.', address & 255) AS client,
			if(NOT robot AND c % 10 >= 3, 100000000000 + own::BIGINT * 97, NULL) AS user_id,
			1000 + pick(own, 2, 5000) AS tenant,
			if(evenly(own, 4, 32) > 0, $country, NULL) AS country,
			$agents[1 + if(robot, c % $robotAgents, $robotAgents + pick(own, 5, $browserCount))] AS agent,
			if(status >= 500, $failure, NULL) AS failure,
			$flags[1 + evenly(own, 6, $flagCount)] AS flags,
			CASE WHEN method = 'GET' THEN NULL WHEN evenly(seed, 17, 20) > 0 THEN $bodySize::VARCHAR ELSE '-' END AS body_size,
			greatest(evenly(seed, 8, 100) - 96, 0) AS retries,
			if(status IN (204, 304), 0, $bytes) AS bytes,
			$cpu / 1e6 AS cpu_ms,
			if(cached, NULL, duration_us::BIGINT * evenly(seed, 20, 800) / 1e6) AS db_ms
		FROM served`)
}
