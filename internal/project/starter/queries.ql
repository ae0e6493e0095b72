-- name: SlowestPaths :many
-- SlowestPaths ranks the paths that match a pattern by their mean latency.
SELECT path, COUNT(*) AS requests, AVG(millis) AS mean_millis
FROM requests
WHERE path ILIKE @pattern
GROUP BY path
ORDER BY mean_millis DESC
LIMIT 10;
