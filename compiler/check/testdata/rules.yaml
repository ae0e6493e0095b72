metadata: {group: ops, name: spans}
tagFamilies:
  - tags:
      - {name: service, type: TAG_TYPE_STRING}
      - {name: took, type: TAG_TYPE_INT}
      - {name: trace, type: TAG_TYPE_STRING}
---
- {metadata: {group: ops, name: by-service}, tags: [service, took], type: TYPE_INVERTED}
- {metadata: {group: ops, name: trace}, tags: [trace], type: TYPE_SKIPPING}
- metadata: {group: ops, name: all}
  rules: [by-service, trace]
  subject: {catalog: CATALOG_STREAM, name: spans}
