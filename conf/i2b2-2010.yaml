# Ghiasvand & Kate's (2018) i2b2 experiment, for holders of UMLS and the i2b2 2010 corpus:
#   weakner train --config conf/i2b2-2010.yaml --notes RAW_NOTES --terminology UMLS --model MODEL
#   weakner evaluate --model MODEL --gold CON_FILES REPORTS
# The paper's boundary thresholds (0.6 for problems and tests, 0.2 for treatments) are the method's defaults.
method: paper
class: [problem, test, treatment]
span: phrase
