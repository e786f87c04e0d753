"""Everything that touches Spark. No other package imports pyspark."""
