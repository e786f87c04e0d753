# The options that the two jobs in databricks.yml share. Places come from the bundle's variables.
class: [disorder, chemical]
language: en
max-failed-share: 0.01
