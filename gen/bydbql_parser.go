// Code generated from BydbQL.g4 by ANTLR 4.13.2. DO NOT EDIT.

package gen // BydbQL
import (
	"fmt"
	"strconv"
	"sync"

	"github.com/antlr4-go/antlr/v4"
)

// Suppress unused import errors
var _ = fmt.Printf
var _ = strconv.Itoa
var _ = sync.Once{}

type BydbQLParser struct {
	*antlr.BaseParser
}

var BydbQLParserStaticData struct {
	once                   sync.Once
	serializedATN          []int32
	LiteralNames           []string
	SymbolicNames          []string
	RuleNames              []string
	PredictionContextCache *antlr.PredictionContextCache
	atn                    *antlr.ATN
	decisionToDFA          []*antlr.DFA
}

func bydbqlParserInit() {
	staticData := &BydbQLParserStaticData
	staticData.LiteralNames = []string{
		"", "'SELECT'", "'FROM'", "'WHERE'", "'GROUP'", "'ORDER'", "'BY'", "'HAVING'",
		"'LIMIT'", "'OFFSET'", "'WITH'", "'AND'", "'OR'", "'NOT'", "'IN'", "'BETWEEN'",
		"'NULL'", "'ASC'", "'DESC'", "'AGGREGATE'", "'ANALYZER'", "'ENTITY'",
		"'FIELD'", "'INDEXED'", "'MEASURE'", "'ON'", "'PROPERTY'", "'STAGES'",
		"'STREAM'", "'TAG'", "'TIME'", "'TRACE'", "'AS'", "'CASE'", "'CAST'",
		"'CONTAINS'", "'CREATE'", "'DISTINCT'", "'ELSE'", "'END'", "'ESCAPE'",
		"'FALSE'", "'FILTER'", "'FIRST'", "'ILIKE'", "'IS'", "'LAST'", "'LIKE'",
		"'MATCH'", "'NULLS'", "'QUERY_TRACE'", "'SHOW'", "'THEN'", "'TOP'",
		"'TRUE'", "'TRY_CAST'", "'WHEN'", "", "", "", "", "", "", "'='", "'!='",
		"'<>'", "'<'", "'<='", "'>'", "'>='", "'*'", "'/'", "'%'", "'+'", "'-'",
		"'||'", "'::'", "','", "'('", "')'", "';'",
	}
	staticData.SymbolicNames = []string{
		"", "SELECT", "FROM", "WHERE", "GROUP", "ORDER", "BY", "HAVING", "LIMIT",
		"OFFSET", "WITH", "AND", "OR", "NOT", "IN", "BETWEEN", "NULL", "ASC",
		"DESC", "AGGREGATE", "ANALYZER", "ENTITY", "FIELD", "INDEXED", "MEASURE",
		"ON", "PROPERTY", "STAGES", "STREAM", "TAG", "TIME", "TRACE", "AS",
		"CASE", "CAST", "CONTAINS", "CREATE", "DISTINCT", "ELSE", "END", "ESCAPE",
		"FALSE", "FILTER", "FIRST", "ILIKE", "IS", "LAST", "LIKE", "MATCH",
		"NULLS", "QUERY_TRACE", "SHOW", "THEN", "TOP", "TRUE", "TRY_CAST", "WHEN",
		"NAME", "INT", "FLOAT", "NAME_TAIL", "STRING", "PARAM", "EQ", "NE",
		"LT_GT", "LT", "LE", "GT", "GE", "STAR", "SLASH", "PERCENT", "PLUS",
		"MINUS", "CONCAT", "COLONS", "COMMA", "OPEN", "CLOSE", "SEMICOLON",
		"COMMENT", "SPACE", "UNCLOSED", "STRAY",
	}
	staticData.RuleNames = []string{
		"statement", "create", "columnDef", "entity", "typeName", "query", "showTop",
		"projection", "top", "item", "source", "kind", "nameList", "names",
		"timeRange", "instant", "where", "groupBy", "having", "orderBy", "sortKey",
		"direction", "modifier", "trace", "count", "exprs", "expr", "conjunction",
		"predicate", "test", "values", "list", "sum", "operator", "sign", "primary",
		"literal", "role", "arguments", "caseExpr", "arm", "cast", "name",
	}
	staticData.PredictionContextCache = antlr.NewPredictionContextCache()
	staticData.serializedATN = []int32{
		4, 1, 84, 500, 2, 0, 7, 0, 2, 1, 7, 1, 2, 2, 7, 2, 2, 3, 7, 3, 2, 4, 7,
		4, 2, 5, 7, 5, 2, 6, 7, 6, 2, 7, 7, 7, 2, 8, 7, 8, 2, 9, 7, 9, 2, 10, 7,
		10, 2, 11, 7, 11, 2, 12, 7, 12, 2, 13, 7, 13, 2, 14, 7, 14, 2, 15, 7, 15,
		2, 16, 7, 16, 2, 17, 7, 17, 2, 18, 7, 18, 2, 19, 7, 19, 2, 20, 7, 20, 2,
		21, 7, 21, 2, 22, 7, 22, 2, 23, 7, 23, 2, 24, 7, 24, 2, 25, 7, 25, 2, 26,
		7, 26, 2, 27, 7, 27, 2, 28, 7, 28, 2, 29, 7, 29, 2, 30, 7, 30, 2, 31, 7,
		31, 2, 32, 7, 32, 2, 33, 7, 33, 2, 34, 7, 34, 2, 35, 7, 35, 2, 36, 7, 36,
		2, 37, 7, 37, 2, 38, 7, 38, 2, 39, 7, 39, 2, 40, 7, 40, 2, 41, 7, 41, 2,
		42, 7, 42, 1, 0, 1, 0, 1, 0, 3, 0, 90, 8, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1,
		1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5, 1, 103, 8, 1, 10, 1, 12, 1, 106,
		9, 1, 3, 1, 108, 8, 1, 1, 1, 1, 1, 3, 1, 112, 8, 1, 1, 2, 1, 2, 1, 2, 1,
		2, 1, 2, 3, 2, 119, 8, 2, 1, 2, 1, 2, 1, 2, 3, 2, 124, 8, 2, 3, 2, 126,
		8, 2, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 4, 1, 4, 1, 5, 1, 5, 3, 5, 137,
		8, 5, 1, 5, 1, 5, 1, 5, 3, 5, 142, 8, 5, 1, 5, 3, 5, 145, 8, 5, 1, 5, 3,
		5, 148, 8, 5, 1, 5, 3, 5, 151, 8, 5, 1, 5, 3, 5, 154, 8, 5, 1, 5, 5, 5,
		157, 8, 5, 10, 5, 12, 5, 160, 9, 5, 1, 6, 1, 6, 1, 6, 1, 6, 1, 6, 3, 6,
		167, 8, 6, 1, 6, 3, 6, 170, 8, 6, 1, 6, 1, 6, 1, 6, 3, 6, 175, 8, 6, 1,
		6, 1, 6, 1, 6, 3, 6, 180, 8, 6, 3, 6, 182, 8, 6, 1, 6, 3, 6, 185, 8, 6,
		1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 3, 7, 192, 8, 7, 1, 7, 1, 7, 5, 7, 196, 8,
		7, 10, 7, 12, 7, 199, 9, 7, 3, 7, 201, 8, 7, 1, 8, 1, 8, 1, 8, 1, 8, 3,
		8, 207, 8, 8, 1, 9, 1, 9, 1, 9, 3, 9, 212, 8, 9, 1, 10, 1, 10, 3, 10, 216,
		8, 10, 1, 10, 1, 10, 1, 10, 3, 10, 221, 8, 10, 1, 10, 1, 10, 1, 10, 1,
		10, 3, 10, 227, 8, 10, 1, 11, 1, 11, 1, 12, 1, 12, 1, 12, 1, 12, 1, 12,
		3, 12, 236, 8, 12, 1, 13, 1, 13, 1, 13, 5, 13, 241, 8, 13, 10, 13, 12,
		13, 244, 9, 13, 1, 14, 1, 14, 1, 14, 1, 14, 1, 14, 1, 14, 1, 14, 1, 14,
		3, 14, 254, 8, 14, 1, 15, 1, 15, 3, 15, 258, 8, 15, 1, 16, 1, 16, 1, 16,
		1, 17, 1, 17, 1, 17, 1, 17, 1, 18, 1, 18, 1, 18, 1, 19, 1, 19, 1, 19, 1,
		19, 1, 19, 1, 19, 5, 19, 276, 8, 19, 10, 19, 12, 19, 279, 9, 19, 3, 19,
		281, 8, 19, 1, 20, 1, 20, 3, 20, 285, 8, 20, 1, 20, 1, 20, 3, 20, 289,
		8, 20, 1, 21, 1, 21, 1, 22, 1, 22, 1, 22, 1, 22, 1, 22, 3, 22, 298, 8,
		22, 1, 23, 1, 23, 1, 23, 1, 24, 3, 24, 304, 8, 24, 1, 24, 1, 24, 3, 24,
		308, 8, 24, 1, 25, 1, 25, 1, 25, 5, 25, 313, 8, 25, 10, 25, 12, 25, 316,
		9, 25, 1, 26, 1, 26, 1, 26, 5, 26, 321, 8, 26, 10, 26, 12, 26, 324, 9,
		26, 1, 27, 1, 27, 1, 27, 5, 27, 329, 8, 27, 10, 27, 12, 27, 332, 9, 27,
		1, 28, 5, 28, 335, 8, 28, 10, 28, 12, 28, 338, 9, 28, 1, 28, 1, 28, 5,
		28, 342, 8, 28, 10, 28, 12, 28, 345, 9, 28, 1, 29, 1, 29, 1, 29, 1, 29,
		3, 29, 351, 8, 29, 1, 29, 1, 29, 3, 29, 355, 8, 29, 1, 29, 1, 29, 1, 29,
		1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 3, 29, 368, 8,
		29, 1, 29, 1, 29, 3, 29, 372, 8, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29,
		1, 29, 1, 29, 3, 29, 381, 8, 29, 3, 29, 383, 8, 29, 1, 29, 1, 29, 3, 29,
		387, 8, 29, 1, 30, 1, 30, 3, 30, 391, 8, 30, 1, 30, 1, 30, 3, 30, 395,
		8, 30, 1, 31, 1, 31, 3, 31, 399, 8, 31, 1, 31, 1, 31, 1, 32, 5, 32, 404,
		8, 32, 10, 32, 12, 32, 407, 9, 32, 1, 32, 1, 32, 1, 32, 5, 32, 412, 8,
		32, 10, 32, 12, 32, 415, 9, 32, 1, 32, 1, 32, 5, 32, 419, 8, 32, 10, 32,
		12, 32, 422, 9, 32, 1, 33, 1, 33, 1, 34, 1, 34, 1, 35, 1, 35, 1, 35, 1,
		35, 3, 35, 432, 8, 35, 1, 35, 1, 35, 3, 35, 436, 8, 35, 1, 35, 1, 35, 3,
		35, 440, 8, 35, 1, 35, 1, 35, 1, 35, 1, 35, 1, 35, 1, 35, 3, 35, 448, 8,
		35, 1, 36, 1, 36, 1, 37, 1, 37, 1, 37, 1, 38, 1, 38, 1, 38, 3, 38, 458,
		8, 38, 1, 38, 3, 38, 461, 8, 38, 1, 38, 1, 38, 1, 38, 1, 38, 1, 38, 1,
		38, 3, 38, 469, 8, 38, 1, 39, 1, 39, 3, 39, 473, 8, 39, 1, 39, 4, 39, 476,
		8, 39, 11, 39, 12, 39, 477, 1, 39, 1, 39, 3, 39, 482, 8, 39, 1, 39, 1,
		39, 1, 40, 1, 40, 1, 40, 1, 40, 1, 40, 1, 41, 1, 41, 1, 41, 1, 41, 1, 41,
		1, 41, 1, 41, 1, 42, 1, 42, 1, 42, 0, 0, 43, 0, 2, 4, 6, 8, 10, 12, 14,
		16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44, 46, 48, 50,
		52, 54, 56, 58, 60, 62, 64, 66, 68, 70, 72, 74, 76, 78, 80, 82, 84, 0,
		13, 2, 0, 24, 24, 28, 28, 2, 0, 22, 22, 29, 29, 4, 0, 24, 24, 26, 26, 28,
		28, 31, 31, 2, 0, 63, 63, 66, 69, 2, 0, 43, 43, 46, 46, 1, 0, 17, 18, 1,
		0, 63, 69, 2, 0, 44, 44, 47, 47, 1, 0, 70, 75, 1, 0, 73, 74, 5, 0, 16,
		16, 41, 41, 54, 54, 58, 59, 62, 62, 2, 0, 34, 34, 55, 55, 3, 0, 19, 31,
		57, 57, 61, 61, 538, 0, 89, 1, 0, 0, 0, 2, 93, 1, 0, 0, 0, 4, 113, 1, 0,
		0, 0, 6, 127, 1, 0, 0, 0, 8, 132, 1, 0, 0, 0, 10, 134, 1, 0, 0, 0, 12,
		161, 1, 0, 0, 0, 14, 200, 1, 0, 0, 0, 16, 202, 1, 0, 0, 0, 18, 208, 1,
		0, 0, 0, 20, 213, 1, 0, 0, 0, 22, 228, 1, 0, 0, 0, 24, 235, 1, 0, 0, 0,
		26, 237, 1, 0, 0, 0, 28, 245, 1, 0, 0, 0, 30, 257, 1, 0, 0, 0, 32, 259,
		1, 0, 0, 0, 34, 262, 1, 0, 0, 0, 36, 266, 1, 0, 0, 0, 38, 269, 1, 0, 0,
		0, 40, 282, 1, 0, 0, 0, 42, 290, 1, 0, 0, 0, 44, 297, 1, 0, 0, 0, 46, 299,
		1, 0, 0, 0, 48, 307, 1, 0, 0, 0, 50, 309, 1, 0, 0, 0, 52, 317, 1, 0, 0,
		0, 54, 325, 1, 0, 0, 0, 56, 336, 1, 0, 0, 0, 58, 386, 1, 0, 0, 0, 60, 394,
		1, 0, 0, 0, 62, 396, 1, 0, 0, 0, 64, 405, 1, 0, 0, 0, 66, 423, 1, 0, 0,
		0, 68, 425, 1, 0, 0, 0, 70, 447, 1, 0, 0, 0, 72, 449, 1, 0, 0, 0, 74, 451,
		1, 0, 0, 0, 76, 454, 1, 0, 0, 0, 78, 470, 1, 0, 0, 0, 80, 485, 1, 0, 0,
		0, 82, 490, 1, 0, 0, 0, 84, 497, 1, 0, 0, 0, 86, 90, 3, 2, 1, 0, 87, 90,
		3, 10, 5, 0, 88, 90, 3, 12, 6, 0, 89, 86, 1, 0, 0, 0, 89, 87, 1, 0, 0,
		0, 89, 88, 1, 0, 0, 0, 90, 91, 1, 0, 0, 0, 91, 92, 5, 0, 0, 1, 92, 1, 1,
		0, 0, 0, 93, 94, 5, 36, 0, 0, 94, 95, 7, 0, 0, 0, 95, 96, 3, 84, 42, 0,
		96, 97, 5, 14, 0, 0, 97, 98, 3, 26, 13, 0, 98, 107, 5, 78, 0, 0, 99, 104,
		3, 4, 2, 0, 100, 101, 5, 77, 0, 0, 101, 103, 3, 4, 2, 0, 102, 100, 1, 0,
		0, 0, 103, 106, 1, 0, 0, 0, 104, 102, 1, 0, 0, 0, 104, 105, 1, 0, 0, 0,
		105, 108, 1, 0, 0, 0, 106, 104, 1, 0, 0, 0, 107, 99, 1, 0, 0, 0, 107, 108,
		1, 0, 0, 0, 108, 109, 1, 0, 0, 0, 109, 111, 5, 79, 0, 0, 110, 112, 3, 6,
		3, 0, 111, 110, 1, 0, 0, 0, 111, 112, 1, 0, 0, 0, 112, 3, 1, 0, 0, 0, 113,
		114, 7, 1, 0, 0, 114, 115, 3, 84, 42, 0, 115, 118, 3, 8, 4, 0, 116, 117,
		5, 13, 0, 0, 117, 119, 5, 16, 0, 0, 118, 116, 1, 0, 0, 0, 118, 119, 1,
		0, 0, 0, 119, 125, 1, 0, 0, 0, 120, 123, 5, 23, 0, 0, 121, 122, 5, 20,
		0, 0, 122, 124, 5, 61, 0, 0, 123, 121, 1, 0, 0, 0, 123, 124, 1, 0, 0, 0,
		124, 126, 1, 0, 0, 0, 125, 120, 1, 0, 0, 0, 125, 126, 1, 0, 0, 0, 126,
		5, 1, 0, 0, 0, 127, 128, 5, 21, 0, 0, 128, 129, 5, 78, 0, 0, 129, 130,
		3, 26, 13, 0, 130, 131, 5, 79, 0, 0, 131, 7, 1, 0, 0, 0, 132, 133, 5, 57,
		0, 0, 133, 9, 1, 0, 0, 0, 134, 136, 5, 1, 0, 0, 135, 137, 5, 37, 0, 0,
		136, 135, 1, 0, 0, 0, 136, 137, 1, 0, 0, 0, 137, 138, 1, 0, 0, 0, 138,
		139, 3, 14, 7, 0, 139, 141, 3, 20, 10, 0, 140, 142, 3, 28, 14, 0, 141,
		140, 1, 0, 0, 0, 141, 142, 1, 0, 0, 0, 142, 144, 1, 0, 0, 0, 143, 145,
		3, 32, 16, 0, 144, 143, 1, 0, 0, 0, 144, 145, 1, 0, 0, 0, 145, 147, 1,
		0, 0, 0, 146, 148, 3, 34, 17, 0, 147, 146, 1, 0, 0, 0, 147, 148, 1, 0,
		0, 0, 148, 150, 1, 0, 0, 0, 149, 151, 3, 36, 18, 0, 150, 149, 1, 0, 0,
		0, 150, 151, 1, 0, 0, 0, 151, 153, 1, 0, 0, 0, 152, 154, 3, 38, 19, 0,
		153, 152, 1, 0, 0, 0, 153, 154, 1, 0, 0, 0, 154, 158, 1, 0, 0, 0, 155,
		157, 3, 44, 22, 0, 156, 155, 1, 0, 0, 0, 157, 160, 1, 0, 0, 0, 158, 156,
		1, 0, 0, 0, 158, 159, 1, 0, 0, 0, 159, 11, 1, 0, 0, 0, 160, 158, 1, 0,
		0, 0, 161, 162, 5, 51, 0, 0, 162, 163, 5, 53, 0, 0, 163, 164, 3, 48, 24,
		0, 164, 166, 3, 20, 10, 0, 165, 167, 3, 28, 14, 0, 166, 165, 1, 0, 0, 0,
		166, 167, 1, 0, 0, 0, 167, 169, 1, 0, 0, 0, 168, 170, 3, 32, 16, 0, 169,
		168, 1, 0, 0, 0, 169, 170, 1, 0, 0, 0, 170, 174, 1, 0, 0, 0, 171, 172,
		5, 19, 0, 0, 172, 173, 5, 6, 0, 0, 173, 175, 5, 57, 0, 0, 174, 171, 1,
		0, 0, 0, 174, 175, 1, 0, 0, 0, 175, 181, 1, 0, 0, 0, 176, 177, 5, 5, 0,
		0, 177, 179, 5, 6, 0, 0, 178, 180, 3, 42, 21, 0, 179, 178, 1, 0, 0, 0,
		179, 180, 1, 0, 0, 0, 180, 182, 1, 0, 0, 0, 181, 176, 1, 0, 0, 0, 181,
		182, 1, 0, 0, 0, 182, 184, 1, 0, 0, 0, 183, 185, 3, 46, 23, 0, 184, 183,
		1, 0, 0, 0, 184, 185, 1, 0, 0, 0, 185, 13, 1, 0, 0, 0, 186, 201, 5, 70,
		0, 0, 187, 188, 5, 78, 0, 0, 188, 201, 5, 79, 0, 0, 189, 192, 3, 16, 8,
		0, 190, 192, 3, 18, 9, 0, 191, 189, 1, 0, 0, 0, 191, 190, 1, 0, 0, 0, 192,
		197, 1, 0, 0, 0, 193, 194, 5, 77, 0, 0, 194, 196, 3, 18, 9, 0, 195, 193,
		1, 0, 0, 0, 196, 199, 1, 0, 0, 0, 197, 195, 1, 0, 0, 0, 197, 198, 1, 0,
		0, 0, 198, 201, 1, 0, 0, 0, 199, 197, 1, 0, 0, 0, 200, 186, 1, 0, 0, 0,
		200, 187, 1, 0, 0, 0, 200, 191, 1, 0, 0, 0, 201, 15, 1, 0, 0, 0, 202, 203,
		5, 53, 0, 0, 203, 204, 3, 48, 24, 0, 204, 206, 3, 64, 32, 0, 205, 207,
		3, 42, 21, 0, 206, 205, 1, 0, 0, 0, 206, 207, 1, 0, 0, 0, 207, 17, 1, 0,
		0, 0, 208, 211, 3, 52, 26, 0, 209, 210, 5, 32, 0, 0, 210, 212, 3, 84, 42,
		0, 211, 209, 1, 0, 0, 0, 211, 212, 1, 0, 0, 0, 212, 19, 1, 0, 0, 0, 213,
		215, 5, 2, 0, 0, 214, 216, 3, 22, 11, 0, 215, 214, 1, 0, 0, 0, 215, 216,
		1, 0, 0, 0, 216, 217, 1, 0, 0, 0, 217, 220, 3, 84, 42, 0, 218, 219, 5,
		14, 0, 0, 219, 221, 3, 24, 12, 0, 220, 218, 1, 0, 0, 0, 220, 221, 1, 0,
		0, 0, 221, 226, 1, 0, 0, 0, 222, 223, 5, 25, 0, 0, 223, 224, 3, 24, 12,
		0, 224, 225, 5, 27, 0, 0, 225, 227, 1, 0, 0, 0, 226, 222, 1, 0, 0, 0, 226,
		227, 1, 0, 0, 0, 227, 21, 1, 0, 0, 0, 228, 229, 7, 2, 0, 0, 229, 23, 1,
		0, 0, 0, 230, 236, 3, 26, 13, 0, 231, 232, 5, 78, 0, 0, 232, 233, 3, 26,
		13, 0, 233, 234, 5, 79, 0, 0, 234, 236, 1, 0, 0, 0, 235, 230, 1, 0, 0,
		0, 235, 231, 1, 0, 0, 0, 236, 25, 1, 0, 0, 0, 237, 242, 3, 84, 42, 0, 238,
		239, 5, 77, 0, 0, 239, 241, 3, 84, 42, 0, 240, 238, 1, 0, 0, 0, 241, 244,
		1, 0, 0, 0, 242, 240, 1, 0, 0, 0, 242, 243, 1, 0, 0, 0, 243, 27, 1, 0,
		0, 0, 244, 242, 1, 0, 0, 0, 245, 253, 5, 30, 0, 0, 246, 247, 7, 3, 0, 0,
		247, 254, 3, 30, 15, 0, 248, 249, 5, 15, 0, 0, 249, 250, 3, 30, 15, 0,
		250, 251, 5, 11, 0, 0, 251, 252, 3, 30, 15, 0, 252, 254, 1, 0, 0, 0, 253,
		246, 1, 0, 0, 0, 253, 248, 1, 0, 0, 0, 254, 29, 1, 0, 0, 0, 255, 258, 5,
		61, 0, 0, 256, 258, 3, 48, 24, 0, 257, 255, 1, 0, 0, 0, 257, 256, 1, 0,
		0, 0, 258, 31, 1, 0, 0, 0, 259, 260, 5, 3, 0, 0, 260, 261, 3, 52, 26, 0,
		261, 33, 1, 0, 0, 0, 262, 263, 5, 4, 0, 0, 263, 264, 5, 6, 0, 0, 264, 265,
		3, 50, 25, 0, 265, 35, 1, 0, 0, 0, 266, 267, 5, 7, 0, 0, 267, 268, 3, 52,
		26, 0, 268, 37, 1, 0, 0, 0, 269, 270, 5, 5, 0, 0, 270, 280, 5, 6, 0, 0,
		271, 281, 3, 42, 21, 0, 272, 277, 3, 40, 20, 0, 273, 274, 5, 77, 0, 0,
		274, 276, 3, 40, 20, 0, 275, 273, 1, 0, 0, 0, 276, 279, 1, 0, 0, 0, 277,
		275, 1, 0, 0, 0, 277, 278, 1, 0, 0, 0, 278, 281, 1, 0, 0, 0, 279, 277,
		1, 0, 0, 0, 280, 271, 1, 0, 0, 0, 280, 272, 1, 0, 0, 0, 281, 39, 1, 0,
		0, 0, 282, 284, 3, 52, 26, 0, 283, 285, 3, 42, 21, 0, 284, 283, 1, 0, 0,
		0, 284, 285, 1, 0, 0, 0, 285, 288, 1, 0, 0, 0, 286, 287, 5, 49, 0, 0, 287,
		289, 7, 4, 0, 0, 288, 286, 1, 0, 0, 0, 288, 289, 1, 0, 0, 0, 289, 41, 1,
		0, 0, 0, 290, 291, 7, 5, 0, 0, 291, 43, 1, 0, 0, 0, 292, 293, 5, 8, 0,
		0, 293, 298, 3, 48, 24, 0, 294, 295, 5, 9, 0, 0, 295, 298, 3, 48, 24, 0,
		296, 298, 3, 46, 23, 0, 297, 292, 1, 0, 0, 0, 297, 294, 1, 0, 0, 0, 297,
		296, 1, 0, 0, 0, 298, 45, 1, 0, 0, 0, 299, 300, 5, 10, 0, 0, 300, 301,
		5, 50, 0, 0, 301, 47, 1, 0, 0, 0, 302, 304, 3, 68, 34, 0, 303, 302, 1,
		0, 0, 0, 303, 304, 1, 0, 0, 0, 304, 305, 1, 0, 0, 0, 305, 308, 5, 58, 0,
		0, 306, 308, 5, 62, 0, 0, 307, 303, 1, 0, 0, 0, 307, 306, 1, 0, 0, 0, 308,
		49, 1, 0, 0, 0, 309, 314, 3, 52, 26, 0, 310, 311, 5, 77, 0, 0, 311, 313,
		3, 52, 26, 0, 312, 310, 1, 0, 0, 0, 313, 316, 1, 0, 0, 0, 314, 312, 1,
		0, 0, 0, 314, 315, 1, 0, 0, 0, 315, 51, 1, 0, 0, 0, 316, 314, 1, 0, 0,
		0, 317, 322, 3, 54, 27, 0, 318, 319, 5, 12, 0, 0, 319, 321, 3, 54, 27,
		0, 320, 318, 1, 0, 0, 0, 321, 324, 1, 0, 0, 0, 322, 320, 1, 0, 0, 0, 322,
		323, 1, 0, 0, 0, 323, 53, 1, 0, 0, 0, 324, 322, 1, 0, 0, 0, 325, 330, 3,
		56, 28, 0, 326, 327, 5, 11, 0, 0, 327, 329, 3, 56, 28, 0, 328, 326, 1,
		0, 0, 0, 329, 332, 1, 0, 0, 0, 330, 328, 1, 0, 0, 0, 330, 331, 1, 0, 0,
		0, 331, 55, 1, 0, 0, 0, 332, 330, 1, 0, 0, 0, 333, 335, 5, 13, 0, 0, 334,
		333, 1, 0, 0, 0, 335, 338, 1, 0, 0, 0, 336, 334, 1, 0, 0, 0, 336, 337,
		1, 0, 0, 0, 337, 339, 1, 0, 0, 0, 338, 336, 1, 0, 0, 0, 339, 343, 3, 64,
		32, 0, 340, 342, 3, 58, 29, 0, 341, 340, 1, 0, 0, 0, 342, 345, 1, 0, 0,
		0, 343, 341, 1, 0, 0, 0, 343, 344, 1, 0, 0, 0, 344, 57, 1, 0, 0, 0, 345,
		343, 1, 0, 0, 0, 346, 347, 7, 6, 0, 0, 347, 387, 3, 64, 32, 0, 348, 350,
		5, 45, 0, 0, 349, 351, 5, 13, 0, 0, 350, 349, 1, 0, 0, 0, 350, 351, 1,
		0, 0, 0, 351, 352, 1, 0, 0, 0, 352, 387, 5, 16, 0, 0, 353, 355, 5, 13,
		0, 0, 354, 353, 1, 0, 0, 0, 354, 355, 1, 0, 0, 0, 355, 371, 1, 0, 0, 0,
		356, 357, 5, 14, 0, 0, 357, 372, 3, 62, 31, 0, 358, 359, 5, 15, 0, 0, 359,
		360, 3, 64, 32, 0, 360, 361, 5, 11, 0, 0, 361, 362, 3, 64, 32, 0, 362,
		372, 1, 0, 0, 0, 363, 364, 7, 7, 0, 0, 364, 367, 3, 64, 32, 0, 365, 366,
		5, 40, 0, 0, 366, 368, 3, 64, 32, 0, 367, 365, 1, 0, 0, 0, 367, 368, 1,
		0, 0, 0, 368, 372, 1, 0, 0, 0, 369, 370, 5, 35, 0, 0, 370, 372, 3, 60,
		30, 0, 371, 356, 1, 0, 0, 0, 371, 358, 1, 0, 0, 0, 371, 363, 1, 0, 0, 0,
		371, 369, 1, 0, 0, 0, 372, 387, 1, 0, 0, 0, 373, 374, 5, 48, 0, 0, 374,
		375, 5, 78, 0, 0, 375, 382, 3, 60, 30, 0, 376, 377, 5, 77, 0, 0, 377, 380,
		5, 61, 0, 0, 378, 379, 5, 77, 0, 0, 379, 381, 5, 61, 0, 0, 380, 378, 1,
		0, 0, 0, 380, 381, 1, 0, 0, 0, 381, 383, 1, 0, 0, 0, 382, 376, 1, 0, 0,
		0, 382, 383, 1, 0, 0, 0, 383, 384, 1, 0, 0, 0, 384, 385, 5, 79, 0, 0, 385,
		387, 1, 0, 0, 0, 386, 346, 1, 0, 0, 0, 386, 348, 1, 0, 0, 0, 386, 354,
		1, 0, 0, 0, 386, 373, 1, 0, 0, 0, 387, 59, 1, 0, 0, 0, 388, 395, 3, 62,
		31, 0, 389, 391, 3, 68, 34, 0, 390, 389, 1, 0, 0, 0, 390, 391, 1, 0, 0,
		0, 391, 392, 1, 0, 0, 0, 392, 395, 3, 72, 36, 0, 393, 395, 5, 61, 0, 0,
		394, 388, 1, 0, 0, 0, 394, 390, 1, 0, 0, 0, 394, 393, 1, 0, 0, 0, 395,
		61, 1, 0, 0, 0, 396, 398, 5, 78, 0, 0, 397, 399, 3, 50, 25, 0, 398, 397,
		1, 0, 0, 0, 398, 399, 1, 0, 0, 0, 399, 400, 1, 0, 0, 0, 400, 401, 5, 79,
		0, 0, 401, 63, 1, 0, 0, 0, 402, 404, 3, 68, 34, 0, 403, 402, 1, 0, 0, 0,
		404, 407, 1, 0, 0, 0, 405, 403, 1, 0, 0, 0, 405, 406, 1, 0, 0, 0, 406,
		408, 1, 0, 0, 0, 407, 405, 1, 0, 0, 0, 408, 420, 3, 70, 35, 0, 409, 413,
		3, 66, 33, 0, 410, 412, 3, 68, 34, 0, 411, 410, 1, 0, 0, 0, 412, 415, 1,
		0, 0, 0, 413, 411, 1, 0, 0, 0, 413, 414, 1, 0, 0, 0, 414, 416, 1, 0, 0,
		0, 415, 413, 1, 0, 0, 0, 416, 417, 3, 70, 35, 0, 417, 419, 1, 0, 0, 0,
		418, 409, 1, 0, 0, 0, 419, 422, 1, 0, 0, 0, 420, 418, 1, 0, 0, 0, 420,
		421, 1, 0, 0, 0, 421, 65, 1, 0, 0, 0, 422, 420, 1, 0, 0, 0, 423, 424, 7,
		8, 0, 0, 424, 67, 1, 0, 0, 0, 425, 426, 7, 9, 0, 0, 426, 69, 1, 0, 0, 0,
		427, 448, 3, 72, 36, 0, 428, 431, 5, 57, 0, 0, 429, 432, 3, 74, 37, 0,
		430, 432, 3, 76, 38, 0, 431, 429, 1, 0, 0, 0, 431, 430, 1, 0, 0, 0, 431,
		432, 1, 0, 0, 0, 432, 448, 1, 0, 0, 0, 433, 435, 5, 61, 0, 0, 434, 436,
		3, 74, 37, 0, 435, 434, 1, 0, 0, 0, 435, 436, 1, 0, 0, 0, 436, 448, 1,
		0, 0, 0, 437, 439, 5, 60, 0, 0, 438, 440, 3, 74, 37, 0, 439, 438, 1, 0,
		0, 0, 439, 440, 1, 0, 0, 0, 440, 448, 1, 0, 0, 0, 441, 442, 5, 78, 0, 0,
		442, 443, 3, 52, 26, 0, 443, 444, 5, 79, 0, 0, 444, 448, 1, 0, 0, 0, 445,
		448, 3, 78, 39, 0, 446, 448, 3, 82, 41, 0, 447, 427, 1, 0, 0, 0, 447, 428,
		1, 0, 0, 0, 447, 433, 1, 0, 0, 0, 447, 437, 1, 0, 0, 0, 447, 441, 1, 0,
		0, 0, 447, 445, 1, 0, 0, 0, 447, 446, 1, 0, 0, 0, 448, 71, 1, 0, 0, 0,
		449, 450, 7, 10, 0, 0, 450, 73, 1, 0, 0, 0, 451, 452, 5, 76, 0, 0, 452,
		453, 7, 1, 0, 0, 453, 75, 1, 0, 0, 0, 454, 460, 5, 78, 0, 0, 455, 461,
		5, 70, 0, 0, 456, 458, 5, 37, 0, 0, 457, 456, 1, 0, 0, 0, 457, 458, 1,
		0, 0, 0, 458, 459, 1, 0, 0, 0, 459, 461, 3, 50, 25, 0, 460, 455, 1, 0,
		0, 0, 460, 457, 1, 0, 0, 0, 460, 461, 1, 0, 0, 0, 461, 462, 1, 0, 0, 0,
		462, 468, 5, 79, 0, 0, 463, 464, 5, 42, 0, 0, 464, 465, 5, 78, 0, 0, 465,
		466, 3, 32, 16, 0, 466, 467, 5, 79, 0, 0, 467, 469, 1, 0, 0, 0, 468, 463,
		1, 0, 0, 0, 468, 469, 1, 0, 0, 0, 469, 77, 1, 0, 0, 0, 470, 472, 5, 33,
		0, 0, 471, 473, 3, 52, 26, 0, 472, 471, 1, 0, 0, 0, 472, 473, 1, 0, 0,
		0, 473, 475, 1, 0, 0, 0, 474, 476, 3, 80, 40, 0, 475, 474, 1, 0, 0, 0,
		476, 477, 1, 0, 0, 0, 477, 475, 1, 0, 0, 0, 477, 478, 1, 0, 0, 0, 478,
		481, 1, 0, 0, 0, 479, 480, 5, 38, 0, 0, 480, 482, 3, 52, 26, 0, 481, 479,
		1, 0, 0, 0, 481, 482, 1, 0, 0, 0, 482, 483, 1, 0, 0, 0, 483, 484, 5, 39,
		0, 0, 484, 79, 1, 0, 0, 0, 485, 486, 5, 56, 0, 0, 486, 487, 3, 52, 26,
		0, 487, 488, 5, 52, 0, 0, 488, 489, 3, 52, 26, 0, 489, 81, 1, 0, 0, 0,
		490, 491, 7, 11, 0, 0, 491, 492, 5, 78, 0, 0, 492, 493, 3, 52, 26, 0, 493,
		494, 5, 32, 0, 0, 494, 495, 3, 8, 4, 0, 495, 496, 5, 79, 0, 0, 496, 83,
		1, 0, 0, 0, 497, 498, 7, 12, 0, 0, 498, 85, 1, 0, 0, 0, 67, 89, 104, 107,
		111, 118, 123, 125, 136, 141, 144, 147, 150, 153, 158, 166, 169, 174, 179,
		181, 184, 191, 197, 200, 206, 211, 215, 220, 226, 235, 242, 253, 257, 277,
		280, 284, 288, 297, 303, 307, 314, 322, 330, 336, 343, 350, 354, 367, 371,
		380, 382, 386, 390, 394, 398, 405, 413, 420, 431, 435, 439, 447, 457, 460,
		468, 472, 477, 481,
	}
	deserializer := antlr.NewATNDeserializer(nil)
	staticData.atn = deserializer.Deserialize(staticData.serializedATN)
	atn := staticData.atn
	staticData.decisionToDFA = make([]*antlr.DFA, len(atn.DecisionToState))
	decisionToDFA := staticData.decisionToDFA
	for index, state := range atn.DecisionToState {
		decisionToDFA[index] = antlr.NewDFA(state, index)
	}
}

// BydbQLParserInit initializes any static state used to implement BydbQLParser. By default the
// static state used to implement the parser is lazily initialized during the first call to
// NewBydbQLParser(). You can call this function if you wish to initialize the static state ahead
// of time.
func BydbQLParserInit() {
	staticData := &BydbQLParserStaticData
	staticData.once.Do(bydbqlParserInit)
}

// NewBydbQLParser produces a new parser instance for the optional input antlr.TokenStream.
func NewBydbQLParser(input antlr.TokenStream) *BydbQLParser {
	BydbQLParserInit()
	this := new(BydbQLParser)
	this.BaseParser = antlr.NewBaseParser(input)
	staticData := &BydbQLParserStaticData
	this.Interpreter = antlr.NewParserATNSimulator(this, staticData.atn, staticData.decisionToDFA, staticData.PredictionContextCache)
	this.RuleNames = staticData.RuleNames
	this.LiteralNames = staticData.LiteralNames
	this.SymbolicNames = staticData.SymbolicNames
	this.GrammarFileName = "BydbQL.g4"

	return this
}

// BydbQLParser tokens.
const (
	BydbQLParserEOF         = antlr.TokenEOF
	BydbQLParserSELECT      = 1
	BydbQLParserFROM        = 2
	BydbQLParserWHERE       = 3
	BydbQLParserGROUP       = 4
	BydbQLParserORDER       = 5
	BydbQLParserBY          = 6
	BydbQLParserHAVING      = 7
	BydbQLParserLIMIT       = 8
	BydbQLParserOFFSET      = 9
	BydbQLParserWITH        = 10
	BydbQLParserAND         = 11
	BydbQLParserOR          = 12
	BydbQLParserNOT         = 13
	BydbQLParserIN          = 14
	BydbQLParserBETWEEN     = 15
	BydbQLParserNULL        = 16
	BydbQLParserASC         = 17
	BydbQLParserDESC        = 18
	BydbQLParserAGGREGATE   = 19
	BydbQLParserANALYZER    = 20
	BydbQLParserENTITY      = 21
	BydbQLParserFIELD       = 22
	BydbQLParserINDEXED     = 23
	BydbQLParserMEASURE     = 24
	BydbQLParserON          = 25
	BydbQLParserPROPERTY    = 26
	BydbQLParserSTAGES      = 27
	BydbQLParserSTREAM      = 28
	BydbQLParserTAG         = 29
	BydbQLParserTIME        = 30
	BydbQLParserTRACE       = 31
	BydbQLParserAS          = 32
	BydbQLParserCASE        = 33
	BydbQLParserCAST        = 34
	BydbQLParserCONTAINS    = 35
	BydbQLParserCREATE      = 36
	BydbQLParserDISTINCT    = 37
	BydbQLParserELSE        = 38
	BydbQLParserEND         = 39
	BydbQLParserESCAPE      = 40
	BydbQLParserFALSE       = 41
	BydbQLParserFILTER      = 42
	BydbQLParserFIRST       = 43
	BydbQLParserILIKE       = 44
	BydbQLParserIS          = 45
	BydbQLParserLAST        = 46
	BydbQLParserLIKE        = 47
	BydbQLParserMATCH       = 48
	BydbQLParserNULLS       = 49
	BydbQLParserQUERY_TRACE = 50
	BydbQLParserSHOW        = 51
	BydbQLParserTHEN        = 52
	BydbQLParserTOP         = 53
	BydbQLParserTRUE        = 54
	BydbQLParserTRY_CAST    = 55
	BydbQLParserWHEN        = 56
	BydbQLParserNAME        = 57
	BydbQLParserINT         = 58
	BydbQLParserFLOAT       = 59
	BydbQLParserNAME_TAIL   = 60
	BydbQLParserSTRING      = 61
	BydbQLParserPARAM       = 62
	BydbQLParserEQ          = 63
	BydbQLParserNE          = 64
	BydbQLParserLT_GT       = 65
	BydbQLParserLT          = 66
	BydbQLParserLE          = 67
	BydbQLParserGT          = 68
	BydbQLParserGE          = 69
	BydbQLParserSTAR        = 70
	BydbQLParserSLASH       = 71
	BydbQLParserPERCENT     = 72
	BydbQLParserPLUS        = 73
	BydbQLParserMINUS       = 74
	BydbQLParserCONCAT      = 75
	BydbQLParserCOLONS      = 76
	BydbQLParserCOMMA       = 77
	BydbQLParserOPEN        = 78
	BydbQLParserCLOSE       = 79
	BydbQLParserSEMICOLON   = 80
	BydbQLParserCOMMENT     = 81
	BydbQLParserSPACE       = 82
	BydbQLParserUNCLOSED    = 83
	BydbQLParserSTRAY       = 84
)

// BydbQLParser rules.
const (
	BydbQLParserRULE_statement   = 0
	BydbQLParserRULE_create      = 1
	BydbQLParserRULE_columnDef   = 2
	BydbQLParserRULE_entity      = 3
	BydbQLParserRULE_typeName    = 4
	BydbQLParserRULE_query       = 5
	BydbQLParserRULE_showTop     = 6
	BydbQLParserRULE_projection  = 7
	BydbQLParserRULE_top         = 8
	BydbQLParserRULE_item        = 9
	BydbQLParserRULE_source      = 10
	BydbQLParserRULE_kind        = 11
	BydbQLParserRULE_nameList    = 12
	BydbQLParserRULE_names       = 13
	BydbQLParserRULE_timeRange   = 14
	BydbQLParserRULE_instant     = 15
	BydbQLParserRULE_where       = 16
	BydbQLParserRULE_groupBy     = 17
	BydbQLParserRULE_having      = 18
	BydbQLParserRULE_orderBy     = 19
	BydbQLParserRULE_sortKey     = 20
	BydbQLParserRULE_direction   = 21
	BydbQLParserRULE_modifier    = 22
	BydbQLParserRULE_trace       = 23
	BydbQLParserRULE_count       = 24
	BydbQLParserRULE_exprs       = 25
	BydbQLParserRULE_expr        = 26
	BydbQLParserRULE_conjunction = 27
	BydbQLParserRULE_predicate   = 28
	BydbQLParserRULE_test        = 29
	BydbQLParserRULE_values      = 30
	BydbQLParserRULE_list        = 31
	BydbQLParserRULE_sum         = 32
	BydbQLParserRULE_operator    = 33
	BydbQLParserRULE_sign        = 34
	BydbQLParserRULE_primary     = 35
	BydbQLParserRULE_literal     = 36
	BydbQLParserRULE_role        = 37
	BydbQLParserRULE_arguments   = 38
	BydbQLParserRULE_caseExpr    = 39
	BydbQLParserRULE_arm         = 40
	BydbQLParserRULE_cast        = 41
	BydbQLParserRULE_name        = 42
)

// IStatementContext is an interface to support dynamic dispatch.
type IStatementContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	EOF() antlr.TerminalNode
	Create() ICreateContext
	Query() IQueryContext
	ShowTop() IShowTopContext

	// IsStatementContext differentiates from other interfaces.
	IsStatementContext()
}

type StatementContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStatementContext() *StatementContext {
	var p = new(StatementContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_statement
	return p
}

func InitEmptyStatementContext(p *StatementContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_statement
}

func (*StatementContext) IsStatementContext() {}

func NewStatementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StatementContext {
	var p = new(StatementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_statement

	return p
}

func (s *StatementContext) GetParser() antlr.Parser { return s.parser }

func (s *StatementContext) EOF() antlr.TerminalNode {
	return s.GetToken(BydbQLParserEOF, 0)
}

func (s *StatementContext) Create() ICreateContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICreateContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICreateContext)
}

func (s *StatementContext) Query() IQueryContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IQueryContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IQueryContext)
}

func (s *StatementContext) ShowTop() IShowTopContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IShowTopContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IShowTopContext)
}

func (s *StatementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StatementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Statement() (localctx IStatementContext) {
	localctx = NewStatementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 0, BydbQLParserRULE_statement)
	p.EnterOuterAlt(localctx, 1)
	p.SetState(89)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserCREATE:
		{
			p.SetState(86)
			p.Create()
		}

	case BydbQLParserSELECT:
		{
			p.SetState(87)
			p.Query()
		}

	case BydbQLParserSHOW:
		{
			p.SetState(88)
			p.ShowTop()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}
	{
		p.SetState(91)
		p.Match(BydbQLParserEOF)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ICreateContext is an interface to support dynamic dispatch.
type ICreateContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	CREATE() antlr.TerminalNode
	Name() INameContext
	IN() antlr.TerminalNode
	Names() INamesContext
	OPEN() antlr.TerminalNode
	CLOSE() antlr.TerminalNode
	MEASURE() antlr.TerminalNode
	STREAM() antlr.TerminalNode
	AllColumnDef() []IColumnDefContext
	ColumnDef(i int) IColumnDefContext
	Entity() IEntityContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsCreateContext differentiates from other interfaces.
	IsCreateContext()
}

type CreateContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCreateContext() *CreateContext {
	var p = new(CreateContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_create
	return p
}

func InitEmptyCreateContext(p *CreateContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_create
}

func (*CreateContext) IsCreateContext() {}

func NewCreateContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CreateContext {
	var p = new(CreateContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_create

	return p
}

func (s *CreateContext) GetParser() antlr.Parser { return s.parser }

func (s *CreateContext) CREATE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCREATE, 0)
}

func (s *CreateContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *CreateContext) IN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserIN, 0)
}

func (s *CreateContext) Names() INamesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INamesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INamesContext)
}

func (s *CreateContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *CreateContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *CreateContext) MEASURE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMEASURE, 0)
}

func (s *CreateContext) STREAM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTREAM, 0)
}

func (s *CreateContext) AllColumnDef() []IColumnDefContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IColumnDefContext); ok {
			len++
		}
	}

	tst := make([]IColumnDefContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IColumnDefContext); ok {
			tst[i] = t.(IColumnDefContext)
			i++
		}
	}

	return tst
}

func (s *CreateContext) ColumnDef(i int) IColumnDefContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IColumnDefContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IColumnDefContext)
}

func (s *CreateContext) Entity() IEntityContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IEntityContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IEntityContext)
}

func (s *CreateContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *CreateContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *CreateContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CreateContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Create() (localctx ICreateContext) {
	localctx = NewCreateContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 2, BydbQLParserRULE_create)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(93)
		p.Match(BydbQLParserCREATE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(94)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserMEASURE || _la == BydbQLParserSTREAM) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	{
		p.SetState(95)
		p.Name()
	}
	{
		p.SetState(96)
		p.Match(BydbQLParserIN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(97)
		p.Names()
	}
	{
		p.SetState(98)
		p.Match(BydbQLParserOPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(107)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserFIELD || _la == BydbQLParserTAG {
		{
			p.SetState(99)
			p.ColumnDef()
		}
		p.SetState(104)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == BydbQLParserCOMMA {
			{
				p.SetState(100)
				p.Match(BydbQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(101)
				p.ColumnDef()
			}

			p.SetState(106)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	}
	{
		p.SetState(109)
		p.Match(BydbQLParserCLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(111)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserENTITY {
		{
			p.SetState(110)
			p.Entity()
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IColumnDefContext is an interface to support dynamic dispatch.
type IColumnDefContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Name() INameContext
	TypeName() ITypeNameContext
	TAG() antlr.TerminalNode
	FIELD() antlr.TerminalNode
	NOT() antlr.TerminalNode
	NULL() antlr.TerminalNode
	INDEXED() antlr.TerminalNode
	ANALYZER() antlr.TerminalNode
	STRING() antlr.TerminalNode

	// IsColumnDefContext differentiates from other interfaces.
	IsColumnDefContext()
}

type ColumnDefContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyColumnDefContext() *ColumnDefContext {
	var p = new(ColumnDefContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_columnDef
	return p
}

func InitEmptyColumnDefContext(p *ColumnDefContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_columnDef
}

func (*ColumnDefContext) IsColumnDefContext() {}

func NewColumnDefContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ColumnDefContext {
	var p = new(ColumnDefContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_columnDef

	return p
}

func (s *ColumnDefContext) GetParser() antlr.Parser { return s.parser }

func (s *ColumnDefContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *ColumnDefContext) TypeName() ITypeNameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeNameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeNameContext)
}

func (s *ColumnDefContext) TAG() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTAG, 0)
}

func (s *ColumnDefContext) FIELD() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFIELD, 0)
}

func (s *ColumnDefContext) NOT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNOT, 0)
}

func (s *ColumnDefContext) NULL() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNULL, 0)
}

func (s *ColumnDefContext) INDEXED() antlr.TerminalNode {
	return s.GetToken(BydbQLParserINDEXED, 0)
}

func (s *ColumnDefContext) ANALYZER() antlr.TerminalNode {
	return s.GetToken(BydbQLParserANALYZER, 0)
}

func (s *ColumnDefContext) STRING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, 0)
}

func (s *ColumnDefContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ColumnDefContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) ColumnDef() (localctx IColumnDefContext) {
	localctx = NewColumnDefContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 4, BydbQLParserRULE_columnDef)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(113)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserFIELD || _la == BydbQLParserTAG) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	{
		p.SetState(114)
		p.Name()
	}
	{
		p.SetState(115)
		p.TypeName()
	}
	p.SetState(118)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserNOT {
		{
			p.SetState(116)
			p.Match(BydbQLParserNOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(117)
			p.Match(BydbQLParserNULL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(125)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserINDEXED {
		{
			p.SetState(120)
			p.Match(BydbQLParserINDEXED)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(123)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserANALYZER {
			{
				p.SetState(121)
				p.Match(BydbQLParserANALYZER)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(122)
				p.Match(BydbQLParserSTRING)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IEntityContext is an interface to support dynamic dispatch.
type IEntityContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	ENTITY() antlr.TerminalNode
	OPEN() antlr.TerminalNode
	Names() INamesContext
	CLOSE() antlr.TerminalNode

	// IsEntityContext differentiates from other interfaces.
	IsEntityContext()
}

type EntityContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyEntityContext() *EntityContext {
	var p = new(EntityContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_entity
	return p
}

func InitEmptyEntityContext(p *EntityContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_entity
}

func (*EntityContext) IsEntityContext() {}

func NewEntityContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *EntityContext {
	var p = new(EntityContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_entity

	return p
}

func (s *EntityContext) GetParser() antlr.Parser { return s.parser }

func (s *EntityContext) ENTITY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserENTITY, 0)
}

func (s *EntityContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *EntityContext) Names() INamesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INamesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INamesContext)
}

func (s *EntityContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *EntityContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *EntityContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Entity() (localctx IEntityContext) {
	localctx = NewEntityContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 6, BydbQLParserRULE_entity)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(127)
		p.Match(BydbQLParserENTITY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(128)
		p.Match(BydbQLParserOPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(129)
		p.Names()
	}
	{
		p.SetState(130)
		p.Match(BydbQLParserCLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ITypeNameContext is an interface to support dynamic dispatch.
type ITypeNameContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode

	// IsTypeNameContext differentiates from other interfaces.
	IsTypeNameContext()
}

type TypeNameContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTypeNameContext() *TypeNameContext {
	var p = new(TypeNameContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_typeName
	return p
}

func InitEmptyTypeNameContext(p *TypeNameContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_typeName
}

func (*TypeNameContext) IsTypeNameContext() {}

func NewTypeNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TypeNameContext {
	var p = new(TypeNameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_typeName

	return p
}

func (s *TypeNameContext) GetParser() antlr.Parser { return s.parser }

func (s *TypeNameContext) NAME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNAME, 0)
}

func (s *TypeNameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TypeNameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) TypeName() (localctx ITypeNameContext) {
	localctx = NewTypeNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 8, BydbQLParserRULE_typeName)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(132)
		p.Match(BydbQLParserNAME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IQueryContext is an interface to support dynamic dispatch.
type IQueryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	SELECT() antlr.TerminalNode
	Projection() IProjectionContext
	Source() ISourceContext
	DISTINCT() antlr.TerminalNode
	TimeRange() ITimeRangeContext
	Where() IWhereContext
	GroupBy() IGroupByContext
	Having() IHavingContext
	OrderBy() IOrderByContext
	AllModifier() []IModifierContext
	Modifier(i int) IModifierContext

	// IsQueryContext differentiates from other interfaces.
	IsQueryContext()
}

type QueryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyQueryContext() *QueryContext {
	var p = new(QueryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_query
	return p
}

func InitEmptyQueryContext(p *QueryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_query
}

func (*QueryContext) IsQueryContext() {}

func NewQueryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *QueryContext {
	var p = new(QueryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_query

	return p
}

func (s *QueryContext) GetParser() antlr.Parser { return s.parser }

func (s *QueryContext) SELECT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSELECT, 0)
}

func (s *QueryContext) Projection() IProjectionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IProjectionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IProjectionContext)
}

func (s *QueryContext) Source() ISourceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISourceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISourceContext)
}

func (s *QueryContext) DISTINCT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserDISTINCT, 0)
}

func (s *QueryContext) TimeRange() ITimeRangeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITimeRangeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITimeRangeContext)
}

func (s *QueryContext) Where() IWhereContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWhereContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWhereContext)
}

func (s *QueryContext) GroupBy() IGroupByContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IGroupByContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IGroupByContext)
}

func (s *QueryContext) Having() IHavingContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IHavingContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IHavingContext)
}

func (s *QueryContext) OrderBy() IOrderByContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOrderByContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOrderByContext)
}

func (s *QueryContext) AllModifier() []IModifierContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IModifierContext); ok {
			len++
		}
	}

	tst := make([]IModifierContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IModifierContext); ok {
			tst[i] = t.(IModifierContext)
			i++
		}
	}

	return tst
}

func (s *QueryContext) Modifier(i int) IModifierContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IModifierContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IModifierContext)
}

func (s *QueryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *QueryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Query() (localctx IQueryContext) {
	localctx = NewQueryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 10, BydbQLParserRULE_query)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(134)
		p.Match(BydbQLParserSELECT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(136)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserDISTINCT {
		{
			p.SetState(135)
			p.Match(BydbQLParserDISTINCT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(138)
		p.Projection()
	}
	{
		p.SetState(139)
		p.Source()
	}
	p.SetState(141)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserTIME {
		{
			p.SetState(140)
			p.TimeRange()
		}

	}
	p.SetState(144)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserWHERE {
		{
			p.SetState(143)
			p.Where()
		}

	}
	p.SetState(147)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserGROUP {
		{
			p.SetState(146)
			p.GroupBy()
		}

	}
	p.SetState(150)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserHAVING {
		{
			p.SetState(149)
			p.Having()
		}

	}
	p.SetState(153)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserORDER {
		{
			p.SetState(152)
			p.OrderBy()
		}

	}
	p.SetState(158)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&1792) != 0 {
		{
			p.SetState(155)
			p.Modifier()
		}

		p.SetState(160)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IShowTopContext is an interface to support dynamic dispatch.
type IShowTopContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	SHOW() antlr.TerminalNode
	TOP() antlr.TerminalNode
	Count() ICountContext
	Source() ISourceContext
	TimeRange() ITimeRangeContext
	Where() IWhereContext
	AGGREGATE() antlr.TerminalNode
	AllBY() []antlr.TerminalNode
	BY(i int) antlr.TerminalNode
	NAME() antlr.TerminalNode
	ORDER() antlr.TerminalNode
	Trace() ITraceContext
	Direction() IDirectionContext

	// IsShowTopContext differentiates from other interfaces.
	IsShowTopContext()
}

type ShowTopContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyShowTopContext() *ShowTopContext {
	var p = new(ShowTopContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_showTop
	return p
}

func InitEmptyShowTopContext(p *ShowTopContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_showTop
}

func (*ShowTopContext) IsShowTopContext() {}

func NewShowTopContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ShowTopContext {
	var p = new(ShowTopContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_showTop

	return p
}

func (s *ShowTopContext) GetParser() antlr.Parser { return s.parser }

func (s *ShowTopContext) SHOW() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSHOW, 0)
}

func (s *ShowTopContext) TOP() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTOP, 0)
}

func (s *ShowTopContext) Count() ICountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICountContext)
}

func (s *ShowTopContext) Source() ISourceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISourceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISourceContext)
}

func (s *ShowTopContext) TimeRange() ITimeRangeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITimeRangeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITimeRangeContext)
}

func (s *ShowTopContext) Where() IWhereContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWhereContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWhereContext)
}

func (s *ShowTopContext) AGGREGATE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAGGREGATE, 0)
}

func (s *ShowTopContext) AllBY() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserBY)
}

func (s *ShowTopContext) BY(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserBY, i)
}

func (s *ShowTopContext) NAME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNAME, 0)
}

func (s *ShowTopContext) ORDER() antlr.TerminalNode {
	return s.GetToken(BydbQLParserORDER, 0)
}

func (s *ShowTopContext) Trace() ITraceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITraceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITraceContext)
}

func (s *ShowTopContext) Direction() IDirectionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDirectionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDirectionContext)
}

func (s *ShowTopContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ShowTopContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) ShowTop() (localctx IShowTopContext) {
	localctx = NewShowTopContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 12, BydbQLParserRULE_showTop)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(161)
		p.Match(BydbQLParserSHOW)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(162)
		p.Match(BydbQLParserTOP)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(163)
		p.Count()
	}
	{
		p.SetState(164)
		p.Source()
	}
	p.SetState(166)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserTIME {
		{
			p.SetState(165)
			p.TimeRange()
		}

	}
	p.SetState(169)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserWHERE {
		{
			p.SetState(168)
			p.Where()
		}

	}
	p.SetState(174)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserAGGREGATE {
		{
			p.SetState(171)
			p.Match(BydbQLParserAGGREGATE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(172)
			p.Match(BydbQLParserBY)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(173)
			p.Match(BydbQLParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(181)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserORDER {
		{
			p.SetState(176)
			p.Match(BydbQLParserORDER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(177)
			p.Match(BydbQLParserBY)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(179)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserASC || _la == BydbQLParserDESC {
			{
				p.SetState(178)
				p.Direction()
			}

		}

	}
	p.SetState(184)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserWITH {
		{
			p.SetState(183)
			p.Trace()
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IProjectionContext is an interface to support dynamic dispatch.
type IProjectionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	STAR() antlr.TerminalNode
	OPEN() antlr.TerminalNode
	CLOSE() antlr.TerminalNode
	Top() ITopContext
	AllItem() []IItemContext
	Item(i int) IItemContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsProjectionContext differentiates from other interfaces.
	IsProjectionContext()
}

type ProjectionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyProjectionContext() *ProjectionContext {
	var p = new(ProjectionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_projection
	return p
}

func InitEmptyProjectionContext(p *ProjectionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_projection
}

func (*ProjectionContext) IsProjectionContext() {}

func NewProjectionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ProjectionContext {
	var p = new(ProjectionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_projection

	return p
}

func (s *ProjectionContext) GetParser() antlr.Parser { return s.parser }

func (s *ProjectionContext) STAR() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTAR, 0)
}

func (s *ProjectionContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *ProjectionContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *ProjectionContext) Top() ITopContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITopContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITopContext)
}

func (s *ProjectionContext) AllItem() []IItemContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IItemContext); ok {
			len++
		}
	}

	tst := make([]IItemContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IItemContext); ok {
			tst[i] = t.(IItemContext)
			i++
		}
	}

	return tst
}

func (s *ProjectionContext) Item(i int) IItemContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IItemContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IItemContext)
}

func (s *ProjectionContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *ProjectionContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *ProjectionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ProjectionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Projection() (localctx IProjectionContext) {
	localctx = NewProjectionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 14, BydbQLParserRULE_projection)
	var _la int

	p.SetState(200)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 22, p.GetParserRuleContext()) {
	case 1:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(186)
			p.Match(BydbQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case 2:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(187)
			p.Match(BydbQLParserOPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(188)
			p.Match(BydbQLParserCLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case 3:
		p.EnterOuterAlt(localctx, 3)
		p.SetState(191)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case BydbQLParserTOP:
			{
				p.SetState(189)
				p.Top()
			}

		case BydbQLParserNOT, BydbQLParserNULL, BydbQLParserCASE, BydbQLParserCAST, BydbQLParserFALSE, BydbQLParserTRUE, BydbQLParserTRY_CAST, BydbQLParserNAME, BydbQLParserINT, BydbQLParserFLOAT, BydbQLParserNAME_TAIL, BydbQLParserSTRING, BydbQLParserPARAM, BydbQLParserPLUS, BydbQLParserMINUS, BydbQLParserOPEN:
			{
				p.SetState(190)
				p.Item()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}
		p.SetState(197)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == BydbQLParserCOMMA {
			{
				p.SetState(193)
				p.Match(BydbQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(194)
				p.Item()
			}

			p.SetState(199)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	case antlr.ATNInvalidAltNumber:
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ITopContext is an interface to support dynamic dispatch.
type ITopContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	TOP() antlr.TerminalNode
	Count() ICountContext
	Sum() ISumContext
	Direction() IDirectionContext

	// IsTopContext differentiates from other interfaces.
	IsTopContext()
}

type TopContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTopContext() *TopContext {
	var p = new(TopContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_top
	return p
}

func InitEmptyTopContext(p *TopContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_top
}

func (*TopContext) IsTopContext() {}

func NewTopContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TopContext {
	var p = new(TopContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_top

	return p
}

func (s *TopContext) GetParser() antlr.Parser { return s.parser }

func (s *TopContext) TOP() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTOP, 0)
}

func (s *TopContext) Count() ICountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICountContext)
}

func (s *TopContext) Sum() ISumContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISumContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISumContext)
}

func (s *TopContext) Direction() IDirectionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDirectionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDirectionContext)
}

func (s *TopContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TopContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Top() (localctx ITopContext) {
	localctx = NewTopContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 16, BydbQLParserRULE_top)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(202)
		p.Match(BydbQLParserTOP)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(203)
		p.Count()
	}
	{
		p.SetState(204)
		p.Sum()
	}
	p.SetState(206)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserASC || _la == BydbQLParserDESC {
		{
			p.SetState(205)
			p.Direction()
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IItemContext is an interface to support dynamic dispatch.
type IItemContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Expr() IExprContext
	AS() antlr.TerminalNode
	Name() INameContext

	// IsItemContext differentiates from other interfaces.
	IsItemContext()
}

type ItemContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyItemContext() *ItemContext {
	var p = new(ItemContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_item
	return p
}

func InitEmptyItemContext(p *ItemContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_item
}

func (*ItemContext) IsItemContext() {}

func NewItemContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ItemContext {
	var p = new(ItemContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_item

	return p
}

func (s *ItemContext) GetParser() antlr.Parser { return s.parser }

func (s *ItemContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *ItemContext) AS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAS, 0)
}

func (s *ItemContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *ItemContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ItemContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Item() (localctx IItemContext) {
	localctx = NewItemContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 18, BydbQLParserRULE_item)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(208)
		p.Expr()
	}
	p.SetState(211)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserAS {
		{
			p.SetState(209)
			p.Match(BydbQLParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(210)
			p.Name()
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ISourceContext is an interface to support dynamic dispatch.
type ISourceContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FROM() antlr.TerminalNode
	Name() INameContext
	Kind() IKindContext
	IN() antlr.TerminalNode
	AllNameList() []INameListContext
	NameList(i int) INameListContext
	ON() antlr.TerminalNode
	STAGES() antlr.TerminalNode

	// IsSourceContext differentiates from other interfaces.
	IsSourceContext()
}

type SourceContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySourceContext() *SourceContext {
	var p = new(SourceContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_source
	return p
}

func InitEmptySourceContext(p *SourceContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_source
}

func (*SourceContext) IsSourceContext() {}

func NewSourceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SourceContext {
	var p = new(SourceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_source

	return p
}

func (s *SourceContext) GetParser() antlr.Parser { return s.parser }

func (s *SourceContext) FROM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFROM, 0)
}

func (s *SourceContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *SourceContext) Kind() IKindContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IKindContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IKindContext)
}

func (s *SourceContext) IN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserIN, 0)
}

func (s *SourceContext) AllNameList() []INameListContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(INameListContext); ok {
			len++
		}
	}

	tst := make([]INameListContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(INameListContext); ok {
			tst[i] = t.(INameListContext)
			i++
		}
	}

	return tst
}

func (s *SourceContext) NameList(i int) INameListContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameListContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameListContext)
}

func (s *SourceContext) ON() antlr.TerminalNode {
	return s.GetToken(BydbQLParserON, 0)
}

func (s *SourceContext) STAGES() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTAGES, 0)
}

func (s *SourceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SourceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Source() (localctx ISourceContext) {
	localctx = NewSourceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 20, BydbQLParserRULE_source)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(213)
		p.Match(BydbQLParserFROM)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(215)
	p.GetErrorHandler().Sync(p)

	if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 25, p.GetParserRuleContext()) == 1 {
		{
			p.SetState(214)
			p.Kind()
		}

	} else if p.HasError() { // JIM
		goto errorExit
	}
	{
		p.SetState(217)
		p.Name()
	}
	p.SetState(220)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserIN {
		{
			p.SetState(218)
			p.Match(BydbQLParserIN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(219)
			p.NameList()
		}

	}
	p.SetState(226)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserON {
		{
			p.SetState(222)
			p.Match(BydbQLParserON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(223)
			p.NameList()
		}
		{
			p.SetState(224)
			p.Match(BydbQLParserSTAGES)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IKindContext is an interface to support dynamic dispatch.
type IKindContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	MEASURE() antlr.TerminalNode
	STREAM() antlr.TerminalNode
	TRACE() antlr.TerminalNode
	PROPERTY() antlr.TerminalNode

	// IsKindContext differentiates from other interfaces.
	IsKindContext()
}

type KindContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyKindContext() *KindContext {
	var p = new(KindContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_kind
	return p
}

func InitEmptyKindContext(p *KindContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_kind
}

func (*KindContext) IsKindContext() {}

func NewKindContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *KindContext {
	var p = new(KindContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_kind

	return p
}

func (s *KindContext) GetParser() antlr.Parser { return s.parser }

func (s *KindContext) MEASURE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMEASURE, 0)
}

func (s *KindContext) STREAM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTREAM, 0)
}

func (s *KindContext) TRACE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTRACE, 0)
}

func (s *KindContext) PROPERTY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPROPERTY, 0)
}

func (s *KindContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *KindContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Kind() (localctx IKindContext) {
	localctx = NewKindContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 22, BydbQLParserRULE_kind)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(228)
		_la = p.GetTokenStream().LA(1)

		if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&2499805184) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// INameListContext is an interface to support dynamic dispatch.
type INameListContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Names() INamesContext
	OPEN() antlr.TerminalNode
	CLOSE() antlr.TerminalNode

	// IsNameListContext differentiates from other interfaces.
	IsNameListContext()
}

type NameListContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyNameListContext() *NameListContext {
	var p = new(NameListContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_nameList
	return p
}

func InitEmptyNameListContext(p *NameListContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_nameList
}

func (*NameListContext) IsNameListContext() {}

func NewNameListContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *NameListContext {
	var p = new(NameListContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_nameList

	return p
}

func (s *NameListContext) GetParser() antlr.Parser { return s.parser }

func (s *NameListContext) Names() INamesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INamesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INamesContext)
}

func (s *NameListContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *NameListContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *NameListContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *NameListContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) NameList() (localctx INameListContext) {
	localctx = NewNameListContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 24, BydbQLParserRULE_nameList)
	p.SetState(235)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserAGGREGATE, BydbQLParserANALYZER, BydbQLParserENTITY, BydbQLParserFIELD, BydbQLParserINDEXED, BydbQLParserMEASURE, BydbQLParserON, BydbQLParserPROPERTY, BydbQLParserSTAGES, BydbQLParserSTREAM, BydbQLParserTAG, BydbQLParserTIME, BydbQLParserTRACE, BydbQLParserNAME, BydbQLParserSTRING:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(230)
			p.Names()
		}

	case BydbQLParserOPEN:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(231)
			p.Match(BydbQLParserOPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(232)
			p.Names()
		}
		{
			p.SetState(233)
			p.Match(BydbQLParserCLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// INamesContext is an interface to support dynamic dispatch.
type INamesContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllName() []INameContext
	Name(i int) INameContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsNamesContext differentiates from other interfaces.
	IsNamesContext()
}

type NamesContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyNamesContext() *NamesContext {
	var p = new(NamesContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_names
	return p
}

func InitEmptyNamesContext(p *NamesContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_names
}

func (*NamesContext) IsNamesContext() {}

func NewNamesContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *NamesContext {
	var p = new(NamesContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_names

	return p
}

func (s *NamesContext) GetParser() antlr.Parser { return s.parser }

func (s *NamesContext) AllName() []INameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(INameContext); ok {
			len++
		}
	}

	tst := make([]INameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(INameContext); ok {
			tst[i] = t.(INameContext)
			i++
		}
	}

	return tst
}

func (s *NamesContext) Name(i int) INameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *NamesContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *NamesContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *NamesContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *NamesContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Names() (localctx INamesContext) {
	localctx = NewNamesContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 26, BydbQLParserRULE_names)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(237)
		p.Name()
	}
	p.SetState(242)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserCOMMA {
		{
			p.SetState(238)
			p.Match(BydbQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(239)
			p.Name()
		}

		p.SetState(244)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ITimeRangeContext is an interface to support dynamic dispatch.
type ITimeRangeContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	TIME() antlr.TerminalNode
	AllInstant() []IInstantContext
	Instant(i int) IInstantContext
	BETWEEN() antlr.TerminalNode
	AND() antlr.TerminalNode
	EQ() antlr.TerminalNode
	LT() antlr.TerminalNode
	LE() antlr.TerminalNode
	GT() antlr.TerminalNode
	GE() antlr.TerminalNode

	// IsTimeRangeContext differentiates from other interfaces.
	IsTimeRangeContext()
}

type TimeRangeContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTimeRangeContext() *TimeRangeContext {
	var p = new(TimeRangeContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_timeRange
	return p
}

func InitEmptyTimeRangeContext(p *TimeRangeContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_timeRange
}

func (*TimeRangeContext) IsTimeRangeContext() {}

func NewTimeRangeContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TimeRangeContext {
	var p = new(TimeRangeContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_timeRange

	return p
}

func (s *TimeRangeContext) GetParser() antlr.Parser { return s.parser }

func (s *TimeRangeContext) TIME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTIME, 0)
}

func (s *TimeRangeContext) AllInstant() []IInstantContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IInstantContext); ok {
			len++
		}
	}

	tst := make([]IInstantContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IInstantContext); ok {
			tst[i] = t.(IInstantContext)
			i++
		}
	}

	return tst
}

func (s *TimeRangeContext) Instant(i int) IInstantContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInstantContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInstantContext)
}

func (s *TimeRangeContext) BETWEEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserBETWEEN, 0)
}

func (s *TimeRangeContext) AND() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAND, 0)
}

func (s *TimeRangeContext) EQ() antlr.TerminalNode {
	return s.GetToken(BydbQLParserEQ, 0)
}

func (s *TimeRangeContext) LT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLT, 0)
}

func (s *TimeRangeContext) LE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLE, 0)
}

func (s *TimeRangeContext) GT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserGT, 0)
}

func (s *TimeRangeContext) GE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserGE, 0)
}

func (s *TimeRangeContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TimeRangeContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) TimeRange() (localctx ITimeRangeContext) {
	localctx = NewTimeRangeContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 28, BydbQLParserRULE_timeRange)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(245)
		p.Match(BydbQLParserTIME)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(253)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserEQ, BydbQLParserLT, BydbQLParserLE, BydbQLParserGT, BydbQLParserGE:
		{
			p.SetState(246)
			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-63)) & ^0x3f) == 0 && ((int64(1)<<(_la-63))&121) != 0) {
				p.GetErrorHandler().RecoverInline(p)
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(247)
			p.Instant()
		}

	case BydbQLParserBETWEEN:
		{
			p.SetState(248)
			p.Match(BydbQLParserBETWEEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(249)
			p.Instant()
		}
		{
			p.SetState(250)
			p.Match(BydbQLParserAND)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(251)
			p.Instant()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IInstantContext is an interface to support dynamic dispatch.
type IInstantContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	STRING() antlr.TerminalNode
	Count() ICountContext

	// IsInstantContext differentiates from other interfaces.
	IsInstantContext()
}

type InstantContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyInstantContext() *InstantContext {
	var p = new(InstantContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_instant
	return p
}

func InitEmptyInstantContext(p *InstantContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_instant
}

func (*InstantContext) IsInstantContext() {}

func NewInstantContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *InstantContext {
	var p = new(InstantContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_instant

	return p
}

func (s *InstantContext) GetParser() antlr.Parser { return s.parser }

func (s *InstantContext) STRING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, 0)
}

func (s *InstantContext) Count() ICountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICountContext)
}

func (s *InstantContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *InstantContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Instant() (localctx IInstantContext) {
	localctx = NewInstantContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 30, BydbQLParserRULE_instant)
	p.SetState(257)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserSTRING:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(255)
			p.Match(BydbQLParserSTRING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case BydbQLParserINT, BydbQLParserPARAM, BydbQLParserPLUS, BydbQLParserMINUS:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(256)
			p.Count()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IWhereContext is an interface to support dynamic dispatch.
type IWhereContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WHERE() antlr.TerminalNode
	Expr() IExprContext

	// IsWhereContext differentiates from other interfaces.
	IsWhereContext()
}

type WhereContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyWhereContext() *WhereContext {
	var p = new(WhereContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_where
	return p
}

func InitEmptyWhereContext(p *WhereContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_where
}

func (*WhereContext) IsWhereContext() {}

func NewWhereContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *WhereContext {
	var p = new(WhereContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_where

	return p
}

func (s *WhereContext) GetParser() antlr.Parser { return s.parser }

func (s *WhereContext) WHERE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserWHERE, 0)
}

func (s *WhereContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *WhereContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *WhereContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Where() (localctx IWhereContext) {
	localctx = NewWhereContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 32, BydbQLParserRULE_where)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(259)
		p.Match(BydbQLParserWHERE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(260)
		p.Expr()
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IGroupByContext is an interface to support dynamic dispatch.
type IGroupByContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	GROUP() antlr.TerminalNode
	BY() antlr.TerminalNode
	Exprs() IExprsContext

	// IsGroupByContext differentiates from other interfaces.
	IsGroupByContext()
}

type GroupByContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyGroupByContext() *GroupByContext {
	var p = new(GroupByContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_groupBy
	return p
}

func InitEmptyGroupByContext(p *GroupByContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_groupBy
}

func (*GroupByContext) IsGroupByContext() {}

func NewGroupByContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *GroupByContext {
	var p = new(GroupByContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_groupBy

	return p
}

func (s *GroupByContext) GetParser() antlr.Parser { return s.parser }

func (s *GroupByContext) GROUP() antlr.TerminalNode {
	return s.GetToken(BydbQLParserGROUP, 0)
}

func (s *GroupByContext) BY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserBY, 0)
}

func (s *GroupByContext) Exprs() IExprsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprsContext)
}

func (s *GroupByContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *GroupByContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) GroupBy() (localctx IGroupByContext) {
	localctx = NewGroupByContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 34, BydbQLParserRULE_groupBy)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(262)
		p.Match(BydbQLParserGROUP)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(263)
		p.Match(BydbQLParserBY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(264)
		p.Exprs()
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IHavingContext is an interface to support dynamic dispatch.
type IHavingContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	HAVING() antlr.TerminalNode
	Expr() IExprContext

	// IsHavingContext differentiates from other interfaces.
	IsHavingContext()
}

type HavingContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyHavingContext() *HavingContext {
	var p = new(HavingContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_having
	return p
}

func InitEmptyHavingContext(p *HavingContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_having
}

func (*HavingContext) IsHavingContext() {}

func NewHavingContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *HavingContext {
	var p = new(HavingContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_having

	return p
}

func (s *HavingContext) GetParser() antlr.Parser { return s.parser }

func (s *HavingContext) HAVING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserHAVING, 0)
}

func (s *HavingContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *HavingContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *HavingContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Having() (localctx IHavingContext) {
	localctx = NewHavingContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 36, BydbQLParserRULE_having)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(266)
		p.Match(BydbQLParserHAVING)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(267)
		p.Expr()
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IOrderByContext is an interface to support dynamic dispatch.
type IOrderByContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	ORDER() antlr.TerminalNode
	BY() antlr.TerminalNode
	Direction() IDirectionContext
	AllSortKey() []ISortKeyContext
	SortKey(i int) ISortKeyContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsOrderByContext differentiates from other interfaces.
	IsOrderByContext()
}

type OrderByContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyOrderByContext() *OrderByContext {
	var p = new(OrderByContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_orderBy
	return p
}

func InitEmptyOrderByContext(p *OrderByContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_orderBy
}

func (*OrderByContext) IsOrderByContext() {}

func NewOrderByContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OrderByContext {
	var p = new(OrderByContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_orderBy

	return p
}

func (s *OrderByContext) GetParser() antlr.Parser { return s.parser }

func (s *OrderByContext) ORDER() antlr.TerminalNode {
	return s.GetToken(BydbQLParserORDER, 0)
}

func (s *OrderByContext) BY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserBY, 0)
}

func (s *OrderByContext) Direction() IDirectionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDirectionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDirectionContext)
}

func (s *OrderByContext) AllSortKey() []ISortKeyContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISortKeyContext); ok {
			len++
		}
	}

	tst := make([]ISortKeyContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISortKeyContext); ok {
			tst[i] = t.(ISortKeyContext)
			i++
		}
	}

	return tst
}

func (s *OrderByContext) SortKey(i int) ISortKeyContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISortKeyContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISortKeyContext)
}

func (s *OrderByContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *OrderByContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *OrderByContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OrderByContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) OrderBy() (localctx IOrderByContext) {
	localctx = NewOrderByContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 38, BydbQLParserRULE_orderBy)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(269)
		p.Match(BydbQLParserORDER)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(270)
		p.Match(BydbQLParserBY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(280)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserASC, BydbQLParserDESC:
		{
			p.SetState(271)
			p.Direction()
		}

	case BydbQLParserNOT, BydbQLParserNULL, BydbQLParserCASE, BydbQLParserCAST, BydbQLParserFALSE, BydbQLParserTRUE, BydbQLParserTRY_CAST, BydbQLParserNAME, BydbQLParserINT, BydbQLParserFLOAT, BydbQLParserNAME_TAIL, BydbQLParserSTRING, BydbQLParserPARAM, BydbQLParserPLUS, BydbQLParserMINUS, BydbQLParserOPEN:
		{
			p.SetState(272)
			p.SortKey()
		}
		p.SetState(277)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == BydbQLParserCOMMA {
			{
				p.SetState(273)
				p.Match(BydbQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(274)
				p.SortKey()
			}

			p.SetState(279)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ISortKeyContext is an interface to support dynamic dispatch.
type ISortKeyContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Expr() IExprContext
	Direction() IDirectionContext
	NULLS() antlr.TerminalNode
	FIRST() antlr.TerminalNode
	LAST() antlr.TerminalNode

	// IsSortKeyContext differentiates from other interfaces.
	IsSortKeyContext()
}

type SortKeyContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySortKeyContext() *SortKeyContext {
	var p = new(SortKeyContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sortKey
	return p
}

func InitEmptySortKeyContext(p *SortKeyContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sortKey
}

func (*SortKeyContext) IsSortKeyContext() {}

func NewSortKeyContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SortKeyContext {
	var p = new(SortKeyContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_sortKey

	return p
}

func (s *SortKeyContext) GetParser() antlr.Parser { return s.parser }

func (s *SortKeyContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *SortKeyContext) Direction() IDirectionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDirectionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDirectionContext)
}

func (s *SortKeyContext) NULLS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNULLS, 0)
}

func (s *SortKeyContext) FIRST() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFIRST, 0)
}

func (s *SortKeyContext) LAST() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLAST, 0)
}

func (s *SortKeyContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SortKeyContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) SortKey() (localctx ISortKeyContext) {
	localctx = NewSortKeyContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 40, BydbQLParserRULE_sortKey)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(282)
		p.Expr()
	}
	p.SetState(284)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserASC || _la == BydbQLParserDESC {
		{
			p.SetState(283)
			p.Direction()
		}

	}
	p.SetState(288)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserNULLS {
		{
			p.SetState(286)
			p.Match(BydbQLParserNULLS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(287)
			_la = p.GetTokenStream().LA(1)

			if !(_la == BydbQLParserFIRST || _la == BydbQLParserLAST) {
				p.GetErrorHandler().RecoverInline(p)
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IDirectionContext is an interface to support dynamic dispatch.
type IDirectionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	ASC() antlr.TerminalNode
	DESC() antlr.TerminalNode

	// IsDirectionContext differentiates from other interfaces.
	IsDirectionContext()
}

type DirectionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyDirectionContext() *DirectionContext {
	var p = new(DirectionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_direction
	return p
}

func InitEmptyDirectionContext(p *DirectionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_direction
}

func (*DirectionContext) IsDirectionContext() {}

func NewDirectionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *DirectionContext {
	var p = new(DirectionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_direction

	return p
}

func (s *DirectionContext) GetParser() antlr.Parser { return s.parser }

func (s *DirectionContext) ASC() antlr.TerminalNode {
	return s.GetToken(BydbQLParserASC, 0)
}

func (s *DirectionContext) DESC() antlr.TerminalNode {
	return s.GetToken(BydbQLParserDESC, 0)
}

func (s *DirectionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *DirectionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Direction() (localctx IDirectionContext) {
	localctx = NewDirectionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 42, BydbQLParserRULE_direction)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(290)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserASC || _la == BydbQLParserDESC) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IModifierContext is an interface to support dynamic dispatch.
type IModifierContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	LIMIT() antlr.TerminalNode
	Count() ICountContext
	OFFSET() antlr.TerminalNode
	Trace() ITraceContext

	// IsModifierContext differentiates from other interfaces.
	IsModifierContext()
}

type ModifierContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyModifierContext() *ModifierContext {
	var p = new(ModifierContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_modifier
	return p
}

func InitEmptyModifierContext(p *ModifierContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_modifier
}

func (*ModifierContext) IsModifierContext() {}

func NewModifierContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ModifierContext {
	var p = new(ModifierContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_modifier

	return p
}

func (s *ModifierContext) GetParser() antlr.Parser { return s.parser }

func (s *ModifierContext) LIMIT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLIMIT, 0)
}

func (s *ModifierContext) Count() ICountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICountContext)
}

func (s *ModifierContext) OFFSET() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOFFSET, 0)
}

func (s *ModifierContext) Trace() ITraceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITraceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITraceContext)
}

func (s *ModifierContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ModifierContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Modifier() (localctx IModifierContext) {
	localctx = NewModifierContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 44, BydbQLParserRULE_modifier)
	p.SetState(297)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserLIMIT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(292)
			p.Match(BydbQLParserLIMIT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(293)
			p.Count()
		}

	case BydbQLParserOFFSET:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(294)
			p.Match(BydbQLParserOFFSET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(295)
			p.Count()
		}

	case BydbQLParserWITH:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(296)
			p.Trace()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ITraceContext is an interface to support dynamic dispatch.
type ITraceContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WITH() antlr.TerminalNode
	QUERY_TRACE() antlr.TerminalNode

	// IsTraceContext differentiates from other interfaces.
	IsTraceContext()
}

type TraceContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTraceContext() *TraceContext {
	var p = new(TraceContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_trace
	return p
}

func InitEmptyTraceContext(p *TraceContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_trace
}

func (*TraceContext) IsTraceContext() {}

func NewTraceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TraceContext {
	var p = new(TraceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_trace

	return p
}

func (s *TraceContext) GetParser() antlr.Parser { return s.parser }

func (s *TraceContext) WITH() antlr.TerminalNode {
	return s.GetToken(BydbQLParserWITH, 0)
}

func (s *TraceContext) QUERY_TRACE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserQUERY_TRACE, 0)
}

func (s *TraceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TraceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Trace() (localctx ITraceContext) {
	localctx = NewTraceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 46, BydbQLParserRULE_trace)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(299)
		p.Match(BydbQLParserWITH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(300)
		p.Match(BydbQLParserQUERY_TRACE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ICountContext is an interface to support dynamic dispatch.
type ICountContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	INT() antlr.TerminalNode
	Sign() ISignContext
	PARAM() antlr.TerminalNode

	// IsCountContext differentiates from other interfaces.
	IsCountContext()
}

type CountContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCountContext() *CountContext {
	var p = new(CountContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_count
	return p
}

func InitEmptyCountContext(p *CountContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_count
}

func (*CountContext) IsCountContext() {}

func NewCountContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CountContext {
	var p = new(CountContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_count

	return p
}

func (s *CountContext) GetParser() antlr.Parser { return s.parser }

func (s *CountContext) INT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserINT, 0)
}

func (s *CountContext) Sign() ISignContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignContext)
}

func (s *CountContext) PARAM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPARAM, 0)
}

func (s *CountContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CountContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Count() (localctx ICountContext) {
	localctx = NewCountContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 48, BydbQLParserRULE_count)
	var _la int

	p.SetState(307)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserINT, BydbQLParserPLUS, BydbQLParserMINUS:
		p.EnterOuterAlt(localctx, 1)
		p.SetState(303)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserPLUS || _la == BydbQLParserMINUS {
			{
				p.SetState(302)
				p.Sign()
			}

		}
		{
			p.SetState(305)
			p.Match(BydbQLParserINT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case BydbQLParserPARAM:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(306)
			p.Match(BydbQLParserPARAM)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IExprsContext is an interface to support dynamic dispatch.
type IExprsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllExpr() []IExprContext
	Expr(i int) IExprContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsExprsContext differentiates from other interfaces.
	IsExprsContext()
}

type ExprsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyExprsContext() *ExprsContext {
	var p = new(ExprsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_exprs
	return p
}

func InitEmptyExprsContext(p *ExprsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_exprs
}

func (*ExprsContext) IsExprsContext() {}

func NewExprsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExprsContext {
	var p = new(ExprsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_exprs

	return p
}

func (s *ExprsContext) GetParser() antlr.Parser { return s.parser }

func (s *ExprsContext) AllExpr() []IExprContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExprContext); ok {
			len++
		}
	}

	tst := make([]IExprContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExprContext); ok {
			tst[i] = t.(IExprContext)
			i++
		}
	}

	return tst
}

func (s *ExprsContext) Expr(i int) IExprContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *ExprsContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *ExprsContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *ExprsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExprsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Exprs() (localctx IExprsContext) {
	localctx = NewExprsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 50, BydbQLParserRULE_exprs)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(309)
		p.Expr()
	}
	p.SetState(314)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserCOMMA {
		{
			p.SetState(310)
			p.Match(BydbQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(311)
			p.Expr()
		}

		p.SetState(316)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IExprContext is an interface to support dynamic dispatch.
type IExprContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllConjunction() []IConjunctionContext
	Conjunction(i int) IConjunctionContext
	AllOR() []antlr.TerminalNode
	OR(i int) antlr.TerminalNode

	// IsExprContext differentiates from other interfaces.
	IsExprContext()
}

type ExprContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyExprContext() *ExprContext {
	var p = new(ExprContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_expr
	return p
}

func InitEmptyExprContext(p *ExprContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_expr
}

func (*ExprContext) IsExprContext() {}

func NewExprContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExprContext {
	var p = new(ExprContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_expr

	return p
}

func (s *ExprContext) GetParser() antlr.Parser { return s.parser }

func (s *ExprContext) AllConjunction() []IConjunctionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IConjunctionContext); ok {
			len++
		}
	}

	tst := make([]IConjunctionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IConjunctionContext); ok {
			tst[i] = t.(IConjunctionContext)
			i++
		}
	}

	return tst
}

func (s *ExprContext) Conjunction(i int) IConjunctionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IConjunctionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IConjunctionContext)
}

func (s *ExprContext) AllOR() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserOR)
}

func (s *ExprContext) OR(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserOR, i)
}

func (s *ExprContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExprContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Expr() (localctx IExprContext) {
	localctx = NewExprContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 52, BydbQLParserRULE_expr)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(317)
		p.Conjunction()
	}
	p.SetState(322)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserOR {
		{
			p.SetState(318)
			p.Match(BydbQLParserOR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(319)
			p.Conjunction()
		}

		p.SetState(324)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IConjunctionContext is an interface to support dynamic dispatch.
type IConjunctionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllPredicate() []IPredicateContext
	Predicate(i int) IPredicateContext
	AllAND() []antlr.TerminalNode
	AND(i int) antlr.TerminalNode

	// IsConjunctionContext differentiates from other interfaces.
	IsConjunctionContext()
}

type ConjunctionContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyConjunctionContext() *ConjunctionContext {
	var p = new(ConjunctionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_conjunction
	return p
}

func InitEmptyConjunctionContext(p *ConjunctionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_conjunction
}

func (*ConjunctionContext) IsConjunctionContext() {}

func NewConjunctionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ConjunctionContext {
	var p = new(ConjunctionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_conjunction

	return p
}

func (s *ConjunctionContext) GetParser() antlr.Parser { return s.parser }

func (s *ConjunctionContext) AllPredicate() []IPredicateContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IPredicateContext); ok {
			len++
		}
	}

	tst := make([]IPredicateContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IPredicateContext); ok {
			tst[i] = t.(IPredicateContext)
			i++
		}
	}

	return tst
}

func (s *ConjunctionContext) Predicate(i int) IPredicateContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPredicateContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPredicateContext)
}

func (s *ConjunctionContext) AllAND() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserAND)
}

func (s *ConjunctionContext) AND(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserAND, i)
}

func (s *ConjunctionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ConjunctionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Conjunction() (localctx IConjunctionContext) {
	localctx = NewConjunctionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 54, BydbQLParserRULE_conjunction)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(325)
		p.Predicate()
	}
	p.SetState(330)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserAND {
		{
			p.SetState(326)
			p.Match(BydbQLParserAND)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(327)
			p.Predicate()
		}

		p.SetState(332)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IPredicateContext is an interface to support dynamic dispatch.
type IPredicateContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Sum() ISumContext
	AllNOT() []antlr.TerminalNode
	NOT(i int) antlr.TerminalNode
	AllTest() []ITestContext
	Test(i int) ITestContext

	// IsPredicateContext differentiates from other interfaces.
	IsPredicateContext()
}

type PredicateContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPredicateContext() *PredicateContext {
	var p = new(PredicateContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_predicate
	return p
}

func InitEmptyPredicateContext(p *PredicateContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_predicate
}

func (*PredicateContext) IsPredicateContext() {}

func NewPredicateContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PredicateContext {
	var p = new(PredicateContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_predicate

	return p
}

func (s *PredicateContext) GetParser() antlr.Parser { return s.parser }

func (s *PredicateContext) Sum() ISumContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISumContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISumContext)
}

func (s *PredicateContext) AllNOT() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserNOT)
}

func (s *PredicateContext) NOT(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserNOT, i)
}

func (s *PredicateContext) AllTest() []ITestContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ITestContext); ok {
			len++
		}
	}

	tst := make([]ITestContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ITestContext); ok {
			tst[i] = t.(ITestContext)
			i++
		}
	}

	return tst
}

func (s *PredicateContext) Test(i int) ITestContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITestContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITestContext)
}

func (s *PredicateContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PredicateContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Predicate() (localctx IPredicateContext) {
	localctx = NewPredicateContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 56, BydbQLParserRULE_predicate)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(336)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserNOT {
		{
			p.SetState(333)
			p.Match(BydbQLParserNOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

		p.SetState(338)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(339)
		p.Sum()
	}
	p.SetState(343)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-13)) & ^0x3f) == 0 && ((int64(1)<<(_la-13))&142989346155266055) != 0 {
		{
			p.SetState(340)
			p.Test()
		}

		p.SetState(345)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ITestContext is an interface to support dynamic dispatch.
type ITestContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllSum() []ISumContext
	Sum(i int) ISumContext
	EQ() antlr.TerminalNode
	NE() antlr.TerminalNode
	LT_GT() antlr.TerminalNode
	LT() antlr.TerminalNode
	LE() antlr.TerminalNode
	GT() antlr.TerminalNode
	GE() antlr.TerminalNode
	IS() antlr.TerminalNode
	NULL() antlr.TerminalNode
	NOT() antlr.TerminalNode
	IN() antlr.TerminalNode
	List() IListContext
	BETWEEN() antlr.TerminalNode
	AND() antlr.TerminalNode
	CONTAINS() antlr.TerminalNode
	Values() IValuesContext
	LIKE() antlr.TerminalNode
	ILIKE() antlr.TerminalNode
	ESCAPE() antlr.TerminalNode
	MATCH() antlr.TerminalNode
	OPEN() antlr.TerminalNode
	CLOSE() antlr.TerminalNode
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	AllSTRING() []antlr.TerminalNode
	STRING(i int) antlr.TerminalNode

	// IsTestContext differentiates from other interfaces.
	IsTestContext()
}

type TestContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTestContext() *TestContext {
	var p = new(TestContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_test
	return p
}

func InitEmptyTestContext(p *TestContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_test
}

func (*TestContext) IsTestContext() {}

func NewTestContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TestContext {
	var p = new(TestContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_test

	return p
}

func (s *TestContext) GetParser() antlr.Parser { return s.parser }

func (s *TestContext) AllSum() []ISumContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISumContext); ok {
			len++
		}
	}

	tst := make([]ISumContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISumContext); ok {
			tst[i] = t.(ISumContext)
			i++
		}
	}

	return tst
}

func (s *TestContext) Sum(i int) ISumContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISumContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISumContext)
}

func (s *TestContext) EQ() antlr.TerminalNode {
	return s.GetToken(BydbQLParserEQ, 0)
}

func (s *TestContext) NE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNE, 0)
}

func (s *TestContext) LT_GT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLT_GT, 0)
}

func (s *TestContext) LT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLT, 0)
}

func (s *TestContext) LE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLE, 0)
}

func (s *TestContext) GT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserGT, 0)
}

func (s *TestContext) GE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserGE, 0)
}

func (s *TestContext) IS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserIS, 0)
}

func (s *TestContext) NULL() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNULL, 0)
}

func (s *TestContext) NOT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNOT, 0)
}

func (s *TestContext) IN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserIN, 0)
}

func (s *TestContext) List() IListContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IListContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IListContext)
}

func (s *TestContext) BETWEEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserBETWEEN, 0)
}

func (s *TestContext) AND() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAND, 0)
}

func (s *TestContext) CONTAINS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCONTAINS, 0)
}

func (s *TestContext) Values() IValuesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IValuesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IValuesContext)
}

func (s *TestContext) LIKE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserLIKE, 0)
}

func (s *TestContext) ILIKE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserILIKE, 0)
}

func (s *TestContext) ESCAPE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserESCAPE, 0)
}

func (s *TestContext) MATCH() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMATCH, 0)
}

func (s *TestContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *TestContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *TestContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCOMMA)
}

func (s *TestContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOMMA, i)
}

func (s *TestContext) AllSTRING() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserSTRING)
}

func (s *TestContext) STRING(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, i)
}

func (s *TestContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TestContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Test() (localctx ITestContext) {
	localctx = NewTestContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 58, BydbQLParserRULE_test)
	var _la int

	p.SetState(386)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserEQ, BydbQLParserNE, BydbQLParserLT_GT, BydbQLParserLT, BydbQLParserLE, BydbQLParserGT, BydbQLParserGE:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(346)
			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-63)) & ^0x3f) == 0 && ((int64(1)<<(_la-63))&127) != 0) {
				p.GetErrorHandler().RecoverInline(p)
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(347)
			p.Sum()
		}

	case BydbQLParserIS:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(348)
			p.Match(BydbQLParserIS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(350)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserNOT {
			{
				p.SetState(349)
				p.Match(BydbQLParserNOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(352)
			p.Match(BydbQLParserNULL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case BydbQLParserNOT, BydbQLParserIN, BydbQLParserBETWEEN, BydbQLParserCONTAINS, BydbQLParserILIKE, BydbQLParserLIKE:
		p.EnterOuterAlt(localctx, 3)
		p.SetState(354)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserNOT {
			{
				p.SetState(353)
				p.Match(BydbQLParserNOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		p.SetState(371)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case BydbQLParserIN:
			{
				p.SetState(356)
				p.Match(BydbQLParserIN)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(357)
				p.List()
			}

		case BydbQLParserBETWEEN:
			{
				p.SetState(358)
				p.Match(BydbQLParserBETWEEN)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(359)
				p.Sum()
			}
			{
				p.SetState(360)
				p.Match(BydbQLParserAND)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(361)
				p.Sum()
			}

		case BydbQLParserILIKE, BydbQLParserLIKE:
			{
				p.SetState(363)
				_la = p.GetTokenStream().LA(1)

				if !(_la == BydbQLParserILIKE || _la == BydbQLParserLIKE) {
					p.GetErrorHandler().RecoverInline(p)
				} else {
					p.GetErrorHandler().ReportMatch(p)
					p.Consume()
				}
			}
			{
				p.SetState(364)
				p.Sum()
			}
			p.SetState(367)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			if _la == BydbQLParserESCAPE {
				{
					p.SetState(365)
					p.Match(BydbQLParserESCAPE)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}
				{
					p.SetState(366)
					p.Sum()
				}

			}

		case BydbQLParserCONTAINS:
			{
				p.SetState(369)
				p.Match(BydbQLParserCONTAINS)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(370)
				p.Values()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case BydbQLParserMATCH:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(373)
			p.Match(BydbQLParserMATCH)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(374)
			p.Match(BydbQLParserOPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(375)
			p.Values()
		}
		p.SetState(382)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserCOMMA {
			{
				p.SetState(376)
				p.Match(BydbQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(377)
				p.Match(BydbQLParserSTRING)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			p.SetState(380)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			if _la == BydbQLParserCOMMA {
				{
					p.SetState(378)
					p.Match(BydbQLParserCOMMA)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}
				{
					p.SetState(379)
					p.Match(BydbQLParserSTRING)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}

			}

		}
		{
			p.SetState(384)
			p.Match(BydbQLParserCLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IValuesContext is an interface to support dynamic dispatch.
type IValuesContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	List() IListContext
	Literal() ILiteralContext
	Sign() ISignContext
	STRING() antlr.TerminalNode

	// IsValuesContext differentiates from other interfaces.
	IsValuesContext()
}

type ValuesContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyValuesContext() *ValuesContext {
	var p = new(ValuesContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_values
	return p
}

func InitEmptyValuesContext(p *ValuesContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_values
}

func (*ValuesContext) IsValuesContext() {}

func NewValuesContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ValuesContext {
	var p = new(ValuesContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_values

	return p
}

func (s *ValuesContext) GetParser() antlr.Parser { return s.parser }

func (s *ValuesContext) List() IListContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IListContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IListContext)
}

func (s *ValuesContext) Literal() ILiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ILiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ILiteralContext)
}

func (s *ValuesContext) Sign() ISignContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignContext)
}

func (s *ValuesContext) STRING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, 0)
}

func (s *ValuesContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ValuesContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Values() (localctx IValuesContext) {
	localctx = NewValuesContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 60, BydbQLParserRULE_values)
	var _la int

	p.SetState(394)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserOPEN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(388)
			p.List()
		}

	case BydbQLParserNULL, BydbQLParserFALSE, BydbQLParserTRUE, BydbQLParserINT, BydbQLParserFLOAT, BydbQLParserPARAM, BydbQLParserPLUS, BydbQLParserMINUS:
		p.EnterOuterAlt(localctx, 2)
		p.SetState(390)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserPLUS || _la == BydbQLParserMINUS {
			{
				p.SetState(389)
				p.Sign()
			}

		}
		{
			p.SetState(392)
			p.Literal()
		}

	case BydbQLParserSTRING:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(393)
			p.Match(BydbQLParserSTRING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IListContext is an interface to support dynamic dispatch.
type IListContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	OPEN() antlr.TerminalNode
	CLOSE() antlr.TerminalNode
	Exprs() IExprsContext

	// IsListContext differentiates from other interfaces.
	IsListContext()
}

type ListContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyListContext() *ListContext {
	var p = new(ListContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_list
	return p
}

func InitEmptyListContext(p *ListContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_list
}

func (*ListContext) IsListContext() {}

func NewListContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ListContext {
	var p = new(ListContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_list

	return p
}

func (s *ListContext) GetParser() antlr.Parser { return s.parser }

func (s *ListContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *ListContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *ListContext) Exprs() IExprsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprsContext)
}

func (s *ListContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ListContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) List() (localctx IListContext) {
	localctx = NewListContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 62, BydbQLParserRULE_list)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(396)
		p.Match(BydbQLParserOPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(398)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&9133302269100498944) != 0) || ((int64((_la-73)) & ^0x3f) == 0 && ((int64(1)<<(_la-73))&35) != 0) {
		{
			p.SetState(397)
			p.Exprs()
		}

	}
	{
		p.SetState(400)
		p.Match(BydbQLParserCLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ISumContext is an interface to support dynamic dispatch.
type ISumContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllPrimary() []IPrimaryContext
	Primary(i int) IPrimaryContext
	AllSign() []ISignContext
	Sign(i int) ISignContext
	AllOperator() []IOperatorContext
	Operator(i int) IOperatorContext

	// IsSumContext differentiates from other interfaces.
	IsSumContext()
}

type SumContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySumContext() *SumContext {
	var p = new(SumContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sum
	return p
}

func InitEmptySumContext(p *SumContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sum
}

func (*SumContext) IsSumContext() {}

func NewSumContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SumContext {
	var p = new(SumContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_sum

	return p
}

func (s *SumContext) GetParser() antlr.Parser { return s.parser }

func (s *SumContext) AllPrimary() []IPrimaryContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IPrimaryContext); ok {
			len++
		}
	}

	tst := make([]IPrimaryContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IPrimaryContext); ok {
			tst[i] = t.(IPrimaryContext)
			i++
		}
	}

	return tst
}

func (s *SumContext) Primary(i int) IPrimaryContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPrimaryContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPrimaryContext)
}

func (s *SumContext) AllSign() []ISignContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISignContext); ok {
			len++
		}
	}

	tst := make([]ISignContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISignContext); ok {
			tst[i] = t.(ISignContext)
			i++
		}
	}

	return tst
}

func (s *SumContext) Sign(i int) ISignContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISignContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISignContext)
}

func (s *SumContext) AllOperator() []IOperatorContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IOperatorContext); ok {
			len++
		}
	}

	tst := make([]IOperatorContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IOperatorContext); ok {
			tst[i] = t.(IOperatorContext)
			i++
		}
	}

	return tst
}

func (s *SumContext) Operator(i int) IOperatorContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperatorContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperatorContext)
}

func (s *SumContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SumContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Sum() (localctx ISumContext) {
	localctx = NewSumContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 64, BydbQLParserRULE_sum)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(405)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == BydbQLParserPLUS || _la == BydbQLParserMINUS {
		{
			p.SetState(402)
			p.Sign()
		}

		p.SetState(407)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(408)
		p.Primary()
	}
	p.SetState(420)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-70)) & ^0x3f) == 0 && ((int64(1)<<(_la-70))&63) != 0 {
		{
			p.SetState(409)
			p.Operator()
		}
		p.SetState(413)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == BydbQLParserPLUS || _la == BydbQLParserMINUS {
			{
				p.SetState(410)
				p.Sign()
			}

			p.SetState(415)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}
		{
			p.SetState(416)
			p.Primary()
		}

		p.SetState(422)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IOperatorContext is an interface to support dynamic dispatch.
type IOperatorContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	STAR() antlr.TerminalNode
	SLASH() antlr.TerminalNode
	PERCENT() antlr.TerminalNode
	PLUS() antlr.TerminalNode
	MINUS() antlr.TerminalNode
	CONCAT() antlr.TerminalNode

	// IsOperatorContext differentiates from other interfaces.
	IsOperatorContext()
}

type OperatorContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyOperatorContext() *OperatorContext {
	var p = new(OperatorContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_operator
	return p
}

func InitEmptyOperatorContext(p *OperatorContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_operator
}

func (*OperatorContext) IsOperatorContext() {}

func NewOperatorContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OperatorContext {
	var p = new(OperatorContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_operator

	return p
}

func (s *OperatorContext) GetParser() antlr.Parser { return s.parser }

func (s *OperatorContext) STAR() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTAR, 0)
}

func (s *OperatorContext) SLASH() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSLASH, 0)
}

func (s *OperatorContext) PERCENT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPERCENT, 0)
}

func (s *OperatorContext) PLUS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPLUS, 0)
}

func (s *OperatorContext) MINUS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMINUS, 0)
}

func (s *OperatorContext) CONCAT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCONCAT, 0)
}

func (s *OperatorContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OperatorContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Operator() (localctx IOperatorContext) {
	localctx = NewOperatorContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 66, BydbQLParserRULE_operator)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(423)
		_la = p.GetTokenStream().LA(1)

		if !((int64((_la-70)) & ^0x3f) == 0 && ((int64(1)<<(_la-70))&63) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ISignContext is an interface to support dynamic dispatch.
type ISignContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	MINUS() antlr.TerminalNode
	PLUS() antlr.TerminalNode

	// IsSignContext differentiates from other interfaces.
	IsSignContext()
}

type SignContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySignContext() *SignContext {
	var p = new(SignContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sign
	return p
}

func InitEmptySignContext(p *SignContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_sign
}

func (*SignContext) IsSignContext() {}

func NewSignContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SignContext {
	var p = new(SignContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_sign

	return p
}

func (s *SignContext) GetParser() antlr.Parser { return s.parser }

func (s *SignContext) MINUS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMINUS, 0)
}

func (s *SignContext) PLUS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPLUS, 0)
}

func (s *SignContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SignContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Sign() (localctx ISignContext) {
	localctx = NewSignContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 68, BydbQLParserRULE_sign)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(425)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserPLUS || _la == BydbQLParserMINUS) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IPrimaryContext is an interface to support dynamic dispatch.
type IPrimaryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Literal() ILiteralContext
	NAME() antlr.TerminalNode
	Role() IRoleContext
	Arguments() IArgumentsContext
	STRING() antlr.TerminalNode
	NAME_TAIL() antlr.TerminalNode
	OPEN() antlr.TerminalNode
	Expr() IExprContext
	CLOSE() antlr.TerminalNode
	CaseExpr() ICaseExprContext
	Cast() ICastContext

	// IsPrimaryContext differentiates from other interfaces.
	IsPrimaryContext()
}

type PrimaryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyPrimaryContext() *PrimaryContext {
	var p = new(PrimaryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_primary
	return p
}

func InitEmptyPrimaryContext(p *PrimaryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_primary
}

func (*PrimaryContext) IsPrimaryContext() {}

func NewPrimaryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PrimaryContext {
	var p = new(PrimaryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_primary

	return p
}

func (s *PrimaryContext) GetParser() antlr.Parser { return s.parser }

func (s *PrimaryContext) Literal() ILiteralContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ILiteralContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ILiteralContext)
}

func (s *PrimaryContext) NAME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNAME, 0)
}

func (s *PrimaryContext) Role() IRoleContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IRoleContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IRoleContext)
}

func (s *PrimaryContext) Arguments() IArgumentsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArgumentsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArgumentsContext)
}

func (s *PrimaryContext) STRING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, 0)
}

func (s *PrimaryContext) NAME_TAIL() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNAME_TAIL, 0)
}

func (s *PrimaryContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *PrimaryContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *PrimaryContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *PrimaryContext) CaseExpr() ICaseExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICaseExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICaseExprContext)
}

func (s *PrimaryContext) Cast() ICastContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICastContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICastContext)
}

func (s *PrimaryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PrimaryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Primary() (localctx IPrimaryContext) {
	localctx = NewPrimaryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 70, BydbQLParserRULE_primary)
	var _la int

	p.SetState(447)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case BydbQLParserNULL, BydbQLParserFALSE, BydbQLParserTRUE, BydbQLParserINT, BydbQLParserFLOAT, BydbQLParserPARAM:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(427)
			p.Literal()
		}

	case BydbQLParserNAME:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(428)
			p.Match(BydbQLParserNAME)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(431)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		switch p.GetTokenStream().LA(1) {
		case BydbQLParserCOLONS:
			{
				p.SetState(429)
				p.Role()
			}

		case BydbQLParserOPEN:
			{
				p.SetState(430)
				p.Arguments()
			}

		case BydbQLParserEOF, BydbQLParserFROM, BydbQLParserGROUP, BydbQLParserORDER, BydbQLParserHAVING, BydbQLParserLIMIT, BydbQLParserOFFSET, BydbQLParserWITH, BydbQLParserAND, BydbQLParserOR, BydbQLParserNOT, BydbQLParserIN, BydbQLParserBETWEEN, BydbQLParserASC, BydbQLParserDESC, BydbQLParserAGGREGATE, BydbQLParserAS, BydbQLParserCONTAINS, BydbQLParserELSE, BydbQLParserEND, BydbQLParserESCAPE, BydbQLParserILIKE, BydbQLParserIS, BydbQLParserLIKE, BydbQLParserMATCH, BydbQLParserNULLS, BydbQLParserTHEN, BydbQLParserWHEN, BydbQLParserEQ, BydbQLParserNE, BydbQLParserLT_GT, BydbQLParserLT, BydbQLParserLE, BydbQLParserGT, BydbQLParserGE, BydbQLParserSTAR, BydbQLParserSLASH, BydbQLParserPERCENT, BydbQLParserPLUS, BydbQLParserMINUS, BydbQLParserCONCAT, BydbQLParserCOMMA, BydbQLParserCLOSE:

		default:
		}

	case BydbQLParserSTRING:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(433)
			p.Match(BydbQLParserSTRING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(435)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserCOLONS {
			{
				p.SetState(434)
				p.Role()
			}

		}

	case BydbQLParserNAME_TAIL:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(437)
			p.Match(BydbQLParserNAME_TAIL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(439)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserCOLONS {
			{
				p.SetState(438)
				p.Role()
			}

		}

	case BydbQLParserOPEN:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(441)
			p.Match(BydbQLParserOPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(442)
			p.Expr()
		}
		{
			p.SetState(443)
			p.Match(BydbQLParserCLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case BydbQLParserCASE:
		p.EnterOuterAlt(localctx, 6)
		{
			p.SetState(445)
			p.CaseExpr()
		}

	case BydbQLParserCAST, BydbQLParserTRY_CAST:
		p.EnterOuterAlt(localctx, 7)
		{
			p.SetState(446)
			p.Cast()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ILiteralContext is an interface to support dynamic dispatch.
type ILiteralContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	INT() antlr.TerminalNode
	FLOAT() antlr.TerminalNode
	TRUE() antlr.TerminalNode
	FALSE() antlr.TerminalNode
	NULL() antlr.TerminalNode
	PARAM() antlr.TerminalNode

	// IsLiteralContext differentiates from other interfaces.
	IsLiteralContext()
}

type LiteralContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyLiteralContext() *LiteralContext {
	var p = new(LiteralContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_literal
	return p
}

func InitEmptyLiteralContext(p *LiteralContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_literal
}

func (*LiteralContext) IsLiteralContext() {}

func NewLiteralContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *LiteralContext {
	var p = new(LiteralContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_literal

	return p
}

func (s *LiteralContext) GetParser() antlr.Parser { return s.parser }

func (s *LiteralContext) INT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserINT, 0)
}

func (s *LiteralContext) FLOAT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFLOAT, 0)
}

func (s *LiteralContext) TRUE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTRUE, 0)
}

func (s *LiteralContext) FALSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFALSE, 0)
}

func (s *LiteralContext) NULL() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNULL, 0)
}

func (s *LiteralContext) PARAM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPARAM, 0)
}

func (s *LiteralContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *LiteralContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Literal() (localctx ILiteralContext) {
	localctx = NewLiteralContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 72, BydbQLParserRULE_literal)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(449)
		_la = p.GetTokenStream().LA(1)

		if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&5494393744415326208) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IRoleContext is an interface to support dynamic dispatch.
type IRoleContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	COLONS() antlr.TerminalNode
	TAG() antlr.TerminalNode
	FIELD() antlr.TerminalNode

	// IsRoleContext differentiates from other interfaces.
	IsRoleContext()
}

type RoleContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyRoleContext() *RoleContext {
	var p = new(RoleContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_role
	return p
}

func InitEmptyRoleContext(p *RoleContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_role
}

func (*RoleContext) IsRoleContext() {}

func NewRoleContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *RoleContext {
	var p = new(RoleContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_role

	return p
}

func (s *RoleContext) GetParser() antlr.Parser { return s.parser }

func (s *RoleContext) COLONS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCOLONS, 0)
}

func (s *RoleContext) TAG() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTAG, 0)
}

func (s *RoleContext) FIELD() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFIELD, 0)
}

func (s *RoleContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *RoleContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Role() (localctx IRoleContext) {
	localctx = NewRoleContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 74, BydbQLParserRULE_role)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(451)
		p.Match(BydbQLParserCOLONS)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(452)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserFIELD || _la == BydbQLParserTAG) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IArgumentsContext is an interface to support dynamic dispatch.
type IArgumentsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllOPEN() []antlr.TerminalNode
	OPEN(i int) antlr.TerminalNode
	AllCLOSE() []antlr.TerminalNode
	CLOSE(i int) antlr.TerminalNode
	STAR() antlr.TerminalNode
	Exprs() IExprsContext
	FILTER() antlr.TerminalNode
	Where() IWhereContext
	DISTINCT() antlr.TerminalNode

	// IsArgumentsContext differentiates from other interfaces.
	IsArgumentsContext()
}

type ArgumentsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArgumentsContext() *ArgumentsContext {
	var p = new(ArgumentsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_arguments
	return p
}

func InitEmptyArgumentsContext(p *ArgumentsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_arguments
}

func (*ArgumentsContext) IsArgumentsContext() {}

func NewArgumentsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArgumentsContext {
	var p = new(ArgumentsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_arguments

	return p
}

func (s *ArgumentsContext) GetParser() antlr.Parser { return s.parser }

func (s *ArgumentsContext) AllOPEN() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserOPEN)
}

func (s *ArgumentsContext) OPEN(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, i)
}

func (s *ArgumentsContext) AllCLOSE() []antlr.TerminalNode {
	return s.GetTokens(BydbQLParserCLOSE)
}

func (s *ArgumentsContext) CLOSE(i int) antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, i)
}

func (s *ArgumentsContext) STAR() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTAR, 0)
}

func (s *ArgumentsContext) Exprs() IExprsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprsContext)
}

func (s *ArgumentsContext) FILTER() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFILTER, 0)
}

func (s *ArgumentsContext) Where() IWhereContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWhereContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWhereContext)
}

func (s *ArgumentsContext) DISTINCT() antlr.TerminalNode {
	return s.GetToken(BydbQLParserDISTINCT, 0)
}

func (s *ArgumentsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArgumentsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Arguments() (localctx IArgumentsContext) {
	localctx = NewArgumentsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 76, BydbQLParserRULE_arguments)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(454)
		p.Match(BydbQLParserOPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(460)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case BydbQLParserSTAR:
		{
			p.SetState(455)
			p.Match(BydbQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case BydbQLParserNOT, BydbQLParserNULL, BydbQLParserCASE, BydbQLParserCAST, BydbQLParserDISTINCT, BydbQLParserFALSE, BydbQLParserTRUE, BydbQLParserTRY_CAST, BydbQLParserNAME, BydbQLParserINT, BydbQLParserFLOAT, BydbQLParserNAME_TAIL, BydbQLParserSTRING, BydbQLParserPARAM, BydbQLParserPLUS, BydbQLParserMINUS, BydbQLParserOPEN:
		p.SetState(457)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == BydbQLParserDISTINCT {
			{
				p.SetState(456)
				p.Match(BydbQLParserDISTINCT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(459)
			p.Exprs()
		}

	case BydbQLParserCLOSE:

	default:
	}
	{
		p.SetState(462)
		p.Match(BydbQLParserCLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(468)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserFILTER {
		{
			p.SetState(463)
			p.Match(BydbQLParserFILTER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(464)
			p.Match(BydbQLParserOPEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(465)
			p.Where()
		}
		{
			p.SetState(466)
			p.Match(BydbQLParserCLOSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ICaseExprContext is an interface to support dynamic dispatch.
type ICaseExprContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	CASE() antlr.TerminalNode
	END() antlr.TerminalNode
	AllExpr() []IExprContext
	Expr(i int) IExprContext
	AllArm() []IArmContext
	Arm(i int) IArmContext
	ELSE() antlr.TerminalNode

	// IsCaseExprContext differentiates from other interfaces.
	IsCaseExprContext()
}

type CaseExprContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCaseExprContext() *CaseExprContext {
	var p = new(CaseExprContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_caseExpr
	return p
}

func InitEmptyCaseExprContext(p *CaseExprContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_caseExpr
}

func (*CaseExprContext) IsCaseExprContext() {}

func NewCaseExprContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CaseExprContext {
	var p = new(CaseExprContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_caseExpr

	return p
}

func (s *CaseExprContext) GetParser() antlr.Parser { return s.parser }

func (s *CaseExprContext) CASE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCASE, 0)
}

func (s *CaseExprContext) END() antlr.TerminalNode {
	return s.GetToken(BydbQLParserEND, 0)
}

func (s *CaseExprContext) AllExpr() []IExprContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExprContext); ok {
			len++
		}
	}

	tst := make([]IExprContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExprContext); ok {
			tst[i] = t.(IExprContext)
			i++
		}
	}

	return tst
}

func (s *CaseExprContext) Expr(i int) IExprContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *CaseExprContext) AllArm() []IArmContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IArmContext); ok {
			len++
		}
	}

	tst := make([]IArmContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IArmContext); ok {
			tst[i] = t.(IArmContext)
			i++
		}
	}

	return tst
}

func (s *CaseExprContext) Arm(i int) IArmContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArmContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArmContext)
}

func (s *CaseExprContext) ELSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserELSE, 0)
}

func (s *CaseExprContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CaseExprContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) CaseExpr() (localctx ICaseExprContext) {
	localctx = NewCaseExprContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 78, BydbQLParserRULE_caseExpr)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(470)
		p.Match(BydbQLParserCASE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(472)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&9133302269100498944) != 0) || ((int64((_la-73)) & ^0x3f) == 0 && ((int64(1)<<(_la-73))&35) != 0) {
		{
			p.SetState(471)
			p.Expr()
		}

	}
	p.SetState(475)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ok := true; ok; ok = _la == BydbQLParserWHEN {
		{
			p.SetState(474)
			p.Arm()
		}

		p.SetState(477)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(481)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == BydbQLParserELSE {
		{
			p.SetState(479)
			p.Match(BydbQLParserELSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(480)
			p.Expr()
		}

	}
	{
		p.SetState(483)
		p.Match(BydbQLParserEND)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// IArmContext is an interface to support dynamic dispatch.
type IArmContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WHEN() antlr.TerminalNode
	AllExpr() []IExprContext
	Expr(i int) IExprContext
	THEN() antlr.TerminalNode

	// IsArmContext differentiates from other interfaces.
	IsArmContext()
}

type ArmContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyArmContext() *ArmContext {
	var p = new(ArmContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_arm
	return p
}

func InitEmptyArmContext(p *ArmContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_arm
}

func (*ArmContext) IsArmContext() {}

func NewArmContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArmContext {
	var p = new(ArmContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_arm

	return p
}

func (s *ArmContext) GetParser() antlr.Parser { return s.parser }

func (s *ArmContext) WHEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserWHEN, 0)
}

func (s *ArmContext) AllExpr() []IExprContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExprContext); ok {
			len++
		}
	}

	tst := make([]IExprContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExprContext); ok {
			tst[i] = t.(IExprContext)
			i++
		}
	}

	return tst
}

func (s *ArmContext) Expr(i int) IExprContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *ArmContext) THEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTHEN, 0)
}

func (s *ArmContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArmContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Arm() (localctx IArmContext) {
	localctx = NewArmContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 80, BydbQLParserRULE_arm)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(485)
		p.Match(BydbQLParserWHEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(486)
		p.Expr()
	}
	{
		p.SetState(487)
		p.Match(BydbQLParserTHEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(488)
		p.Expr()
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// ICastContext is an interface to support dynamic dispatch.
type ICastContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	OPEN() antlr.TerminalNode
	Expr() IExprContext
	AS() antlr.TerminalNode
	TypeName() ITypeNameContext
	CLOSE() antlr.TerminalNode
	CAST() antlr.TerminalNode
	TRY_CAST() antlr.TerminalNode

	// IsCastContext differentiates from other interfaces.
	IsCastContext()
}

type CastContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCastContext() *CastContext {
	var p = new(CastContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_cast
	return p
}

func InitEmptyCastContext(p *CastContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_cast
}

func (*CastContext) IsCastContext() {}

func NewCastContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CastContext {
	var p = new(CastContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_cast

	return p
}

func (s *CastContext) GetParser() antlr.Parser { return s.parser }

func (s *CastContext) OPEN() antlr.TerminalNode {
	return s.GetToken(BydbQLParserOPEN, 0)
}

func (s *CastContext) Expr() IExprContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExprContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExprContext)
}

func (s *CastContext) AS() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAS, 0)
}

func (s *CastContext) TypeName() ITypeNameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITypeNameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITypeNameContext)
}

func (s *CastContext) CLOSE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCLOSE, 0)
}

func (s *CastContext) CAST() antlr.TerminalNode {
	return s.GetToken(BydbQLParserCAST, 0)
}

func (s *CastContext) TRY_CAST() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTRY_CAST, 0)
}

func (s *CastContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CastContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Cast() (localctx ICastContext) {
	localctx = NewCastContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 82, BydbQLParserRULE_cast)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(490)
		_la = p.GetTokenStream().LA(1)

		if !(_la == BydbQLParserCAST || _la == BydbQLParserTRY_CAST) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	{
		p.SetState(491)
		p.Match(BydbQLParserOPEN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(492)
		p.Expr()
	}
	{
		p.SetState(493)
		p.Match(BydbQLParserAS)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(494)
		p.TypeName()
	}
	{
		p.SetState(495)
		p.Match(BydbQLParserCLOSE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}

// INameContext is an interface to support dynamic dispatch.
type INameContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	NAME() antlr.TerminalNode
	STRING() antlr.TerminalNode
	AGGREGATE() antlr.TerminalNode
	ANALYZER() antlr.TerminalNode
	ENTITY() antlr.TerminalNode
	FIELD() antlr.TerminalNode
	INDEXED() antlr.TerminalNode
	MEASURE() antlr.TerminalNode
	ON() antlr.TerminalNode
	PROPERTY() antlr.TerminalNode
	STAGES() antlr.TerminalNode
	STREAM() antlr.TerminalNode
	TAG() antlr.TerminalNode
	TIME() antlr.TerminalNode
	TRACE() antlr.TerminalNode

	// IsNameContext differentiates from other interfaces.
	IsNameContext()
}

type NameContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyNameContext() *NameContext {
	var p = new(NameContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_name
	return p
}

func InitEmptyNameContext(p *NameContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = BydbQLParserRULE_name
}

func (*NameContext) IsNameContext() {}

func NewNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *NameContext {
	var p = new(NameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = BydbQLParserRULE_name

	return p
}

func (s *NameContext) GetParser() antlr.Parser { return s.parser }

func (s *NameContext) NAME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserNAME, 0)
}

func (s *NameContext) STRING() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTRING, 0)
}

func (s *NameContext) AGGREGATE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserAGGREGATE, 0)
}

func (s *NameContext) ANALYZER() antlr.TerminalNode {
	return s.GetToken(BydbQLParserANALYZER, 0)
}

func (s *NameContext) ENTITY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserENTITY, 0)
}

func (s *NameContext) FIELD() antlr.TerminalNode {
	return s.GetToken(BydbQLParserFIELD, 0)
}

func (s *NameContext) INDEXED() antlr.TerminalNode {
	return s.GetToken(BydbQLParserINDEXED, 0)
}

func (s *NameContext) MEASURE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserMEASURE, 0)
}

func (s *NameContext) ON() antlr.TerminalNode {
	return s.GetToken(BydbQLParserON, 0)
}

func (s *NameContext) PROPERTY() antlr.TerminalNode {
	return s.GetToken(BydbQLParserPROPERTY, 0)
}

func (s *NameContext) STAGES() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTAGES, 0)
}

func (s *NameContext) STREAM() antlr.TerminalNode {
	return s.GetToken(BydbQLParserSTREAM, 0)
}

func (s *NameContext) TAG() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTAG, 0)
}

func (s *NameContext) TIME() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTIME, 0)
}

func (s *NameContext) TRACE() antlr.TerminalNode {
	return s.GetToken(BydbQLParserTRACE, 0)
}

func (s *NameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *NameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *BydbQLParser) Name() (localctx INameContext) {
	localctx = NewNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 84, BydbQLParserRULE_name)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(497)
		_la = p.GetTokenStream().LA(1)

		if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&2449958201583992832) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}

errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	if false {
		goto errorExit
	}
	return localctx
}
