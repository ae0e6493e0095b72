CREATE MEASURE events IN g (
  TAG name STRING NOT NULL INDEXED,
  TAG host STRING NOT NULL,
  TAG labels STRING_ARRAY NOT NULL,
  FIELD id INT NOT NULL,
  FIELD sparse INT NOT NULL,
  FIELD x FLOAT NOT NULL,
  FIELD blob BINARY NOT NULL
);

-- name: Rows :many
SELECT id, name, labels, blob FROM events WHERE id < @below;

-- name: Streamed :iter
SELECT id, name FROM events;

-- name: StreamedNames :iter
SELECT id, name FROM events WHERE host NOT IN ('h1', 'h3', 'h5') AND name NOT LIKE '%7';

-- name: StreamedGroups :iter
SELECT name, COUNT(*) FROM events GROUP BY name;

-- name: Sorted :many
SELECT id FROM events ORDER BY x, name;

-- name: Top :many
SELECT id, name FROM events ORDER BY sparse DESC LIMIT 50000;

-- name: EarliestNames :many
SELECT id FROM events WHERE name LIKE '%77' ORDER BY time LIMIT @n;

-- name: ByName :many
SELECT name, COUNT(*) FROM events GROUP BY name;

-- name: BySparse :many
SELECT sparse, MIN(name) FROM events GROUP BY sparse;

-- name: ByFarApart :many
SELECT id % 100 * 2000 AS a, COUNT(DISTINCT id % 7 * 5), COUNT(DISTINCT id % 11 * 5), COUNT(DISTINCT id % 13 * 5) FROM events GROUP BY a;

-- name: ByComputed :many
SELECT DISTINCT name || host FROM events;

-- name: Distinct :many
SELECT COUNT(DISTINCT sparse) FROM events;

-- name: Median :many
SELECT host, PERCENTILE(x, 0.5) FROM events GROUP BY host;

-- name: Searched :one
SELECT COUNT(*) AS n, SUM(id) AS total FROM events WHERE name ILIKE @pattern;

-- name: NoRows :many
SELECT id FROM events WHERE name LIKE 'n%' LIMIT 0;

-- name: Quotients :many
SELECT name, SUM(1000 / (id - @pole)) FROM events GROUP BY name;

-- name: StreamedQuotients :iter
SELECT 1000 / (id - @pole) FROM events;

-- name: FilteredQuotients :iter
SELECT 1000 / (id - @pole) FROM events WHERE host != 'h1';

-- name: Totals :many
SELECT host, SUM(x) AS total, AVG(x * x) AS square FROM events GROUP BY host ORDER BY host;

-- name: Counted :many
SELECT host, COUNT(*) FROM events
WHERE time >= @from AND name LIKE 'name-%7' AND id % 3 = 0
GROUP BY host HAVING host != 'h1';

-- name: PagedTimes :iter
SELECT time FROM events LIMIT @n OFFSET @skip;

-- name: DistinctTimes :iter
SELECT DISTINCT time FROM events;

-- name: SearchedGroups :many
SELECT name, COUNT(DISTINCT sparse) FROM events WHERE name LIKE 'n%_' GROUP BY name;

-- name: InSlices :one
SELECT
  COUNT(*) FILTER (WHERE x IN (@floats)) AS floats,
  COUNT(*) FILTER (WHERE (id < 10) IN (@bools)) AS bools,
  COUNT(*) FILTER (WHERE time IN (@times)) AS times,
  COUNT(*) FILTER (WHERE blob IN (@blobs)) AS blobs
FROM events WHERE id < 512;

-- name: AtTimes :many
SELECT id FROM events WHERE time IN (@times) AND x NOT IN (@floats);

-- name: Stretches :many
SELECT id / 128 * 1000003 AS stretch, COUNT(*), SUM(id) FROM events GROUP BY stretch;

-- name: NameTotals :many
SELECT name, SUM(x), MIN(id), MAX(id), SUM(id) FROM events GROUP BY name ORDER BY name LIMIT 50;

-- name: HashedTotals :many
SELECT id % 30011 * 1000000007 AS k, SUM(x) AS total, AVG(x * x) AS square FROM events GROUP BY k ORDER BY k LIMIT 500;

-- name: DailyTotals :many
SELECT TIME_BUCKET('1d') AS day, SUM(x * LENGTH(host)) AS total FROM events WHERE id % 10 != 3 GROUP BY day ORDER BY day;

-- name: Alarmed :many
SELECT host FROM events GROUP BY host HAVING MAX(id) >= @least;

-- name: WeightedLengths :one
SELECT SUM(x * LENGTH(host)) AS total FROM events;

-- name: StreamedByLength :iter
SELECT id FROM events WHERE id % 1000 < LENGTH(host);

CREATE MEASURE crowd IN g (
  TAG word STRING NOT NULL,
  FIELD id INT NOT NULL,
  FIELD far INT NOT NULL,
  FIELD late INT,
  FIELD huge INT NOT NULL,
  FIELD x FLOAT
);

-- name: CrowdByOneWord :many
SELECT far + 1 AS a, COUNT(*) AS n, COUNT(x) AS given, AVG(huge) AS mean, SUM(x) AS total, MIN(id) AS first, MAX(x) AS most
FROM crowd GROUP BY a;

-- name: CrowdByTwoWords :many
SELECT far + 1 AS a, -far AS b, COUNT(*) AS n, COUNT(x) AS given, AVG(huge) AS mean, SUM(x) AS total, MIN(id) AS first, MAX(x) AS most
FROM crowd GROUP BY a, b;

-- name: CrowdByNewText :many
SELECT far / 1024 AS a, word || '' AS b, COUNT(*) AS n, COUNT(x) AS given, AVG(huge) AS mean, SUM(x) AS total, MIN(id) AS first, MAX(x) AS most
FROM crowd GROUP BY a, b;

-- name: CrowdByLateKey :many
SELECT far % 1000000007 AS a, late AS b, COUNT(*) AS n, COUNT(x) AS given, AVG(huge) AS mean, SUM(x) AS total, MIN(id) AS first, MAX(x) AS most
FROM crowd GROUP BY a, b;

-- name: CrowdTop :many
SELECT far + 1 AS a, COUNT(*) AS n FROM crowd GROUP BY a ORDER BY n DESC, a LIMIT 20;

-- name: CrowdKeys :iter
SELECT far + 1 AS a, SUM(id) AS total FROM crowd GROUP BY a;

-- name: CrowdDistinct :many
SELECT word, COUNT(DISTINCT far + 1) AS wide, COUNT(DISTINCT far % 1000000007 + late) AS packed FROM crowd GROUP BY word;

-- name: CrowdThinned :many
SELECT far + 1 AS a, COUNT(*) AS n, SUM(x) AS total FROM crowd WHERE id * 2 < @rows OR id % 16 < @sixteenths GROUP BY a;

-- name: CrowdTenths :many
SELECT word, SUM(id * 0.1) AS total FROM crowd WHERE id % 9 = 0 OR id / 30000 % 3 > 0 GROUP BY word;

-- name: CrowdIDs :many
SELECT word, SUM(id) AS total FROM crowd GROUP BY word ORDER BY word;

CREATE MEASURE hops IN g (TAG caller STRING, TAG callee STRING, FIELD id INT NOT NULL);

-- name: HopOrders :one
SELECT
  COUNT(*) FILTER (WHERE caller < callee) AS less, COUNT(*) FILTER (WHERE caller <= callee) AS at_most,
  COUNT(*) FILTER (WHERE caller = callee) AS same, COUNT(*) FILTER (WHERE NOT caller = callee) AS differ
FROM hops WHERE time < @until;

-- name: HopsUp :one
SELECT COUNT(*) AS n FROM hops WHERE id < @below AND caller > callee;

-- name: HopsByUpper :many
SELECT NULLIF(UPPER(COALESCE(caller, 'none')), 'NONE') AS k, COUNT(*) AS n FROM hops GROUP BY k;

-- name: HopsByCaller :many
SELECT caller AS k, COUNT(*) AS n FROM hops GROUP BY k;

-- name: HopsByPrefix :many
SELECT SUBSTRING(caller, 1, 5) AS k, COUNT(*) AS n FROM hops WHERE caller != callee OR caller < callee GROUP BY k ORDER BY k;
