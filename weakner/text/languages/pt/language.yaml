# Each entry is explained in ../en/language.yaml.

modifiers: after

determiners: >
  o a os as um uma uns umas este esta estes estas esse essa esses essas aquele aquela seu sua seus suas cada algum
  alguma alguns algumas nenhum nenhuma ambos ambas
linking_words: de do da dos das ao aos
conjunctions: e ou
function_words: >
  ainda alem ante antes apos ate com como contra depois desde durante em enquanto entre era eram estao estava foi foram
  ha havia ja lhe mais mas me mediante muito na nao nas nem no nos num numa onde outra outras outro outros para pela
  pelas pelo pelos pois por porem porque qual quais quando que quem sao se sem sendo ser sido so sob sobre tambem tem
  tendo toda todas todo todos
participle_endings: ado ada ados adas ido ida idos idas ante antes ente entes ando endo indo

titles: dr dra sr sra prof fig vs
abbreviations: aprox comp cp dir dx esq etc ex gts mcg mg min ml mm pag pcte seg tto vol

spellings: {cc: c, ct: t}  # Portugal and Brazil differ: fratura, fractura
endings: {a: "", e: "", o: "", s: "", as: "", es: "", os: "", ao: ao, aos: ao, oes: ao, aes: ao, ais: al, eis: el,
          ns: m, bris: bril, ose: ose, oses: ose}
invariant: parte partes come
prefixes: >
  hipo hiper peri para retro intra extra supra infra anti poli micro macro pseudo hemi cardio gastro hepato entero
  nefro osteo bronco pneumo cérebro trombo linfo uretero imuno angio átrio

term_qualifiers:
  - '(,| de| por) (localiza[cç][aã]o|parte|tipo|origem|causa|microo?rganismo) n[aã]o especificad[ao]$'
  - ',? \(?(soe|ncop|n[aã]o (especificad|classificad)[ao]s?( (de outra forma|em outra parte))?)\)?(,.*)?$'
  - ',? sem (men[cç][aã]o|outra) .*$'
  - '^outr[ao]s? ((formas|tipos) de )?'

class_names: >
  doenca patologia afeccao transtorno disturbio perturbacao sindrome condicao sintoma sinal achado problema anomalia
  alteracao disfuncao funcao processo farmaco medicamento medicacao remedio substancia composto agente procedimento
  exame tratamento terapia terapeutica
substance_kinds: >
  agente farmaco medicamento substancia composto inibidor antagonista agonista bloqueador modulador estimulante analogo
  derivado metabolito produto solucao fator
joining_words: de do da dos das a ao aos em no na nos nas o os as

derivations: {ia: ico, ose: otico, esidade: eso, ensao: enso, etes: etico, ema: ematoso}
classifying_endings: al ais ar ares ico ica icos icas oso osa osos osas ario aria orio oria eo ea eos eas oide oides
meaningful_endings: it ose
measure_words: nivel concentracao contagem dosagem valor circulante serico sanguineo plasmatico total
giving_words: infusao perfusao administrado administrada administracao
degree_prefixes: hiper hipo
same_words:
  - aumento aumentado elevacao elevado
  - diminuicao diminuido reducao reduzido
subtype_words: tipo subtipo
