# Each entry is explained in ../en/language.yaml.

modifiers: after

determiners: >
  il lo la i gli le l un uno una questo questa questi queste quest quel quella quei quelle suo sua suoi sue loro ogni
  alcuni alcune tale tali
linking_words: di d del dello della dei degli delle dell da dal dallo dalla dai dagli dalle dall al allo alla ai agli alle all
conjunctions: e ed o od
function_words: >
  a ad altra altre altri altro anche ancora che chi ci come con contro cui dopo dove durante era erano essere fra fu gia ha hanno aveva avevano
  in ma mentre ne nei negli nel nell nella nelle nello non oltre oppure per perche pero piu poi presso quale quali quando
  quindi se senza si sia solo sono sopra sotto su sugli sui sul sull sulla sulle sullo tra tuttavia veniva viene verso
participle_endings: ato ata ati ate ito ita iti ite uto uta uti ute ante anti ente enti

titles: dott dr prof sig ssa fig vs
abbreviations: ca cfr cp cpr cps dx ecc es ev fl gg gtt mcg mg min ml mm pag pz sec sett sn sx tab vol

# Keyboards without accents write attività as attivita'.
apostrophe_accents: aeiou

spellings: {}
endings: {a: "", e: "", i: "", o: "", che: c, chi: c, ghe: g, ghi: g, io: "", ia: i, ie: i, ii: "",
          cia: c, cie: c, gia: gi, gie: gi, osi: osi, esi: esi}  # fibrosi is not fibroso
prefixes: >
  ipo iper peri para retro intra extra sovra sopra sotto anti poli micro macro pseudo emi cardio gastro epato
  entero nefro neuro osteo bronco pneumo cerebro trombo linfo uretero immuno angio atrio

term_qualifiers:
  - ',? \(?(sai|nas|nia|non (altrimenti |meglio )?(specificat|classificat|indicat)[aeio]( altrove)?)\)?(,.*)?$'
  - ',? (con o )?senza (menzione|indicazione|altra|ulteriore).*$'
  - '^altr[aeio] (e non specificat[aeio] )?((forme|tipi) di )?'

class_names: >
  malattia patologia affezione disturbo disordine sindrome condizione sintomo segno reperto problema anomalia
  alterazione disfunzione funzione processo farmaco medicinale medicina medicamento sostanza composto agente preparato
  procedura esame trattamento terapia cura
substance_kinds: >
  agente farmaco medicinale sostanza composto inibitore antagonista agonista bloccante modulatore stimolante analogo
  derivato metabolita preparato prodotto soluzione fattore associazione
joining_words: >
  di d del dello della dei degli delle dell a al allo alla ai agli alle all da dal dalla dall in nel nella nell
  il lo la i gli le l

derivations: {ia: ico, osi: otico, esita: eso, ensione: eso, ete: etico, ema: ematoso}
classifying_endings: ale ali are ari ico ica ici iche oso osa ose ario aria arie orio oria orie eo ea ei ee oide oidi
meaningful_endings: it os
measure_words: livello concentrazione conta dosaggio valore circolante sierico ematico plasmatico totale
giving_words: infuso infusa infusione somministrato somministrata somministrazione
degree_prefixes: iper ipo
same_words:
  - aumento aumentato incremento rialzo elevato
  - riduzione ridotto diminuzione diminuito calo
subtype_words: tipo sottotipo
