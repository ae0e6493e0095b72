// BydbQL as qlc compiles it. After a change, run "make generate".
//
// A file is statements, each ended by ';' (optional on the last). They are parsed
// one at a time, so that a mistake in one does not hide those of the next.
//
// Three things depend on spacing or position, which a context-free rule cannot see.
// compiler/syntax settles them between the lexer and the parser, and so nearly
// every decision below takes one token:
//   - In an expression, a keyword that is not reserved arrives as NAME wherever it
//     stands for a column. So does a reserved one before '::' or inside a-b.
//   - Elsewhere, words joined by '-' or '*' without spaces arrive as one NAME.
//   - HAVING between a column and its values arrives as CONTAINS.
grammar BydbQL;

options { caseInsensitive = true; }

statement : (create | query | showTop) EOF ;

// Schemas

create    : CREATE (MEASURE | STREAM) name IN names '(' (columnDef (',' columnDef)*)? ')' entity? ;
columnDef : (TAG | FIELD) name typeName (NOT NULL)? (INDEXED (ANALYZER STRING)?)? ;
entity    : ENTITY '(' names ')' ;
typeName  : NAME ;

// Queries

query   : SELECT DISTINCT? projection source timeRange? where? groupBy? having? orderBy? modifier* ;
showTop : SHOW TOP count source timeRange? where? (AGGREGATE BY NAME)? (ORDER BY direction?)? trace? ;

projection : '*' | '(' ')' | (top | item) (',' item)* ;
top        : TOP count sum direction? ;
item       : expr (AS name)? ;

source   : FROM kind? name (IN nameList)? (ON nameList STAGES)? ;
kind     : MEASURE | STREAM | TRACE | PROPERTY ;
nameList : names | '(' names ')' ;
names    : name (',' name)* ;

timeRange : TIME (('=' | '<' | '<=' | '>' | '>=') instant | BETWEEN instant AND instant) ;
instant   : STRING | count ;
where     : WHERE expr ;
groupBy   : GROUP BY exprs ;
having    : HAVING expr ;
orderBy   : ORDER BY (direction | sortKey (',' sortKey)*) ;
sortKey   : expr direction? (NULLS (FIRST | LAST))? ;
direction : ASC | DESC ;
modifier  : LIMIT count | OFFSET count | trace ;
trace     : WITH QUERY_TRACE ;
count     : sign? INT | PARAM ;

// Expressions. Repetition is written as loops, so that only brackets make the parser recurse.

exprs       : expr (',' expr)* ;
expr        : conjunction (OR conjunction)* ;
conjunction : predicate (AND predicate)* ;
predicate   : NOT* sum test* ;

test
    : ('=' | '!=' | '<>' | '<' | '<=' | '>' | '>=') sum
    | IS NOT? NULL
    | NOT? (IN list | BETWEEN sum AND sum | (LIKE | ILIKE) sum (ESCAPE sum)? | CONTAINS values)
    | MATCH '(' values (',' STRING (',' STRING)?)? ')'
    ;
values : list | sign? literal | STRING ;
list   : '(' exprs? ')' ;

// Tightest first: sign; * / %; + -; ||. The tree is shaped later, because in a-b*c
// only the schema knows whether a-b is one column.
sum      : sign* primary (operator sign* primary)* ;
operator : '*' | '/' | '%' | '+' | '-' | '||' ;
sign     : '-' | '+' ;

primary
    : literal
    | NAME (role | arguments)?
    | STRING role?
    | NAME_TAIL role?
    | '(' expr ')'
    | caseExpr
    | cast
    ;
literal   : INT | FLOAT | TRUE | FALSE | NULL | PARAM ;
role      : '::' (TAG | FIELD) ;
arguments : '(' ('*' | DISTINCT? exprs)? ')' (FILTER '(' where ')')? ;
caseExpr  : CASE expr? arm+ (ELSE expr)? END ;
arm       : WHEN expr THEN expr ;
cast      : (CAST | TRY_CAST) '(' expr AS typeName ')' ;

name
    : NAME | STRING
    | AGGREGATE | ANALYZER | ENTITY | FIELD | INDEXED | MEASURE | ON | PROPERTY | STAGES | STREAM | TAG | TIME | TRACE
    ;

// Reserved words, from SELECT to DESC.

SELECT  : 'SELECT' ;
FROM    : 'FROM' ;
WHERE   : 'WHERE' ;
GROUP   : 'GROUP' ;
ORDER   : 'ORDER' ;
BY      : 'BY' ;
HAVING  : 'HAVING' ;
LIMIT   : 'LIMIT' ;
OFFSET  : 'OFFSET' ;
WITH    : 'WITH' ;
AND     : 'AND' ;
OR      : 'OR' ;
NOT     : 'NOT' ;
IN      : 'IN' ;
BETWEEN : 'BETWEEN' ;
NULL    : 'NULL' ;
ASC     : 'ASC' ;
DESC    : 'DESC' ;

// Keywords that stand among names, from AGGREGATE to TRACE. The rule "name" lists them.

AGGREGATE : 'AGGREGATE' ;
ANALYZER  : 'ANALYZER' ;
ENTITY    : 'ENTITY' ;
FIELD     : 'FIELD' ;
INDEXED   : 'INDEXED' ;
MEASURE   : 'MEASURE' ;
ON        : 'ON' ;
PROPERTY  : 'PROPERTY' ;
STAGES    : 'STAGES' ;
STREAM    : 'STREAM' ;
TAG       : 'TAG' ;
TIME      : 'TIME' ;
TRACE     : 'TRACE' ;

// The other keywords, from AS to WHEN. Among names they arrive as NAME.

AS          : 'AS' ;
CASE        : 'CASE' ;
CAST        : 'CAST' ;
CONTAINS    : 'CONTAINS' ;
CREATE      : 'CREATE' ;
DISTINCT    : 'DISTINCT' ;
ELSE        : 'ELSE' ;
END         : 'END' ;
ESCAPE      : 'ESCAPE' ;
FALSE       : 'FALSE' ;
FILTER      : 'FILTER' ;
FIRST       : 'FIRST' ;
ILIKE       : 'ILIKE' ;
IS          : 'IS' ;
LAST        : 'LAST' ;
LIKE        : 'LIKE' ;
MATCH       : 'MATCH' ;
NULLS       : 'NULLS' ;
QUERY_TRACE : 'QUERY_TRACE' ;
SHOW        : 'SHOW' ;
THEN        : 'THEN' ;
TOP         : 'TOP' ;
TRUE        : 'TRUE' ;
TRY_CAST    : 'TRY_CAST' ;
WHEN        : 'WHEN' ;

NAME  : LETTER WORD_REST ;
INT   : DIGIT+ ;
FLOAT : (DIGIT+ '.' DIGIT* | '.' DIGIT+) EXPONENT? | DIGIT+ EXPONENT ;

// The 1m of rate-1m.
NAME_TAIL : DIGIT WORD_REST ;

// Either quote may enclose a string or a name.
STRING : SINGLE_QUOTED '\'' | DOUBLE_QUOTED '"' ;
PARAM  : '?' | '@' LETTER (LETTER | DIGIT)* ;

EQ        : '=' ;
NE        : '!=' ;
LT_GT     : '<>' ;
LT        : '<' ;
LE        : '<=' ;
GT        : '>' ;
GE        : '>=' ;
STAR      : '*' ;
SLASH     : '/' ;
PERCENT   : '%' ;
PLUS      : '+' ;
MINUS     : '-' ;
CONCAT    : '||' ;
COLONS    : '::' ;
COMMA     : ',' ;
OPEN      : '(' ;
CLOSE     : ')' ;
SEMICOLON : ';' ;

// A # starts a comment only as the first thing on its line.
COMMENT : (('--' | '#') ~'\n'* | OPEN_BLOCK '*'+ '/') -> channel(HIDDEN) ;
SPACE   : [ \t\n\f\u000B]+ -> skip ;

// No rule accepts these. They make every text a sequence of tokens.
UNCLOSED : (SINGLE_QUOTED | DOUBLE_QUOTED) '\\'? | OPEN_BLOCK '*'* ;
STRAY    : . ;

// The lexer reads any Unicode letter, mark or digit as '_', and any Unicode space as ' '.
fragment LETTER        : [A-Z_] ;
fragment DIGIT         : [0-9] ;
fragment WORD_REST     : ('.'? (LETTER | DIGIT))* ;
fragment EXPONENT      : 'E' [+-]? DIGIT+ ;
fragment SINGLE_QUOTED : '\'' (~['\\] | '\\' . | '\'\'')* ;
fragment DOUBLE_QUOTED : '"' (~["\\] | '\\' . | '""')* ;
fragment OPEN_BLOCK    : '/*' (~'*' | '*'+ ~[*/])* ;
