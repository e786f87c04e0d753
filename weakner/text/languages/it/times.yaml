# The notation is explained in ../en/times.yaml. Articles are inside an expression, also when joined to a preposition.

words:
  NUMBER_WORD: {1: un uno una, 2: due, 3: tre, 4: quattro, 5: cinque, 6: sei, 7: sette, 8: otto, 9: nove, 10: dieci,
                11: undici, 12: dodici, 13: tredici, 14: quattordici, 15: quindici, 16: sedici, 17: diciassette,
                18: diciotto, 19: diciannove, 20: venti, 21: ventuno ventun, 22: ventidue, 23: ventitre,
                24: ventiquattro, 25: venticinque, 26: ventisei, 27: ventisette, 28: ventotto, 29: ventinove,
                30: trenta, 31: trentuno trentun, 35: trentacinque, 36: trentasei, 40: quaranta, 45: quarantacinque,
                48: quarantotto, 50: cinquanta, 60: sessanta, 70: settanta, 72: settantadue, 80: ottanta, 90: novanta,
                100: cento}
  ELIDED_TENS: {20: vent, 30: trent, 40: quarant, 50: cinquant}
  ROUND_NUMBER: {2: paio, 10: decina, 12: dozzina, 15: quindicina, 20: ventina, 30: trentina}
  NTH_WORD: >
    primo prima secondo seconda terzo terza quarto quarta quinto quinta sesto sesta settimo settima ottavo ottava nono
    nona decimo decima undicesimo undicesima dodicesimo dodicesima tredicesimo tredicesima quattordicesimo
    quattordicesima quindicesimo quindicesima sedicesimo sedicesima diciottesimo diciottesima ventesimo ventesima
    trentesimo trentesima
  ROMAN: '"I" "II" "III" "IV" "V" "VI" "VII" "VIII" "IX" "X" "XI" "XII" "XIII" "XIV" "XV" "XX"'
  SOME: {X: qualche alcuni alcune pochi poche diversi diverse molti molte parecchi parecchie vari varie numerosi numerose}
  ONE_UNIT: {year: anno, month: mese, week: settimana, day: giorno giornata, hour: ora, minute: minuto, decade: decennio}
  UNITS: {year: anni, month: mesi, week: settimane, day: giorni giornate, hour: ore, minute: minuti, second: secondi,
          decade: decenni}
  SHORT_UNIT: {year: aa, week: sett, day: gg, hour: '"h"', minute: min, second: sec}
  DAY_OR_LONGER: giorno giornata settimana mese anno
  EVERY_UNIT: {year: annualmente, month: mensilmente, week: settimanalmente, day: quotidianamente giornalmente}
  EACH_UNIT: {year: annuale annuali, month: mensile mensili, week: settimanale settimanali,
              day: giornaliero giornaliera giornalieri giornaliere quotidiano quotidiana}
  MONTH: {1: gennaio, 2: febbraio, 3: marzo, 4: aprile, 5: maggio, 6: giugno, 7: luglio, 8: agosto, 9: settembre,
          10: ottobre, 11: novembre, 12: dicembre}
  SHORT_MONTH: {1: gen, 2: feb, 3: mar, 4: apr, 5: mag, 6: giu, 7: lug, 8: ago, 9: set, 10: ott, 11: nov, 12: dic}
  WEEKDAY: {1: lunedi, 2: martedi, 3: mercoledi, 4: giovedi, 5: venerdi, 6: sabato, 7: domenica}
  SEASON: {SP: primavera, SU: estate, FA: autunno, WI: inverno}
  PART: {MO: mattina mattino mattinata, AF: pomeriggio, EV: sera serata, NI: notte nottata}
  PARTS: {MO: mattine, AF: pomeriggi, EV: sere, NI: notti}
  THIS_PART: {MO: stamattina stamani stamane, EV: stasera, NI: stanotte}
  WHICH: {-1: scorso scorsa passato passata, 1: prossimo prossima venturo}
  ARTICLE: il lo la i gli le nel nello nella nei negli nelle del dello della dei degli delle dal dallo dalla dai dagli
    dalle al allo alla ai agli alle
  ELIDED_ARTICLE: l nell dell dall all
  OPENS_OBJECT: di d che o un una uno aver essere ogni questo questa tale
  OTHER: successivo successiva seguente precedente antecedente
  OTHERS: successivi successive seguenti precedenti antecedenti
  EDGE: ultimi ultime primi prime prossimi prossime scorsi scorse
  PERSON: >
    paziente pazienti pz uomo donna maschio femmina maschile femminile bambino bambina bambini bimbo bimba ragazzo
    ragazza signore signora neonato neonata lattante piccolo piccola adolescente giovane anziano anziana soggetto
    figlio figlia fratello sorella adolescenti adulti anziani neonati lattanti ragazzi donne uomini soggetti
  SPAN: periodo distanza durata storia anamnesi up arco corso intervallo ciclo terapia trattamento piu meno massimo
    minimo totale ritardo sopravvivenza
  # Litres are left out: l is also the elided article.
  MEASURE: >
    mg mcg ug μg g gr grammi kg ml cc dl ui u unita meq mmol μmol ng pg mm cm m mmc mmhg kcal cgy gy ms msec bpm %
    cellule copie pazienti casi soggetti compressa compresse cp cpr capsula capsule fiala fiale gocce x / ^ +

forms:
  DIGITS: '\d{1,3}([.,]\d{1,2})?'
  WHOLE: '\d{1,3}'
  TWO_DIGITS: '\d\d'
  TO_12: '0?[1-9]|1[0-2]'
  TO_31: '0?[1-9]|[12]\d|3[01]'
  TO_99: '\d\d?'
  PADDED_MONTH: '0[1-9]|1[0-2]'
  HOUR: '[01]?\d|2[0-4]'
  SIXTY: '[0-5]\d'
  YEAR: '(19|20)\d\d'
  NTH_DIGITS: '\d\d?[aoªº]'
  DOTTED_DATE: '(?P<day>[0-3]?\d)\.(?P<month>[01]?\d)\.(?P<year>(19|20)\d\d)'
  DOTTED_SHORT_DATE: '(?P<day>[0-3]\d)\.(?P<month>0[1-9]|1[0-2])\.(?P<year>\d\d)'
  DOTTED_CLOCK: '(?P<hour>[01]?\d|2[0-4])[.,](?P<minute>[0-5]\d)'
  COUNT_AND_UNIT: '(?P<count>\d{1,3})(?P<unit>anni|mesi|settimane|sett|giorni|gg|ore|minuti|min|(?-i:h))'
  Q_COUNT_AND_UNIT: 'q(?P<count>\d\d?)(?P<unit>h)'

phrases:
  THE: ARTICLE | ELIDED_ARTICLE '
  SMALL: WHOLE | NUMBER_WORD
  NUMBER: (DIGITS | NUMBER_WORD){count}
  COUNT: NUMBER ((- | / | o | a) (DIGITS | NUMBER_WORD){count=X})?
  UNIT: (ONE_UNIT | UNITS | SHORT_UNIT){unit}
  AMOUNT: |
    COUNT UNIT (e (mezzo | mezza){plus=0.5})?
    (un | ELIDED_TENS){count} ' (ora | anno | anni){unit} (e (mezzo | mezza){plus=0.5})?
    COUNT_AND_UNIT | SMALL - COUNT_AND_UNIT{count=X}
    (un ' | un | una) (altro | altra | ulteriore) ONE_UNIT{unit}
    SOME{count} (ONE_UNIT | UNITS){unit}
    (un | una) ROUND_NUMBER{count} (di | d ') UNITS{unit}
    (mezz ' ora | mezza ora | mezzora){count=30 unit=minute} | un quarto d ' ora{count=15 unit=minute}
    NUMBER (anno | anni){unit} e (TO_12 | NUMBER_WORD){minor} (mese | mesi)
    NUMBER (settimana | settimane){unit} e (TO_12 | NUMBER_WORD){minor} (giorno | giorni)
    NUMBER (ora | ore){unit} e (TO_99 | NUMBER_WORD){minor} minuti
  ROUGH_AMOUNT: circa? AMOUNT circa?
  NTH: NTH_WORD | NTH_DIGITS | ROMAN | WHOLE (° | ^)
  AFTER_SURGERY: post -? (operatoria | operatorio) | postoperatoria | postoperatorio
  MONTH_NAME: (MONTH | SHORT_MONTH){month} | SHORT_MONTH{month} ~.
  DAY: TO_31{day} °? | primo{day=1}
  ANY_YEAR: (YEAR | TWO_DIGITS){year}
  FULL_DATE: |
    TO_31{day} ~/ ~TO_99{month} ~/ ~ANY_YEAR
    TO_31{day} ~- ~TO_12{month} ~- ~ANY_YEAR
    YEAR{year} ~(- | /) ~TO_99{month} ~(- | /) ~TO_99{day}
    DOTTED_DATE | DOTTED_SHORT_DATE
    DAY MONTH_NAME del? YEAR{year}
    TO_31{day} ~(- | /) ~MONTH_NAME ~(- | /) ~ANY_YEAR
  NEAR_DAY: |
    oggi{shift=0 unit=day} | ieri{shift=-1 unit=day} | domani{shift=1 unit=day}
    (l ' altro ieri | l ' altroieri | ieri l ' altro){shift=-1 count=2 unit=day} | dopodomani{shift=1 count=2 unit=day}
    WEEKDAY{weekday} ~'? WHICH{shift}? | THE? WHICH{shift} WEEKDAY{weekday}
  DIGITAL: |
    HOUR{hour} ~: ~SIXTY{minute} | DOTTED_CLOCK
  CLOCK: |
    (alle | dalle | le | delle)? ore (DIGITAL | HOUR{hour})
    (alle | dalle) DIGITAL | le HOUR{hour} ~: ~SIXTY{minute}
    mezzogiorno{hour=12} | mezzanotte{hour=24}
  TIMES: SMALL ((- | / | o | a) SMALL)? (volta | volte | vv) | (piu | SOME) volte
  PER_UNIT: |
    (al | alla | a | all ' | per | ogni | / | la | il) (giorno | settimana | mese | anno){unit}
    (al | /)? die{unit=day} | al di{unit=day} ~'?

rules:
  # Ages and other look-alikes
  - type: NONE
    match: |
      AMOUNT (di | d ') (eta | vita)
      eta '? (media | mediana)? (di | : | superiore | inferiore | compresa | pari)? (a | ai | tra | fra)? (i | gli)? ROUGH_AMOUNT
      PERSON (di | ,) ROUGH_AMOUNT ((a | ai | e) AMOUNT)?
      (da | dai) SMALL (a | ai) SMALL anni | NUMBER anni (e | o) (piu | oltre) | NUMBER anni in (su | poi)
      (pt | ptt | aptt | ttpa | qt | qtc | qrs | pr) (di | = | :)? NUMBER (sec | secondi)
      et al .? YEAR
      (al di)? (sotto | sopra) (i | gli | ai | dei | degli) NUMBER anni
      al di (sotto | sopra | fuori | la | qua)
  - type: NONE
    match: (di | a | ad | ai | ha | aveva) circa? (NUMBER anni | ELIDED_TENS ' anni)
    not_after: SPAN
    not_before: fa prima dopo da dal dalla dall di orsono
  - type: NONE
    match: COUNT anni
    after: ', ('
    before: ', ) :'

  # Frequencies
  - type: SET
    match: |
      TIMES (PER_UNIT | ogni AMOUNT | EACH_UNIT{unit})
      ogni (AMOUNT | ONE_UNIT{unit} | PART{part} | WEEKDAY{weekday})
      (tutti | tutte) (i | gli | le) (UNITS{unit} | PARTS{part} | WEEKDAY{weekday})
      AMOUNT (al | alla | a) (giorno | settimana | mese){count=1 plus=0 minor=0 unit}
      (al? die | al di ~'? | bid | tid){unit=day} | Q_COUNT_AND_UNIT
      ogni (secondo{count=2} | terzo{count=3}) giorno{unit}
      (giorni{unit} alterni | settimane{unit} alterne){count=2}
      EVERY_UNIT{unit} | (cadenza | frequenza) EACH_UNIT{unit}
      (al mattino{part} | alla (mattina | sera){part})
  - type: SET
    match: (al | alla | a) (giorno | settimana | mese){unit} | all ' anno{unit}
    not_before: WHOLE + OTHER dopo
  - type: SET
    match: (giorno | settimana){unit}
    after: /

  # Times of day
  - type: TIME
    match: |
      (THE? FULL_DATE | NEAR_DAY) ,? CLOCK
      CLOCK ((del | di) (FULL_DATE | NEAR_DAY | PART{part}) | della PART{part})?
      (alle | dalle | le) (DIGITAL | (HOUR | NUMBER_WORD){hour}) (del | di | della) PART{part}
      NEAR_DAY PART{part} | THE PART{part} (di | del) (NEAR_DAY | FULL_DATE)
      (THIS_PART{part} | (questa | questo) PART{part}){shift=0 unit=day}
      THE? (scorsa (notte | sera){part} | (notte | sera){part} scorsa){shift=-1 unit=day}
      THE (PART (OTHER | dopo | prima) | stessa PART){value=unknown}
      (la | nella | nel | il) PART{part}
      circa? (COUNT | SOME | un ') (ora | ore | minuti) (fa | piu tardi){value=unknown}
    not_before: MEASURE UNITS
  - type: TIME
    match: circa? (COUNT | SOME | un ') (ora | ore | minuti) (prima | dopo){value=unknown}
    not_before: ARTICLE ELIDED_ARTICLE OPENS_OBJECT

  # Dates
  - type: DATE
    match: THE? (WEEKDAY | giorno)? FULL_DATE
    not_after: /
    not_before: mg mcg ml mm cm % /
  - type: DATE
    match: |
      THE? (mese di | (inizio | fine | meta) (di | del)?)? MONTH_NAME (del | -)? (YEAR | ' ~TWO_DIGITS){year}
      THE? (WEEKDAY | giorno)? DAY MONTH{month} WHICH{shift}?
      (THE (mese di)?)? MONTH{month} WHICH{shift}? | THE? WHICH{shift} (mese di)? MONTH{month}
      (THE? (mese di)? MONTH | THE (inizio | fine)) (dello stesso anno | dell ' anno OTHER){value=unknown}
      THE? SEASON{season} del? YEAR{year}
    not_before: mg mcg ml mm cm % UNITS
  - type: DATE
    match: |
      THE (anno | (inizio | fine | meta) del)? YEAR{year}
      (THE TO_12{month} | PADDED_MONTH{month}) ~/ ~YEAR{year}
    not_after: /
    not_before: MEASURE UNITS
  - type: DATE
    match: (il | dal | del | data) TO_31{day} ~/ ~PADDED_MONTH{month}
    not_before: MEASURE UNITS dei delle di
  - type: DATE
    match: |
      NEAR_DAY | data odierna{shift=0 unit=day}
      ROUGH_AMOUNT (fa | orsono | or sono | addietro){shift=-1} | UNITS{unit count=X} fa{shift=-1}
      THE? (WHICH{shift} (settimana | mese | anno){unit} | (settimana | mese | anno){unit} WHICH{shift})
      ((questa | questo) (settimana | mese){unit} | quest ' anno{unit}){shift=0}
      ROUGH_AMOUNT (piu tardi){value=unknown}
      THE (DAY_OR_LONGER (OTHER | dopo | prima | stesso) | (stesso | stessa) DAY_OR_LONGER){value=unknown}
      (THE? NTH DAY_OR_LONGER AFTER_SURGERY?){value=unknown}
      (THE? ((giorno | giornata) +? | mese | settimana) WHOLE | THE indomani){value=unknown}
      (attualmente | adesso){value=PRESENT_REF} | recentemente{value=PAST_REF}
    not_before: mg mcg ml mm cm %
  - type: DATE
    match: ROUGH_AMOUNT (prima | dopo){value=unknown}
    not_before: ARTICLE ELIDED_ARTICLE OPENS_OBJECT

  # Durations
  - type: DURATION
    match: |
      ROUGH_AMOUNT
      THE (EDGE | OTHERS) (AMOUNT | UNITS{unit count=X})
      THE (AMOUNT | UNITS{unit count=X}) (OTHERS | scorsi | scorse)
      THE (ultimo | ultima) ONE_UNIT{unit}
      (poco | molto | qualche | lungo | breve | diverso) tempo{value=unknown}
    not_after: /
  - type: DURATION
    match: UNITS{unit count=X} | (giorni | gg | mesi){unit} WHOLE{count}
    after: da per
    not_before: MEASURE
