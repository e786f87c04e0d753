# Italian notes, with a thesaurus merged from the lists that the Ministry of Health and AIFA publish:
#   weakner train --config conf/italian.yaml --notes NOTES --terminology LISTS_FOLDER starter --model MODEL
language: it
class: [disorder, chemical]

terminology_layouts:
  # AIFA's list of equivalent medicines. The brand is a synonym of the active ingredient.
  - files: ["*farmaci*equivalenti*.csv", "*lista*trasparenza*.csv"]
    encoding: cp1252
    term_columns: [Principio attivo, Farmaco]
    concept_column: ATC
    concept_prefix: ATC
    semantic_type: T121
    source: aifa

  # ICD-9-CM diagnoses and procedures in one file. Each code's chapter gives its semantic type.
  - files: "*icd9*.csv"
    term_columns: description
    concept_column: code
    coding: icd9cm
    source: icd9cm
    # The published file has a question mark for each byte of an apostrophe or an accented vowel.
    replace:
      '\?\?\? ?': "'"
      '\bpi\?\?': più
      'ch\?\?': ché
      '(t|\bgi)\?\?': '\1à'
