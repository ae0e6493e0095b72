-- The tables and queries that the manual's Go code names but does not show.
CREATE MEASURE activity IN metrics (TAG name STRING NOT NULL INDEXED, TAG member STRING, FIELD value INT NOT NULL);
CREATE MEASURE readings IN weather (FIELD pressure INT NOT NULL);

-- name: Export :iter
SELECT * FROM activity WHERE name LIKE @pattern LIMIT ?;

-- name: Report :many
SELECT COUNT(*) FROM activity WHERE name LIKE @pattern LIMIT ?;

-- name: Peaks :many
SELECT MAX(pressure) FROM readings WHERE @pattern != '' LIMIT ?;

-- name: Latest :one
SELECT * FROM activity ORDER BY DESC LIMIT 1;
