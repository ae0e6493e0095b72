package check

import "strings"

// functionAdvice says what to write for functions that other SQL dialects have.
var functionAdvice = spread(map[string]string{
	"DATE_TRUNC DATETRUNC DATE_BIN DATE TIME_FLOOR TOSTARTOFINTERVAL TIME": "write TIME_BUCKET('1h'), or TIME_BUCKET('1d', time, 'Europe/Berlin') to follow a zone",
	"EXTRACT DATE_PART EPOCH UNIX_TIMESTAMP":                               "CAST(time AS INT) gives epoch milliseconds, and TIME_BUCKET('1h') groups by time",
	"NOW CURRENT_TIMESTAMP GETDATE TODAY DATE_ADD DATE_SUB DATEADD":        nowAdvice,
	"TO_TIMESTAMP FROM_UNIXTIME":                                           "CAST(x AS TIMESTAMP) reads RFC 3339 text or epoch milliseconds",
	"TO_CHAR TOSTRING STR STRING TEXT":                                     "write CAST(x AS STRING)",
	"INT FLOAT TO_NUMBER CONVERT":                                          "write CAST(x AS INT) or CAST(x AS FLOAT)",

	"MEDIAN": "write PERCENTILE(x, 0.5)",
	"PERCENTILE_CONT PERCENTILE_DISC QUANTILE QUANTILE_CONT APPROX_PERCENTILE P50 P90 P95 P99": "write PERCENTILE(x, 0.99), which is exact and interpolates",
	"COUNT_DISTINCT APPROX_COUNT_DISTINCT UNIQ":                                                "write COUNT(DISTINCT x)",
	"COUNT_IF COUNTIF": "write COUNT(*) FILTER (WHERE condition)",
	"SUM_IF SUMIF":     "write SUM(x) FILTER (WHERE condition)",
	"AVERAGE":          "write AVG(x)",
	"BOOL_AND EVERY":   "write MIN(condition)",
	"BOOL_OR":          "write MAX(condition)",
	"ANY_VALUE":        "write MIN(x)",
	"FIRST LAST ARG_MIN ARG_MAX MIN_BY MAX_BY":                "for the latest row, select x with ORDER BY time DESC LIMIT 1",
	"STRING_AGG ARRAY_AGG GROUP_CONCAT":                       "add x to GROUP BY, and gather its values in Go",
	"STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP": "AVG(x * x) - AVG(x) * AVG(x) is the population's variance; take its root in Go",
	"ROLLUP CUBE": "write a query for each set of keys",

	"IFNULL ISNULL NVL":             "write COALESCE(x, fallback)",
	"IF IIF":                        "write CASE WHEN condition THEN x ELSE y END",
	"CONCAT CONCAT_WS":              "write a || b, with COALESCE(a, '') where a may be NULL",
	"LEN CHAR_LENGTH":               "write LENGTH(text)",
	"SUBSTR LEFT MID":               "write SUBSTRING(text, from, count)",
	"CEILING":                       "write CEIL(x)",
	"POWER POW":                     "write x * x",
	"TRUNC":                         "write CASE WHEN x < 0 THEN CEIL(x) ELSE FLOOR(x) END",
	"SQLC.ARG SQLC.NARG SQLC.SLICE": "write @name; it is nullable if tested with IS NULL, and a slice if alone in IN (@name)",
	"MOD":                           "write a % b",
	"DIV":                           "write a / b, which truncates for INTs",
	"ANY":                           "write x IN (?) for a list, or array CONTAINS x",
	"CONTAINS ARRAY_CONTAINS HAS":   "write array CONTAINS value, or for part of a string, tag LIKE '%part%'",
	"MATCH":                         "write tag MATCH('words')",
	"LIKE ILIKE REGEXP_LIKE STRPOS STARTS_WITH ENDS_WITH": "write tag LIKE 'pattern', where % is any text and _ one character",
})

// columnAdvice does the same for words that other dialects read as values.
var columnAdvice = spread(map[string]string{
	"now current_timestamp current_date localtimestamp": nowAdvice,
	"all":                           "name each key, or its position, as in GROUP BY 1, 2",
	"timestamp ts _time created_at": "a row's timestamp is called time",
})

const nowAdvice = "compare a time with 'now', or with an offset from it, as in time > '-1h'"

// spread gives each of the words in a key an entry of its own.
func spread(grouped map[string]string) map[string]string {
	advice := map[string]string{}
	for words, text := range grouped {
		for word := range strings.FieldsSeq(words) {
			advice[word] = text
		}
	}
	return advice
}
