-- name: top_hosts :many
SELECT a FROM t;
-- name: Drop :exec
SELECT a FROM t;
-- name: Two words here
SELECT a FROM t;
-- name: First :many
-- name: Second :many
SELECT a FROM t;
-- param: a
-- param: b INTEGER
SELECT a FROM t;
-- name: Schema :many
CREATE MEASURE t IN g (TAG a INT);

-- name: Unended :many
SELECT a FROM t

-- name: AfterUnended :one
SELECT a FROM t;

SELECT a FROM t WHERE a = 'open;

-- name: AfterOpenQuote :many
SELECT a FROM t WHERE a = 'closed';

-- name: Dangling :many
;
SELECT a /* open
