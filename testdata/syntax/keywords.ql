SELECT like, count, top, case, when, then, else, end, cast, distinct, as, is, match, filter, nulls, first, create, show, time, tag, escape FROM t;
SELECT top, a AS top, a AS case, as AS as, a AS true, a AS p-99 FROM trace IN stream;
SELECT distinct FROM measure TIME > 'now' WHERE distinct LIKE 'a' ORDER BY nulls NULLS LAST;
SELECT DISTINCT distinct, COUNT(distinct), COUNT(DISTINCT like) FROM t;
SELECT DISTINCT like FROM t WHERE like LIKE 'a' ESCAPE '' AND contains CONTAINS 'b' AND is IS NULL;
SELECT DISTINCT * FROM t WHERE case = 1 OR case - 1 > 0 OR case NOT IN (1) OR case IS NULL OR case LIKE 'a';
SELECT CASE when WHEN then THEN else ELSE end END, CASE WHEN when THEN case END FROM t;
SELECT CASE WHEN a THEN case WHEN b THEN 1 END FROM t;
SELECT order::TAG, from::FIELD, select.x, x.from FROM t;
SELECT group-a, bytes-in, sort-by-x, from-host, not-found, case-id, end-time, like-rate FROM group-a IN order-by, in-*, escape-group WHERE limit-x > 1 ORDER BY desc-x DESC;

SELECT a HAVING 'x', a NOT HAVING (1, 2) FROM t WHERE a HAVING ? AND b::TAG HAVING (-1) AND 'c' HAVING 'x' AND d-e HAVING ();
SELECT COUNT(*) FROM t WHERE a HAVING COUNT(*) > 1;
SELECT COUNT(*) FROM t WHERE a HAVING (COUNT(*) > 1);
SELECT COUNT(*) FROM t WHERE a = 'x' HAVING @keep;
SELECT COUNT(*) FROM t WHERE a HAVING 1 < COUNT(*);
SELECT COUNT(*) FROM t HAVING TRUE;
SELECT a FROM t GROUP BY a HAVING (1);
SELECT a FROM t GROUP BY (a HAVING 1), a HAVING a HAVING 'x';
