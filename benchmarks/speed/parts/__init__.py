"""The benchmark's parts. Each is a function that yields the rows of one table."""
