CREATE MEASURE calls IN app (
  TAG name STRING NOT NULL INDEXED,
  TAG note STRING,
  FIELD size INT NOT NULL,
  FIELD cost FLOAT NOT NULL
);

-- name: Top :many
SELECT name, SUM(size) AS total
FROM calls
GROUP BY name
HAVING COUNT(*) >= @least
ORDER BY total DESC
LIMIT ? OFFSET ?;

-- name: Summary :one
SELECT COUNT(*) AS calls, COUNT(DISTINCT note) AS notes, PERCENTILE(size, 0.5) AS median, SUM(cost) AS cost
FROM calls
WHERE name ILIKE @pattern AND time <= 'now';

-- name: Ratios :many
SELECT @numerator / size AS ratio FROM calls;

-- name: Log :iter
SELECT * FROM calls LIMIT ? OFFSET ?;
