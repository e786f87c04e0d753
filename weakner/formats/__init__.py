"""Gold and export formats."""
