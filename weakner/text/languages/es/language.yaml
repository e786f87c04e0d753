# Each entry is explained in ../en/language.yaml.

modifiers: after

determiners: >
  el la los las lo un una unos unas este esta estos estas ese esa esos esas aquel aquella su sus mi mis cada algun
  alguna algunos algunas ningun ninguna dicho dicha ambos ambas
linking_words: de del al
conjunctions: y e o u
function_words: >
  a ademas ante antes aun aunque como con contra cual cuales cuando desde despues donde durante en entre era eran es
  estaba estaban estan fue fueron ha habia habian hacia han hasta hay le les mas me mediante mientras muy ni no otra
  otras otro otros para pero por porque pues que quien se segun ser si sido siendo sin sino sobre solo son tambien
  tampoco toda todas todo todos tras ya
participle_endings: ado ada ados adas ido ida idos idas ante antes ente entes ando endo

titles: dr dra sr sra prof fig vs
abbreviations: aprox comp dcha dcho dx ej etc izda izdo izq mcg mg min ml mm num pag pte seg sem tto vol

endings: {a: "", e: "", o: "", s: "", as: "", es: "", os: "", ce: z, ces: z}
invariant: parte partes calle calles come gran
prefixes: >
  hipo hiper peri para retro intra extra supra infra anti poli micro macro pseudo seudo hemi cardio gastro hepato
  entero nefro osteo bronco neumo cerebro trombo linfo uretero inmuno angio

term_qualifiers:
  - '(,| de) (sitio|parte|tipo|origen|causa|(micro)?organismo) no especificad[ao]$'
  - ',? \(?(sai|neom|ncoc|no (especificad|clasificad)[ao]s?( (de otra manera|de otro modo|en otra parte))?)\)?(,.*)?$'
  - ',? sin (mencion|mención|otra) .*$'
  - '^otr[ao]s? ((formas|tipos) de )?'
  - ' \((trastorno|hallazgo|procedimiento|sustancia|producto|estructura corporal)\)$'

class_names: >
  enfermedad patologia afeccion trastorno sindrome condicion sintoma signo hallazgo problema anomalia alteracion
  disfuncion funcion proceso farmaco medicamento medicacion medicina sustancia compuesto agente preparado procedimiento
  prueba tratamiento terapia
substance_kinds: >
  agente farmaco medicamento sustancia compuesto inhibidor antagonista agonista bloqueante bloqueador modulador
  estimulante analogo derivado metabolito preparado producto solucion factor
joining_words: de del a al en el la los las

derivations: {ia: ico, osis: otico, esidad: eso, ension: enso, etes: etico, ema: ematoso}
classifying_endings: al ales ar ares ico ica icos icas oso osa osos osas ario aria orio oria eo ea eos eas oide oides
meaningful_endings: iti osi
measure_words: nivel concentracion recuento determinacion valor circulante serico sanguineo plasmatico total
giving_words: infusion perfusion administra administrado administracion
degree_prefixes: hiper hipo
same_words:
  - aumento aumentado incremento elevacion elevado
  - disminucion disminuido reduccion reducido descenso
subtype_words: tipo subtipo
