CREATE MEASURE calls IN metrics (
  TAG host STRING NOT NULL,
  TAG service STRING INDEXED,
  TAG zone STRING,
  FIELD total INT NOT NULL,
  FIELD latency FLOAT
) ENTITY (host);

-- name: ByService :many
SELECT service, COUNT(*) AS points, SUM(total) AS total, MIN(total) AS least, AVG(latency) AS mean, MAX(latency) AS worst
FROM MEASURE calls IN metrics
WHERE time >= @from AND time < @to AND (@service IS NULL OR service = @service)
GROUP BY service
HAVING SUM(total) > @above
ORDER BY total DESC
LIMIT ? OFFSET ?;

-- name: Overall :one
SELECT COUNT(*) AS points, SUM(total) AS total, AVG(latency) AS mean
FROM MEASURE calls IN metrics
WHERE host IN (@hosts);

-- name: ByZone :many
SELECT zone, COUNT(*) AS points FROM MEASURE calls IN metrics GROUP BY zone ORDER BY zone;

-- name: Search :many
SELECT service, COUNT(DISTINCT host) AS hosts
FROM MEASURE calls IN metrics
WHERE service ILIKE @pattern AND total > 0
GROUP BY service
ORDER BY service;

-- name: Unusual :iter
SELECT time, host, total
FROM MEASURE calls IN metrics
WHERE (host = @host OR service = @service) AND zone != 'b';

CREATE STREAM logs IN events (
  TAG host STRING,
  TAG level STRING,
  TAG code INT
) ENTITY (host);

-- name: Rare :many
SELECT host FROM STREAM logs IN events
WHERE level != 'info' AND level NOT IN ('debug', 'trace') AND code = 500
LIMIT 5;
