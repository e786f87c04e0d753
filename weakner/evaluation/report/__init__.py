"""One self-contained HTML page by which to judge a model."""
