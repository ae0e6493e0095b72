CREATE MEASURE events IN bench (
  TAG host STRING NOT NULL INDEXED,   -- 16 values
  TAG region STRING NOT NULL,         -- 4
  TAG name STRING NOT NULL INDEXED,   -- 10,000, of which 8 hold "clau"
  TAG member STRING NOT NULL,         -- 1,000
  TAG session STRING NOT NULL,        -- 1,000,000
  TAG zone STRING,                    -- 8, and NULL in a fifth of the rows
  TAG digits STRING NOT NULL,         -- 0 to 9,999 as text
  TAG status INT NOT NULL,            -- 6 values from 200 to 503
  TAG shard INT NOT NULL,             -- 1,024
  TAG port INT NOT NULL,              -- 65,536
  TAG account INT NOT NULL,           -- 1,000,000
  TAG sparse INT NOT NULL,            -- 10,000 values spread over 53 bits
  TAG ids0 INT_ARRAY NOT NULL,        -- empty
  TAG ids1 INT_ARRAY NOT NULL,        -- one item
  FIELD pct INT NOT NULL,             -- 0 to 99, uniform in skewed data too
  FIELD value INT NOT NULL,           -- 0 to 9,999
  FIELD calls INT NOT NULL,           -- 0 to 9
  FIELD wide INT NOT NULL,            -- the whole range of int64
  FIELD latency FLOAT NOT NULL,       -- 0 to 1,000
  FIELD bytes INT,                    -- 0 to 999,999, and NULL in a fifth of the rows
  FIELD score FLOAT                   -- 0 to 1, and NULL in a fifth of the rows
);

-- A tenth as many rows as events.
CREATE MEASURE short_lists IN bench (
  TAG ids INT_ARRAY NOT NULL,         -- 16 items
  TAG labels STRING_ARRAY NOT NULL    -- 4 items
);

-- A hundredth as many rows as events.
CREATE MEASURE long_lists IN bench (
  TAG ids INT_ARRAY NOT NULL          -- 256 items
);

-- The Wikipedia edits.
CREATE MEASURE edits IN bench (
  TAG channel STRING NOT NULL INDEXED,
  TAG countryName STRING,
  TAG isRobot BOOL NOT NULL,
  TAG page STRING NOT NULL INDEXED,
  TAG user STRING NOT NULL,
  FIELD delta INT NOT NULL,
  FIELD added INT NOT NULL,
  FIELD deleted INT NOT NULL
);

-- The rows of the pattern and ingestion sections.
CREATE MEASURE activity IN bench (
  TAG name STRING NOT NULL INDEXED,
  TAG member STRING NOT NULL,
  FIELD value INT NOT NULL,
  FIELD latency FLOAT NOT NULL
);
