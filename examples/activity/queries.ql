-- name: BusiestNames :many
-- BusiestNames ranks the names that had a value over 100 by their distinct members.
SELECT name, COUNT(DISTINCT member) AS members
FROM MEASURE activity IN metrics
WHERE time >= @from AND time < @to AND name ILIKE @pattern AND value > 0
GROUP BY name
HAVING SUM(CASE WHEN value > 100 THEN 1 ELSE 0 END) > 0
ORDER BY members DESC, name
LIMIT ? OFFSET ?;
