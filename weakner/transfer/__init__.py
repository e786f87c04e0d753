"""Transfer by translation: carrying mentions and concept ids from English text over to its translation."""
