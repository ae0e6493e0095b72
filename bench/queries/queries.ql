-- name: TwoRanges :one
-- Two range filters, COUNT and SUM
SELECT COUNT(*) AS n, SUM(value) AS total
FROM events
WHERE value >= 1000 AND value < 8000 AND pct >= 10 AND pct < 80;

-- name: AvgByHost :many
-- AVG by 16 hosts, HAVING
SELECT host, AVG(value) AS mean FROM events GROUP BY host HAVING AVG(value) > 100;

-- name: GuardedDivision :many
-- SUM of a CASE-guarded division, by host
-- DuckDB: SELECT host, SUM(CASE WHEN calls > 0 THEN value // calls ELSE 0 END) FROM events GROUP BY host
SELECT host, SUM(CASE WHEN calls > 0 THEN value / calls ELSE 0 END) AS total
FROM events
GROUP BY host;

-- name: ArithmeticCast :one
-- SUM of arithmetic and a cast
-- DuckDB: SELECT SUM(CAST(value * 3 + calls AS DOUBLE) * 0.5) FROM events
SELECT SUM(CAST(value * 3 + calls AS FLOAT) * 0.5) AS total FROM events;

-- name: ThreeByName :many
-- Three aggregates by 10,000 names, top 10
SELECT name, COUNT(*) AS n, SUM(value) AS total, MAX(value) AS most
FROM events
GROUP BY name
ORDER BY total DESC, name LIMIT 10;

-- name: PatternMembers :one
-- ILIKE and COUNT DISTINCT
SELECT COUNT(DISTINCT member) AS members FROM events WHERE name ILIKE @pattern;

-- name: MembersByHost :many
-- COUNT DISTINCT by host
SELECT host, COUNT(DISTINCT member) AS members FROM events GROUP BY host;

-- name: MinuteAndHost :many
-- SUM by minute and host, top 10
-- DuckDB: SELECT date_trunc('minute', time) AS minute, host, SUM(value) AS total FROM events GROUP BY minute, host ORDER BY total DESC, minute, host LIMIT 10
SELECT TIME_BUCKET('1m') AS minute, host, SUM(value) AS total
FROM events
GROUP BY minute, host
ORDER BY total DESC, minute, host LIMIT 10;

-- name: FilterNarrow :one
-- Filter on a narrow integer
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE pct < @below;

-- name: FilterNothing :one
-- Two filters that together keep 0%
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE pct < 50 AND status = 300;

-- name: FilterWide :one
-- Filter on a full-range integer
SELECT COUNT(*) AS n FROM events WHERE wide < @below;

-- name: FilterFloat :one
-- Filter on a float
SELECT COUNT(*) AS n, SUM(latency) AS total FROM events WHERE latency > @above;

-- name: FilterNulls :one
-- Filters on two nullable columns
SELECT COUNT(*) AS n, SUM(bytes) AS total FROM events WHERE bytes > 100000 AND score < 0.5;

-- name: FilterIsNull :one
-- IS NULL and IS NOT NULL
SELECT COUNT(score) AS n FROM events WHERE zone IS NULL AND bytes IS NOT NULL;

-- name: FilterSeveral :one
-- Four columns under AND and OR
SELECT COUNT(*) AS n, AVG(latency) AS mean
FROM events
WHERE (status >= 500 OR latency > 900) AND region != 'region-1' AND calls > 1;

-- name: FilterColumns :one
-- One column against another
SELECT COUNT(*) AS n FROM events WHERE value > port;

-- name: FilterTexts :one
-- One string column against another
SELECT COUNT(*) AS n FROM events WHERE name < member;

-- name: TimeWindow :many
-- A time window, by host
SELECT host, COUNT(*) AS n, MAX(latency) AS slowest
FROM events
WHERE time >= @since AND time < @until
GROUP BY host;

-- name: IndexedHost :one
-- An indexed tag of 16 values
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE host = @host;

-- name: IndexedName :one
-- An indexed tag of 10,000 values
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE name = @name;

-- name: PlainTag :one
-- A tag of 1,000,000 values without an index
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE session = @session;

-- name: InNames :one
-- IN with 100 names
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE name IN (@names);

-- name: InIntegers :one
-- IN with 8 integers
SELECT COUNT(*) AS n, SUM(value) AS total
FROM events
WHERE shard IN (3, 17, 99, 256, 400, 612, 800, 1023);

-- name: InSparse :one
-- IN with 12 sparse integers
SELECT COUNT(*) AS n, SUM(value) AS total
FROM events
WHERE sparse IN (0, 2702159776419, 15312238733041, 89171272621827, 230584300921088, 360287970189200, 551240594389476,
  720575940378400, 921436483758879, 3690249534662881, 6305039478311000, 9006298534804527);

-- name: SumNarrow :one
-- SUM of a narrow integer
SELECT SUM(value) AS total FROM events;

-- name: SumFloat :one
-- SUM of a float
SELECT SUM(latency) AS total FROM events;

-- name: Extremes :one
-- MIN and MAX of full-range integers and floats, filtered
SELECT MIN(wide) AS lowest, MAX(wide) AS highest, MIN(latency) AS fastest, MAX(latency) AS slowest
FROM events
WHERE pct < 90;

-- name: CheckedArithmetic :one
-- Checked arithmetic
SELECT SUM(value * calls + bytes - pct) AS total FROM events;

-- name: WideArithmetic :one
-- Division and remainder of full-range integers
-- DuckDB: SELECT SUM(wide // 4294967311 + wide % 1000) FROM events
SELECT SUM(wide / 4294967311 + wide % 1000) AS total FROM events;

-- name: FloatArithmetic :one
-- Float arithmetic with a division
SELECT AVG(latency * 1.5 / (calls + 1) + ABS(score - 0.5)) AS mean FROM events;

-- name: CastFloat :one
-- Cast of a float to an integer
SELECT SUM(CAST(latency AS INT)) AS total FROM events;

-- name: CastText :one
-- Cast of text to an integer
SELECT SUM(CAST(digits AS INT)) AS total FROM events;

-- name: CaseFirstArm :one
-- CASE whose first arm takes every row
SELECT SUM(CASE WHEN pct + calls < 200 THEN value WHEN pct < 50 THEN value * 2 ELSE 0 END) AS total
FROM events;

-- name: CaseMixed :one
-- CASE with four mixed arms
SELECT SUM(CASE WHEN pct < 25 THEN value WHEN pct < 50 THEN value * 2 WHEN status = 200 THEN calls ELSE -value END) AS total
FROM events;

-- name: Coalesce :one
-- COALESCE
SELECT SUM(COALESCE(bytes, value)) AS total, AVG(COALESCE(score, 0.5)) AS mean FROM events;

-- name: FilteredAggregates :many
-- Aggregates with FILTER, by host
SELECT host, COUNT(*) FILTER (WHERE status >= 500) AS errors, AVG(latency) FILTER (WHERE status = 200) AS mean
FROM events
GROUP BY host;

-- name: TextLength :one
-- LENGTH and UPPER
SELECT SUM(LENGTH(name)) AS total FROM events WHERE UPPER(region) != 'REGION-2';

-- name: TextPrefix :many
-- Grouping by a SUBSTRING
SELECT SUBSTRING(name, 1, 4) AS prefix, COUNT(*) AS n FROM events GROUP BY prefix;

-- name: TextConcat :many
-- Grouping by two joined strings
SELECT region || '/' || host AS place, COUNT(*) AS n FROM events GROUP BY place;

-- name: TextUpper :many
-- Grouping by UPPER of 1,000,000 strings, top 10
SELECT UPPER(session) AS id, COUNT(*) AS n FROM events GROUP BY id ORDER BY n DESC, id LIMIT 10;

-- name: CountByHost :many
-- COUNT by 16 keys
SELECT host, COUNT(*) AS n FROM events GROUP BY host;

-- name: ByNullable :many
-- Nullable key and values
SELECT zone, COUNT(bytes) AS n, AVG(score) AS mean, MIN(bytes) AS smallest FROM events GROUP BY zone;

-- name: BySession :many
-- Three aggregates by 1,000,000 strings, top 10
SELECT session, COUNT(*) AS n, SUM(value) AS total, MAX(latency) AS slowest
FROM events
GROUP BY session
ORDER BY total DESC, session LIMIT 10;

-- name: ByAccount :many
-- Three aggregates by 1,000,000 integers, top 10
SELECT account, COUNT(*) AS n, SUM(value) AS total, MAX(latency) AS slowest
FROM events
GROUP BY account
ORDER BY total DESC, account LIMIT 10;

-- name: ByTwoKeys :many
-- Two keys, 160,000 groups, top 10
SELECT host, name, SUM(value) AS total
FROM events
GROUP BY host, name
ORDER BY total DESC, host, name LIMIT 10;

-- name: ByThreeKeys :many
-- Three keys, 384 groups
SELECT region, host, status, COUNT(*) AS n, AVG(latency) AS mean
FROM events
GROUP BY region, host, status;

-- name: BySparse :many
-- 10,000 sparse integer keys, top 10
SELECT sparse, SUM(value) AS total FROM events GROUP BY sparse ORDER BY total DESC, sparse LIMIT 10;

-- name: ByHashed :many
-- 1,000,000 sparse computed keys, top 10
SELECT account * 9000000001 AS id, SUM(value) AS total FROM events GROUP BY id ORDER BY total DESC, id LIMIT 10;

-- name: ByRarePairs :many
-- Two keys that seldom repeat together, a fifth of the rows, top 10
SELECT name, member, COUNT(*) AS n FROM events WHERE pct < 20 GROUP BY name, member ORDER BY n DESC, name, member LIMIT 10;

-- name: ByComputed :many
-- A computed integer key
-- DuckDB: SELECT value // 100 AS band, COUNT(*) FROM events GROUP BY band
SELECT value / 100 AS band, COUNT(*) AS n FROM events GROUP BY band;

-- name: ByFloatBand :many
-- A computed float key
SELECT FLOOR(latency / 50) AS band, COUNT(*) AS n FROM events GROUP BY band;

-- name: ByCase :many
-- A CASE key
SELECT CASE WHEN status >= 500 THEN 'error' WHEN latency > 800 THEN 'slow' ELSE 'ok' END AS outcome, COUNT(*) AS n
FROM events
GROUP BY outcome;

-- name: ByFiveMinutes :many
-- Five-minute buckets
-- DuckDB: SELECT time_bucket(INTERVAL 5 MINUTE, time) AS bucket, COUNT(*), AVG(latency) FROM events GROUP BY bucket ORDER BY bucket
SELECT TIME_BUCKET('5m') AS bucket, COUNT(*) AS n, AVG(latency) AS mean
FROM events
GROUP BY bucket
ORDER BY bucket;

-- name: DistinctLow :one
-- COUNT DISTINCT of 1,000 strings
SELECT COUNT(DISTINCT member) AS n FROM events WHERE pct < 50;

-- name: DistinctHigh :one
-- COUNT DISTINCT of 1,000,000 strings
SELECT COUNT(DISTINCT session) AS n FROM events WHERE pct < 50;

-- name: DistinctWide :one
-- COUNT DISTINCT of full-range integers, a fifth of the rows
SELECT COUNT(DISTINCT wide) AS n FROM events WHERE pct < 20;

-- name: DistinctByName :many
-- COUNT DISTINCT by 10,000 names, top 10
SELECT name, COUNT(DISTINCT member) AS members
FROM events
GROUP BY name
ORDER BY members DESC, name LIMIT 10;

-- name: Percentile :one
-- PERCENTILE of floats
-- DuckDB: SELECT quantile_cont(latency, 0.99) FROM events
SELECT PERCENTILE(latency, 0.99) AS p99 FROM events;

-- name: PercentileByHost :many
-- PERCENTILE of integers, by host
-- DuckDB: SELECT host, quantile_cont(value, 0.5) FROM events GROUP BY host
SELECT host, PERCENTILE(value, 0.5) AS median FROM events GROUP BY host;

-- name: SelectDistinct :many
-- SELECT DISTINCT of two columns
SELECT DISTINCT host, status FROM events;

-- name: Having16 :many
-- HAVING over 16 groups
SELECT host, COUNT(*) AS n FROM events GROUP BY host HAVING SUM(value) % 100 < @below;

-- name: Having1024 :many
-- HAVING over 1,024 groups
SELECT shard, COUNT(*) AS n FROM events GROUP BY shard HAVING SUM(value) % 100 < @below;

-- name: Having65536 :many
-- HAVING over 65,536 groups
SELECT port, COUNT(*) AS n FROM events GROUP BY port HAVING SUM(value) % 100 < @below;

-- name: Contains0 :one
-- CONTAINS on empty arrays
-- DuckDB: SELECT COUNT(*) FROM events WHERE list_contains(ids0, 7)
SELECT COUNT(*) AS n FROM events WHERE ids0 CONTAINS 7;

-- name: Contains1 :one
-- CONTAINS on arrays of 1
-- DuckDB: SELECT COUNT(*) FROM events WHERE list_contains(ids1, 7)
SELECT COUNT(*) AS n FROM events WHERE ids1 CONTAINS 7;

-- name: Contains16 :one
-- CONTAINS on arrays of 16, a tenth of the rows
-- DuckDB: SELECT COUNT(*) FROM short_lists WHERE list_contains(ids, 7)
SELECT COUNT(*) AS n FROM short_lists WHERE ids CONTAINS 7;

-- name: Contains256 :one
-- CONTAINS two values on arrays of 256, a hundredth of the rows
-- DuckDB: SELECT COUNT(*) FROM long_lists WHERE list_contains(ids, 7) AND list_contains(ids, 900)
SELECT COUNT(*) AS n FROM long_lists WHERE ids CONTAINS (7, 900);

-- name: ContainsText :one
-- CONTAINS on arrays of 4 strings, a tenth of the rows
-- DuckDB: SELECT COUNT(*) FROM short_lists WHERE list_contains(labels, 'label-7')
SELECT COUNT(*) AS n FROM short_lists WHERE labels CONTAINS 'label-7';

-- name: TopRows :many
-- Top 10 rows
SELECT time, name, latency FROM events ORDER BY latency DESC, time LIMIT 10;

-- name: LatestErrors :many
-- Latest 100 rows that pass a filter
SELECT time, host, name, status FROM events WHERE status >= 500 ORDER BY time DESC LIMIT 100;

-- name: DeepOffset :many
-- 100 rows at an OFFSET of 1%
SELECT time, host, wide FROM events ORDER BY wide, time LIMIT 100 OFFSET @skip;

-- name: FullOrder :many
-- ORDER BY without a LIMIT, returning 10% of the rows
SELECT value, wide FROM events WHERE pct < 10 ORDER BY value, wide;

-- name: RawScan :iter
-- A streamed scan of 10% of the rows
SELECT time, host, value FROM events WHERE pct < 10;

-- name: PatternPrefix :many
-- LIKE with a prefix, by host
SELECT host, COUNT(*) AS n, SUM(value) AS total
FROM events
WHERE name LIKE 'billing-api-%'
GROUP BY host;

-- name: PatternBroad :one
-- NOT LIKE that keeps most rows
SELECT COUNT(*) AS n, SUM(value) AS total FROM events WHERE name NOT LIKE '%-test-%';

-- name: PatternPage :many
-- ILIKE, COUNT DISTINCT, HAVING and a page
SELECT name, COUNT(DISTINCT member) AS members
FROM events
WHERE name ILIKE @pattern AND value > 0
GROUP BY name
HAVING SUM(CASE WHEN value > 100 THEN 1 ELSE 0 END) > 0
ORDER BY members DESC, name LIMIT 10;

-- name: WikiEditors :many
-- ILIKE over titles, editors by channel
SELECT channel, COUNT(DISTINCT user) AS editors, SUM(CASE WHEN isRobot THEN 0 ELSE added END) AS by_people
FROM edits
WHERE page ILIKE @pattern
GROUP BY channel
HAVING COUNT(*) >= 3
ORDER BY editors DESC, channel LIMIT 3;

-- name: WikiTopPages :many
-- Most edited pages
SELECT page, COUNT(*) AS n, SUM(delta) AS growth
FROM edits
GROUP BY page
ORDER BY n DESC, page LIMIT 10;

-- name: WikiHourly :many
-- Edits and editors by hour
-- DuckDB: SELECT date_trunc('hour', time) AS hour, COUNT(*), COUNT(DISTINCT user) FROM edits WHERE NOT isRobot GROUP BY hour ORDER BY hour
SELECT TIME_BUCKET('1h') AS hour, COUNT(*) AS n, COUNT(DISTINCT user) AS editors
FROM edits
WHERE NOT isRobot
GROUP BY hour
ORDER BY hour;

-- name: WikiCountries :many
-- Countries of one channel
SELECT countryName, COUNT(*) AS n, AVG(added) AS mean
FROM edits
WHERE channel = @channel AND countryName IS NOT NULL
GROUP BY countryName
ORDER BY n DESC, countryName LIMIT 10;

-- name: WikiSizes :many
-- PERCENTILE by channel
-- DuckDB: SELECT channel, quantile_cont(added + deleted, 0.9) FROM edits GROUP BY channel HAVING COUNT(*) > 100
SELECT channel, PERCENTILE(added + deleted, 0.9) AS p90
FROM edits
GROUP BY channel
HAVING COUNT(*) > 100;

-- name: MembersLike :many
-- ILIKE and COUNT DISTINCT
SELECT name, COUNT(DISTINCT member) AS members FROM activity WHERE name ILIKE @pattern GROUP BY name;

-- name: MembersIn :many
-- The same with the names in an IN list
SELECT name, COUNT(DISTINCT member) AS members FROM activity WHERE name IN (@names) GROUP BY name;

-- name: MembersOf :many
-- The same with one exact name
SELECT name, COUNT(DISTINCT member) AS members FROM activity WHERE name = @name GROUP BY name;

-- name: ActivityByName :many
-- Two aggregates by name, top 10
SELECT name, COUNT(*) AS n, SUM(value) AS total
FROM activity
WHERE latency > 100
GROUP BY name
ORDER BY total DESC, name LIMIT 10;
