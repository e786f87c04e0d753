# One machine. The same file serves both commands:
#   weakner train --config conf/local.yaml --notes NOTES --terminology TERMINOLOGY
#   weakner tag --config conf/local.yaml --notes NOTES
class: [disorder]
work: out/work
model: out/model
out: out/annotations
