// Package api names the methods, fields and constants of BanyanDB's gRPC
// interface that qlc uses. A field's name starts with its message's.
package api

import (
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/schema"
)

// The registries of schema objects. Each has the methods Get, List, Create and Update.
const (
	Groups   = "/banyandb.database.v1.GroupRegistryService/"
	Rules    = "/banyandb.database.v1.IndexRuleRegistryService/"
	Bindings = "/banyandb.database.v1.IndexRuleBindingRegistryService/"
)

// Only is the field of a message that wraps one value or list: a registry's
// request or reply, a string, a number, an array, a list of names or of families.
const Only = 1

// Kind holds what differs between measures and streams.
type Kind struct {
	// Registry holds the tables, and Service has the methods Query and Write.
	Registry, Service string
	// Catalog marks the groups and bindings of this kind.
	Catalog int64

	TableEntity, TableCreated                     wire.Number
	QueryOffset, QueryLimit, QueryOrder           wire.Number
	QueryCriteria, QueryTags, QueryStages         wire.Number
	RowTime, RowFamilies, RowFields, RowElementID wire.Number
}

// Kinds is indexed by schema.Kind. A field that a kind lacks is -1.
var Kinds = [...]Kind{
	schema.Measure: {
		Registry: "/banyandb.database.v1.MeasureRegistryService/", Service: "/banyandb.measure.v1.MeasureService/",
		Catalog: 2, TableEntity: 4, TableCreated: 9,
		QueryCriteria: 4, QueryTags: 5, QueryOffset: 10, QueryLimit: 11, QueryOrder: 12, QueryStages: 14,
		RowTime: 1, RowFamilies: 2, RowFields: 3, RowElementID: -1,
	},
	schema.Stream: {
		Registry: "/banyandb.database.v1.StreamRegistryService/", Service: "/banyandb.stream.v1.StreamService/",
		Catalog: 1, TableEntity: 3, TableCreated: 5,
		QueryOffset: 4, QueryLimit: 5, QueryOrder: 6, QueryCriteria: 7, QueryTags: 8, QueryStages: 10,
		RowElementID: 1, RowTime: 2, RowFamilies: 3, RowFields: -1,
	},
}

// The fields of schema objects. Every object starts with its identity.
const (
	Identity, IdentityGroup, IdentityName = 1, 1, 2

	GroupCatalog, GroupOptions                                       = 2, 3
	OptionsShards, OptionsSegment, OptionsRetention, OptionsReplicas = 1, 2, 3, 6

	TableFamilies, MeasureFields, MeasureIndexMode = 2, 3, 7
	FamilyName, FamilyTags                         = 1, 2
	ColumnName, ColumnType                         = 1, 2

	RuleTags, RuleType, RuleUpdated, RuleAnalyzer = 2, 3, 4, 5

	BindingRules, BindingSubject, BindingBegin, BindingExpire, BindingUpdated = 2, 3, 4, 5, 6
	SubjectCatalog, SubjectName                                               = 1, 2
)

// The fields of a query. Those after QueryRange belong to measures.
const (
	QueryGroups, QueryName, QueryRange                    = 1, 2, 3
	QueryFields, QueryGroupBy, QueryAggregate, QueryTrace = 6, 7, 8, 13

	RangeBegin, RangeEnd              = 1, 2
	OrderDirection                    = 2
	AggregateFunction, AggregateField = 1, 2

	CriteriaLogic, CriteriaCondition          = 1, 2
	LogicOp, LogicLeft, LogicRight            = 1, 2, 3
	ConditionTag, ConditionOp, ConditionValue = 1, 2, 3
)

// The fields of a query's reply. A cell is a tag or a field of a row.
const (
	ReplyRows, ReplyTrace = 1, 2
	CellName, CellValue   = 1, 2

	TraceSpans                        = 2
	SpanNotes, SpanName, SpanChildren = 4, 5, 6
	NoteKey, NoteValue                = 1, 2
)

// Ascending is the OrderDirection of time order.
const Ascending = 2

// The values of LogicOp.
const And, Or = 1, 2

// The values of ConditionOp that are ever sent.
const Equal, Less, Greater, LessOrEqual, GreaterOrEqual, In = 1, 3, 4, 5, 6, 9

// Function is a value of AggregateFunction. The server's mean is left out: it is wrong below 1.
type Function int64

// The functions that are ever sent.
const Max, Min, Count, Sum Function = 2, 3, 4, 5

// String returns the function as BydbQL spells it.
func (f Function) String() string {
	return [...]string{Max: "MAX", Min: "MIN", Count: "COUNT", Sum: "SUM"}[f]
}

// IndexTypes is indexed by the values of RuleType.
var IndexTypes = []schema.IndexType{schema.Unspecified, schema.Inverted, schema.Skipping, schema.Tree}
