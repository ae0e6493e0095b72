CREATE MEASURE activity IN metrics (
  TAG name STRING NOT NULL INDEXED,
  TAG member STRING,
  FIELD value INT NOT NULL
);
