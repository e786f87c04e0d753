# Ghiasvand & Kate's method as published, for any class:
#   weakner train --config conf/paper.yaml --notes NOTES --terminology TERMINOLOGY --model MODEL
# Add `without: boundaries` for the paper's ablation, or use `method: signature` for its baseline.
method: paper
class: disorder
