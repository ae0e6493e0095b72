SELECT a OR b AND NOT c = 1 OR NOT NOT d FROM t;
SELECT a = 1, a != 1, a <> 1, a < 1, a <= 1, a > 1, a >= 1, a = b IS NULL, a IS NOT NULL FROM t;
SELECT a IN (), a NOT IN (1, b + 1), a IN (?), a NOT BETWEEN 1 AND 2 AND b FROM t;
SELECT a LIKE 'x' ESCAPE '!', a NOT ILIKE @p FROM t;
SELECT a CONTAINS 'x', a NOT CONTAINS (1, -2), a CONTAINS (), a CONTAINS -1, a CONTAINS NULL FROM t;
SELECT a MATCH('x'), a MATCH(('x', ?), ''), a MATCH(?, 'simple', 'AND') FROM t;
SELECT a || b + c * d || e, a - b - c, a / b % c, - -a * -b, (a + b) * +2 FROM t;
SELECT -9223372036854775808, 007, 1.5, .5, 5., 1e3, - 2.5E-1, TRUE, false, NULL FROM t;
SELECT 'it''s', "say ""hi""", '\'\"\\\n\x41\u00e9\101', '-- no comment; /* nor this */' FROM t;
SELECT a::TAG, 'a b'::field, "a"::TAG, http.status.2xx, größe, 服务, rate-1m::FIELD FROM t;
SELECT f(), COUNT(*), count(DISTINCT a), SUM(a) FILTER (WHERE b > ?), COALESCE(a, ?, 1) FROM t;
SELECT CASE WHEN a THEN 1 WHEN b THEN 2 ELSE 3 END, CASE -a WHEN 1 THEN CASE WHEN b THEN 2 END END FROM t;
SELECT CAST(a AS int), TRY_CAST(? AS TIMESTAMP) FROM t;
SELECT a--comment
, a/* comment */+b, 2*3, x*ABS(y), CASE WHEN a THEN-1 ELSE-2 END*2 FROM t;
SELECT*FROM t WHERE a BETWEEN-1 AND-2 OR a NOT BETWEEN-1 AND 2;
