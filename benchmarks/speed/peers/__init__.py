"""Other concept matchers, built from the same terminology.

Each peer has a module with `build(terms, folder)`. A one-core peer also has `load(folder)`, which returns a function
from texts to their number of matches. These modules run in other environments, so they import nothing of weakner.
"""
