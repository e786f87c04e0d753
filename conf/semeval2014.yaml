# Ghiasvand & Kate's (2018) disorder experiment, for holders of UMLS and the SemEval-2014 Task 7 corpus:
#   weakner train --config conf/semeval2014.yaml --notes RAW_NOTES --terminology UMLS --model MODEL
#   weakner evaluate --model MODEL --gold PIPE_FILES REPORTS
# The paper trained on about 5,000 raw notes. Its boundary threshold, 0.7, is the method's default.
method: paper
class: disorder
span: term
