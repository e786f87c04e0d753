# Each entry is explained in ../en/language.yaml.

modifiers: after

determiners: >
  le la les l un une ce cet cette ces son sa ses leur leurs mon ma mes notre nos chaque aucun aucune certains certaines
  quelques plusieurs
linking_words: de d du des au aux
conjunctions: et ou
function_words: >
  a ainsi alors apres aussi autre autres avaient avait avant avec c car chez comme contre dans depuis donc dont elle
  elles en encore entre est etaient etait ete etre il ils lors lorsque lui mais malgre n ne ni non nous on ont par pas
  pendant plus pour puis qu quand que qui s sans se selon si sont sous sur tous tout toute toutes tres vers y
participle_endings: ee ees ant ante ants antes

titles: dr pr prof mme mlle fig vs
abbreviations: cf cp dte env etc ex gche mcg mg min ml mm sec sem ttt vol

endings: {e: "", s: "", x: "", es: "", ee: "", ees: "", aux: al, eaux: eau, euse: eu, euses: eu, ive: if, ives: if,
          elle: el, elles: el, enne: en, ennes: en, igne: in, ignes: in}
invariant: fois dose doses
prefixes: >
  hypo hyper péri para rétro intra extra supra infra anti poly micro macro pseudo hémi cardio gastro hépato entéro
  néphro ostéo broncho pneumo cérébro thrombo lympho urétéro immuno angio

term_qualifiers:
  - '(,| de| [aà]) (si[eè]ge|partie|type|cause|micro-organisme) non pr[eé]cis[eé]e?$'
  - ',? \(?(sai|nca|sans (autre )?pr[eé]cision|non (pr[eé]cis[eé]e?s?|class[eé]e?s? ailleurs))\)?(,.*)?$'
  - ',? sans mention .*$'
  - '^autres? ((formes|types) d(e |[''’]))?'

class_names: >
  maladie pathologie affection trouble syndrome etat symptome signe probleme anomalie alteration dysfonction fonction
  processus medicament medication substance compose agent preparation procedure examen traitement therapie
substance_kinds: >
  agent medicament substance compose inhibiteur antagoniste agoniste bloquant modulateur stimulant analogue derive
  metabolite preparation produit solution facteur association
joining_words: de d du des a au aux en le la les l

derivations: {ie: ique, ose: otique, esite: ese, ension: endu, ete: etique, eme: emateux}
classifying_endings: al ale ales aux aire aires ique iques eux euse euses el elle els elles ien ienne iens iennes oide
meaningful_endings: it os
measure_words: taux niveau concentration numeration dosage valeur circulant serique sanguin plasmatique total
giving_words: perfusion perfuse administre administration
degree_prefixes: hyper hypo
same_words:
  - augmentation augmente elevation eleve
  - diminution diminue reduction reduit baisse
subtype_words: type
