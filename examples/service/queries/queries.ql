-- name: TopEndpoints :many
-- TopEndpoints ranks endpoints by their requests.
SELECT
  endpoint,
  COUNT(*) AS requests,
  COUNT(*) FILTER (WHERE status >= 500) AS errors,
  AVG(millis) AS mean_millis
FROM requests
WHERE time >= @since
GROUP BY endpoint
ORDER BY requests DESC, endpoint
LIMIT 20;

-- name: ByMinute :many
-- ByMinute gives the error rate and the slow tail of each minute, for one endpoint or all.
SELECT
  TIME_BUCKET('1m') AS minute,
  COUNT(*) AS requests,
  AVG(CASE WHEN status >= 500 THEN 1 ELSE 0 END) AS error_rate,
  PERCENTILE(millis, 0.99) AS p99_millis
FROM requests
WHERE time >= @since AND (@endpoint IS NULL OR endpoint = @endpoint)
GROUP BY minute
ORDER BY minute;

-- name: Search :many
-- Search finds the latest requests whose path matches a pattern.
SELECT time, path, status, millis
FROM requests
WHERE time >= @since AND path ILIKE @pattern
ORDER BY time DESC
LIMIT 100;
