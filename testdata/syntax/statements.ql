CREATE MEASURE calls IN web, web-eu (TAG host STRING NOT NULL INDEXED, TAG path string INDEXED ANALYZER 'url', FIELD rate-1m FLOAT) ENTITY (host, path);
create stream "order" in 'group' (tag tags STRING_ARRAY);
CREATE STREAM ticks IN g ();
CREATE STREAM stream IN aggregate, analyzer, entity, field, indexed, measure, on, property, stages, tag, time, trace, like (TAG tag INT, FIELD indexed INT INDEXED);

-- name: Busiest :one
-- Busiest finds a host.
--
-- It reads every row.
-- param: @least INT NULL
-- param: 1 STRING
SELECT DISTINCT host AS h, COUNT(*) AS "row count" FROM MEASURE calls IN (web, web-eu) ON (hot, warm) STAGES
TIME BETWEEN '-1h' AND ? WHERE path = ? GROUP BY host, 2 HAVING COUNT(*) > @least
ORDER BY 2 DESC NULLS FIRST, h ASC NULLS LAST, host WITH QUERY_TRACE OFFSET 5 LIMIT ?;

# name: Everything :iter
SELECT * FROM STREAM logs IN a, b ON hot STAGES TIME = 'now' ORDER BY DESC LIMIT +1;
SELECT () FROM TRACE spans IN g TIME < 5;
SELECT id FROM PROPERTY settings TIME <= "now";
SELECT TOP 3 value DESC, id, MEAN(value) FROM calls TIME >= @from GROUP BY id, value::FIELD;
SELECT TOP ? rate-1m FROM calls;
SHOW TOP 5 FROM MEASURE avg-excludes-* IN g TIME > '-5m' WHERE a = 1 AGGREGATE BY sum ORDER BY ASC WITH QUERY_TRACE;
SHOW TOP ? FROM ranks ORDER BY
