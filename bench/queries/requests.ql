-- A day of HTTP requests, and what dashboards, alerts and people on call ask of it.
-- These queries are a check on the others: they are not changed to suit their timings.

CREATE STREAM requests IN bench (
  TAG id INT NOT NULL,                -- rises with time, with gaps
  TAG service STRING NOT NULL INDEXED, -- 24, of which the busiest has about a quarter of the rows
  TAG route STRING NOT NULL INDEXED,  -- 20 for each service
  TAG path STRING NOT NULL INDEXED,   -- the route, with one of 1,000 items in place of {id}
  TAG method STRING NOT NULL,         -- 5, mostly GET
  TAG version STRING NOT NULL,        -- each service is deployed every four hours
  TAG pod STRING NOT NULL,            -- 8 for each service and version
  TAG client STRING NOT NULL,         -- about 200,000 addresses that come and go, and 200 robots that stay
  TAG user_id INT,                    -- sparse, and NULL for robots and three in ten other clients
  TAG tenant INT NOT NULL,            -- 5,000, a few of them large
  TAG country STRING,                 -- 30, and NULL for one client in 32
  TAG agent STRING NOT NULL INDEXED,  -- 248 long strings
  TAG status INT NOT NULL,            -- mostly 200, but payments fails often from 14:00 to 14:20
  TAG failure STRING,                 -- 6 messages, and NULL below status 500
  TAG cached BOOL NOT NULL,           -- a third of the GETs
  TAG flags STRING_ARRAY NOT NULL,    -- 0 to 4 feature flags
  TAG body_size STRING,               -- a header: digits or "-", and NULL for GET
  TAG retries INT NOT NULL,           -- 0 to 3, nearly always 0
  TAG bytes INT NOT NULL,             -- long-tailed, and 0 for status 204 and 304
  TAG duration_us INT NOT NULL,       -- long-tailed, from under a millisecond to minutes
  TAG cpu_ms FLOAT NOT NULL,          -- long-tailed
  TAG db_ms FLOAT                     -- a part of the duration, and NULL if cached
);

-- Filters

-- name: Availability :one
-- Share of requests that were good and quick, health checks aside
SELECT COUNT(*) AS n, 100.0 * COUNT(*) FILTER (WHERE status < 500 AND duration_us <= 300000) / NULLIF(COUNT(*), 0) AS percent
FROM requests
WHERE route NOT LIKE '%/health';

-- name: IncidentFailures :many
-- Failures of one service in an hour, by status and message
SELECT status, failure, COUNT(*) AS n, MIN(time) AS first_seen, MAX(time) AS last_seen
FROM requests
WHERE time >= @since AND time < @until AND service = @service AND status >= 500
GROUP BY status, failure
ORDER BY n DESC, status, failure;

-- name: SlowWrites :one
-- Writes that were slow in the database or retried
SELECT COUNT(*) AS n, AVG(db_ms) AS mean_db, MAX(duration_us) AS worst
FROM requests
WHERE method IN ('POST', 'PUT', 'DELETE') AND (db_ms > 250 OR retries > 0) AND status != 429;

-- name: RequestByID :many
-- One request, by its id
SELECT time, service, path, status, duration_us, user_id FROM requests WHERE id BETWEEN @id AND @id + 2;

-- name: UserHistory :many
-- All that one user did, in order
SELECT time, id, method, path, status, cached FROM requests WHERE user_id = @user_id ORDER BY time, id;

-- name: AnonymousAbroad :many
-- Anonymous traffic from outside the home markets, by service
SELECT service, COUNT(*) AS n, SUM(bytes) AS sent
FROM requests
WHERE user_id IS NULL AND NOT cached AND (country IS NULL OR country NOT IN ('US', 'CA', 'GB'))
GROUP BY service;

-- name: KeyTenants :many
-- Errors and latency of a list of tenants in working hours
SELECT tenant, COUNT(*) AS n, COUNT(failure) AS failed, AVG(duration_us) / 1000 AS mean_ms
FROM requests
WHERE tenant IN (@tenants) AND time >= @since AND time < @until
GROUP BY tenant
ORDER BY tenant;

-- Expressions

-- name: Apdex :many
-- Apdex score by service
-- DuckDB: SELECT service, AVG(CASE WHEN status >= 500 THEN 0e0 WHEN duration_us <= 50000 THEN 1e0 WHEN duration_us <= 200000 THEN 0.5e0 ELSE 0e0 END) AS score FROM requests GROUP BY service ORDER BY score, service
SELECT service,
  AVG(CASE WHEN status >= 500 THEN 0.0 WHEN duration_us <= 50000 THEN 1.0 WHEN duration_us <= 200000 THEN 0.5 ELSE 0.0 END) AS score
FROM requests
GROUP BY service
ORDER BY score, service;

-- name: TenantBill :many
-- The 50 largest bills, from processor time and started kilobytes
-- DuckDB: SELECT tenant, SUM(cpu_ms * 0.00002 + (bytes + 1023) // 1024 * 0.00009e0) AS cost, COUNT(*) AS n FROM requests WHERE status < 500 GROUP BY tenant ORDER BY cost DESC, tenant LIMIT 50
SELECT tenant, SUM(cpu_ms * 0.00002 + (bytes + 1023) / 1024 * 0.00009) AS cost, COUNT(*) AS n
FROM requests
WHERE status < 500
GROUP BY tenant
ORDER BY cost DESC, tenant
LIMIT 50;

-- name: TimeBreakdown :many
-- Where each service's time goes: database, processor or waiting
SELECT service, AVG(COALESCE(db_ms, 0)) AS db, AVG(cpu_ms) AS cpu,
  AVG(GREATEST(duration_us / 1000.0 - COALESCE(db_ms, 0) - cpu_ms, 0)) AS waiting
FROM requests
GROUP BY service;

-- name: UploadSizes :many
-- Uploads by method, from a header's text
SELECT method, COUNT(TRY_CAST(body_size AS INT)) AS sized, SUM(TRY_CAST(body_size AS INT)) AS received,
  COUNT(*) FILTER (WHERE TRY_CAST(body_size AS INT) > 16384) AS large
FROM requests
WHERE body_size IS NOT NULL
GROUP BY method;

-- name: StatusClasses :many
-- Requests by hour and class of status, labelled 2xx to 5xx
-- DuckDB: SELECT date_trunc('hour', time) AS hour, CAST(status // 100 AS VARCHAR) || 'xx' AS class, COUNT(*) FROM requests GROUP BY hour, class ORDER BY hour, class
SELECT TIME_BUCKET('1h') AS hour, CAST(status / 100 AS STRING) || 'xx' AS class, COUNT(*) AS n
FROM requests
GROUP BY hour, class
ORDER BY hour, class;

-- name: CostlyEndpoints :many
-- The 20 endpoints that took most time in the afternoon, labelled by method and route
SELECT method || ' ' || route AS endpoint, SUM(duration_us) / 1000000.0 AS seconds, COUNT(*) AS n
FROM requests
WHERE time >= @since AND time < @until
GROUP BY endpoint
ORDER BY seconds DESC, endpoint
LIMIT 20;

-- name: CacheByCountry :many
-- Cache hit rate and bytes saved, by country
SELECT LOWER(COALESCE(country, 'unknown')) AS place, AVG(CAST(cached AS INT)) AS hit_rate,
  SUM(CASE WHEN cached THEN bytes ELSE 0 END) AS saved
FROM requests
WHERE method = 'GET' AND status = 200
GROUP BY place
ORDER BY saved DESC, place;

-- Groups

-- name: ServiceOverview :many
-- Rate, errors and duration of every service
SELECT service, COUNT(*) AS n, COUNT(*) FILTER (WHERE status >= 500) AS failed, SUM(retries) AS retried,
  AVG(duration_us) AS mean, MAX(duration_us) AS worst, SUM(bytes) AS sent
FROM requests
GROUP BY service
ORDER BY n DESC, service;

-- name: LatencyBands :many
-- Three percentiles of one service, every five minutes
-- DuckDB: SELECT bucket, p[1], p[2], p[3] FROM (SELECT time_bucket(INTERVAL 5 MINUTE, time) AS bucket, quantile_cont(duration_us, [0.5, 0.95, 0.99]) AS p FROM requests WHERE service = @service GROUP BY bucket) ORDER BY bucket
SELECT TIME_BUCKET('5m') AS bucket,
  PERCENTILE(duration_us, 0.5) AS p50, PERCENTILE(duration_us, 0.95) AS p95, PERCENTILE(duration_us, 0.99) AS p99
FROM requests
WHERE service = @service
GROUP BY bucket
ORDER BY bucket;

-- name: LatencyHeatmap :many
-- Requests by quarter of an hour and 25 ms of duration, up to a second
-- DuckDB: SELECT time_bucket(INTERVAL 15 MINUTE, time) AS bucket, LEAST(duration_us // 25000, 40) * 25 AS ms, COUNT(*) FROM requests GROUP BY bucket, ms
SELECT TIME_BUCKET('15m') AS bucket, LEAST(duration_us / 25000, 40) * 25 AS ms, COUNT(*) AS n
FROM requests
GROUP BY bucket, ms;

-- name: PodLoad :many
-- Processor time of each pod, by minute of the last hour
-- DuckDB: SELECT date_trunc('minute', time) AS minute, pod, SUM(cpu_ms) / 600, COUNT(*) FROM requests WHERE time >= @since GROUP BY minute, pod
SELECT TIME_BUCKET('1m') AS minute, pod, SUM(cpu_ms) / 600 AS percent, COUNT(*) AS n
FROM requests
WHERE time >= @since
GROUP BY minute, pod;

-- name: ReleaseHealth :many
-- Error rate, pods and lifetime of each release
SELECT service, version, AVG(CASE WHEN status >= 500 THEN 100 ELSE 0 END) AS error_percent,
  COUNT(DISTINCT pod) AS pods, MIN(time) AS deployed
FROM requests
GROUP BY service, version
ORDER BY service, deployed;

-- name: ActiveUsers :many
-- Users and tenants that were active in each hour
-- DuckDB: SELECT date_trunc('hour', time) AS hour, COUNT(DISTINCT user_id), COUNT(DISTINCT tenant) FROM requests GROUP BY hour ORDER BY hour
SELECT TIME_BUCKET('1h') AS hour, COUNT(DISTINCT user_id) AS users, COUNT(DISTINCT tenant) AS tenants
FROM requests
GROUP BY hour
ORDER BY hour;

-- name: BlastRadius :one
-- How many clients, users and routes met a failure or a long wait
SELECT COUNT(DISTINCT client) AS clients, COUNT(DISTINCT user_id) AS users, COUNT(DISTINCT route) AS routes
FROM requests
WHERE status >= 500 OR duration_us > 1000000;

-- name: HeavyUsers :many
-- The 100 users who downloaded most
SELECT user_id, SUM(bytes) AS sent, COUNT(*) AS n, MAX(time) AS last_seen
FROM requests
WHERE user_id IS NOT NULL
GROUP BY user_id
ORDER BY sent DESC, user_id
LIMIT 100;

-- name: PopularPaths :many
-- The 25 paths that were read most
SELECT path, COUNT(*) AS n, AVG(bytes) AS mean_size
FROM requests
WHERE method = 'GET' AND status IN (200, 304)
GROUP BY path
ORDER BY n DESC, path
LIMIT 25;

-- name: LivePods :many
-- The choices of a menu: pods seen in the last three hours
SELECT DISTINCT service, version, pod FROM requests WHERE time >= @since ORDER BY service, version, pod;

-- HAVING

-- name: ErrorAlerts :many
-- Minutes in which over 5% of a service's requests failed
-- DuckDB: SELECT date_trunc('minute', time) AS minute, service, COUNT(*), COUNT(failure) FROM requests GROUP BY minute, service HAVING COUNT(*) >= 100 AND COUNT(failure) * 20 > COUNT(*) ORDER BY minute, service
SELECT TIME_BUCKET('1m') AS minute, service, COUNT(*) AS n, COUNT(failure) AS failed
FROM requests
GROUP BY minute, service
HAVING COUNT(*) >= 100 AND COUNT(failure) * 20 > COUNT(*)
ORDER BY minute, service;

-- name: PasswordGuessers :many
-- Clients that were refused often, and on several routes
SELECT client, COUNT(*) AS refused, COUNT(DISTINCT route) AS routes
FROM requests
WHERE status IN (401, 403, 429)
GROUP BY client
HAVING COUNT(*) >= 10 AND COUNT(DISTINCT route) >= 3
ORDER BY refused DESC, client;

-- name: SlowQueries :many
-- Routes whose 95th percentile in the database is over 50 ms, in the morning
-- DuckDB: SELECT route, method, quantile_cont(db_ms, 0.95) AS p95, COUNT(db_ms) FROM requests WHERE time >= @since AND time < @until GROUP BY route, method HAVING COUNT(db_ms) >= 50 AND quantile_cont(db_ms, 0.95) > 50
SELECT route, method, PERCENTILE(db_ms, 0.95) AS p95, COUNT(db_ms) AS n
FROM requests
WHERE time >= @since AND time < @until
GROUP BY route, method
HAVING COUNT(db_ms) >= 50 AND PERCENTILE(db_ms, 0.95) > 50;

-- Arrays and patterns

-- name: Experiment :many
-- One service with and without a feature flag
-- DuckDB: SELECT list_contains(flags, 'new-cart') AS treated, COUNT(*), AVG(duration_us), COUNT(failure) FROM requests WHERE service = @service GROUP BY treated
SELECT flags CONTAINS 'new-cart' AS treated, COUNT(*) AS n, AVG(duration_us) AS mean, COUNT(failure) AS failed
FROM requests
WHERE service = @service
GROUP BY treated;

-- name: CanaryErrors :many
-- Errors by version among requests with two flags
-- DuckDB: SELECT version, COUNT(*), COUNT(*) FILTER (WHERE status >= 400) FROM requests WHERE list_contains(flags, 'canary') AND list_contains(flags, 'http3') GROUP BY version
SELECT version, COUNT(*) AS n, COUNT(*) FILTER (WHERE status >= 400) AS errors
FROM requests
WHERE flags CONTAINS ('canary', 'http3')
GROUP BY version;

-- name: Crawlers :many
-- What robots fetch, by the start of their name
SELECT SUBSTRING(agent, 1, 32) AS robot, COUNT(*) AS n, COUNT(DISTINCT path) AS paths, SUM(bytes) AS sent
FROM requests
WHERE agent ILIKE '%bot%' OR agent ILIKE '%spider%'
GROUP BY robot
ORDER BY n DESC, robot;

-- name: Platforms :many
-- Requests and latency by platform, read from the user agent
SELECT CASE WHEN agent LIKE '%iPhone%' OR agent LIKE '%iPad%' THEN 'iOS' WHEN agent LIKE '%Android%' THEN 'Android'
    WHEN agent LIKE 'Mozilla/%' THEN 'Desktop' ELSE 'Other' END AS platform,
  COUNT(*) AS n, AVG(duration_us) AS mean
FROM requests
WHERE time >= @since
GROUP BY platform;

-- name: PathSearch :many
-- A search box: the latest 100 errors whose path holds some text
SELECT time, id, path, status, client
FROM requests
WHERE path LIKE @pattern AND status >= 400
ORDER BY time DESC, id DESC
LIMIT 100;

-- Rows

-- name: SlowestRequests :many
-- The 50 requests that spent longest outside the database
SELECT id, time, pod, path, duration_us / 1000.0 - COALESCE(db_ms, 0) AS own_ms
FROM requests
WHERE NOT cached AND status < 500
ORDER BY own_ms DESC, id
LIMIT 50;

-- name: TenantLog :many
-- Page 21 of a tenant's log, newest first
SELECT time, id, method, path, status, duration_us, country
FROM requests
WHERE tenant = @tenant
ORDER BY time DESC, id DESC
LIMIT 50 OFFSET 1000;

-- name: LargeDownloads :many
-- Every response over a megabyte, by country and then speed
SELECT country, client, path, bytes, bytes * 8.0 / duration_us AS mbit
FROM requests
WHERE bytes > 1000000
ORDER BY country, mbit DESC, id;

-- name: IncidentExport :iter
-- An export of one service's requests in an hour
SELECT time, id, pod, path, status, failure, duration_us, db_ms
FROM requests
WHERE service = 'payments' AND time >= '2026-01-01T13:45:00Z' AND time < '2026-01-01T14:45:00Z';
