"""Sequence taggers, discontinuous mentions and voting (Attardi, Cozza & Sartiano 2014). `fitting` trains them."""
