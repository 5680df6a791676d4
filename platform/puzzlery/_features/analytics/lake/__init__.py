"""A folder of partitioned Parquet that is kept up to date, one day of one game at a time."""
