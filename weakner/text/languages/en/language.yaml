# Word lists are separated by spaces, in lower case and without accents.

# Where adjectives stand in a noun phrase: before or after the head.
modifiers: before

determiners: a an the this that these those his her their its my our your some any each every another all both
linking_words: of  # prepositions that join the parts of one name
conjunctions: and or
clitics: s  # after an apostrophe, passed over in matching
function_words: >
  about above across after against along although am among are around as at be because been before being below between
  but by can could did do does down during either few for from had has have he here him how however i if in into is it
  many may me might more most much must neither no nor not now off on once only onto other out over per she should since
  so such than them then there therefore they though through thus to too toward towards under unless until up upon us
  versus very via vs was we were what when where whereas whether which while who whom whose why will with within without
  would yet you also
participle_endings: ed ing en

# A full stop after a title never ends a sentence; after an abbreviation, only before a capital.
titles: dr mr mrs prof st vs fig
abbreviations: >
  approx appt cf dept dx etc hr hrs hx incl inj lb lbs mcg mg min mins ml mm mo mos ms neg no oz po pos prn pt pts
  sec sp spp subsp tab tabs temp tx wk wks wt yr yrs al jan feb mar apr jun jul aug sep sept oct nov dec

# Matching levels spellings anywhere in a word, then the longest ending. The result need not be a word.
spellings: {ae: e, oe: e, sulph: sulf, leuco: leuko, isation: ization, ised: ized, ising: izing, mour: mor,
            viour: vior, lour: lor, bour: bor, dour: dor}
endings: {s: "", ss: ss, us: us, is: is, ies: y, ie: y, sses: ss, xes: x, ches: ch, che: ch, shes: sh, uses: us,
          use: us, oses: osis, yses: ysis, tases: tasis, theses: thesis, omata: oma, ices: ix, ice: ix, tre: ter,
          tres: ter, bre: ber, bres: ber, boli: bolus, mbi: mbus, culi: culus, nchi: nchus, evi: evus, feet: foot,
          teeth: tooth}
# Everyday words that keep their ending, as levelling would make medical ones of them: Spanish parte, parto.
invariant: ""
# Word beginnings, with their accents, that make one word with what follows whether a hyphen is written or not. English
# has none listed: its notes also write "Neuro-headache" for a heading and its text.
prefixes: ""

# What terminologies add to a name, and notes leave out: regular expressions, matched whatever the case.
term_qualifiers:
  - ',? \(?(nos|nec|not otherwise specified|not elsewhere classified|unspecified|site not specified)\)?$'
  - '^(other )?(and )?(unspecified|other specified|other) '

# Names of a whole class. Standing alone they name nothing, though they may head a name: "liver disease".
class_names: >
  disease disorder syndrome illness condition symptom sign finding problem abnormality dysfunction function process
  drug medication medicine agent substance chemical compound element preparation procedure test treatment therapy
# Heads that name a kind of substance by what it does or how it is made up, and not a substance.
substance_kinds: >
  agent drug medication substance chemical compound inhibitor antagonist agonist blocker modulator activator stimulant
  analog analogue derivative metabolite preparation product solution factor role entity group
# Words that may stand between the parts of a name said in another order: "pain in the chest", "liver is enlarged".
joining_words: of in on to at the a an his her their is are was were appears appeared remains remained

# The adjective or participle of a finding, by the noun's ending.
derivations: {ia: ic, ism: ic, osis: otic, ysis: ytic, itis: itic, asis: atic, icity: ic, ension: ensive, etes: etic,
              epsy: eptic, epsis: eptic, pathy: pathic, trophy: trophic, plasia: plastic, rhage: rhagic, ema: ematous,
              oma: omatous, pnea: pneic, sma: smatic, thma: thmatic, esity: ese, iciency: icient, ing: ed, sion: sive}
# Endings of adjectives that are made from nouns, and so tell a kind and not a degree. They help where the terminology
# is too thin to show which adjectives form names.
classifying_endings: ""
# Endings that a stemmer would drop, though they change the meaning: hepatitis is not hepatic.
meaningful_endings: itis
# What links a cause to a name, which does not take the cause in: "aspirin-induced rash".
cause_words: induced associated related
# Words that terminologies add to the name of what is measured: "blood glucose level".
measure_words: level concentration count activity amount measurement circulating serum blood plasma total test assay
# Near one of these, a concentration is that of an infusion, and no lab value.
giving_words: give given add added infuse infused infusion
# With these, the name of a measure becomes that of a disorder: natremia, hyponatremia.
degree_prefixes: hyper hypo
# Each line is one meaning. Most such pairs are learnt from the terminology's synonyms.
same_words:
  - increased increase elevated elevation raised high
  - decreased decrease reduced reduction diminished low
# With a number or letter, these belong to the name beside them.
subtype_words: type subtype
