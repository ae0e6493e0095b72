CREATE MEASURE traffic IN bench (
  TAG host STRING NOT NULL,
  FIELD calls INT NOT NULL,
  FIELD latency FLOAT NOT NULL
) ENTITY (host);

-- name: Scanned :many
SELECT host, SUM(calls) AS calls FROM traffic
WHERE time >= @since AND time < @until AND latency * calls > 5000
GROUP BY host
HAVING COUNT(*) > 10;

-- name: Counted :many
SELECT host, COUNT(*) AS points FROM traffic GROUP BY host;

-- name: Averaged :many
SELECT host, AVG(latency) AS latency FROM traffic GROUP BY host HAVING AVG(latency) > 0;

-- name: Summed :many
SELECT host, SUM(calls) AS calls FROM traffic GROUP BY host HAVING SUM(calls) > 0;
