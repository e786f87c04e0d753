# Temporal expressions. Determiners are inside an expression; prepositions and hedges such as "about" are outside.
#
# words    Classes of words, in lower case and without accents, or in "Exact" case. A class may give each word a value.
# forms    Classes of tokens that hold digits, as regular expressions. A named group sets that field.
# phrases  Named patterns. Each line is an alternative.
# rules    Up to 63 patterns with a type. From left to right the longest match wins, then the earliest rule; a match of
#          type NONE keeps others off. `after`, `not_after`, `before` and `not_before` list neighbouring words or classes.
#
# In a pattern:  (a | b) either    a? optional    ~a with no space before
#                a{field} sets a field to the word's value    a{field=x} sets it to x
#
# Fields:  year month day weekday season      hour minute second half (AM, PM) part (MO, AF, EV, NI)
#          count (X for "some") plus (added to count) unit minor (a count of the next smaller unit)
#          shift (-1, 0 or 1: before, at or after the note's date)
#          value (as given; `unknown` where the note's date cannot tell it, as in "two days later")

words:
  ONES: {1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine}
  TEENS: {10: ten, 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen,
          18: eighteen, 19: nineteen}
  TENS: {20: twenty, 30: thirty, 40: forty, 50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety}
  NTH_WORD: {1: first, 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth, 7: seventh, 8: eighth, 9: ninth, 10: tenth,
             11: eleventh, 12: twelfth, 13: thirteenth, 14: fourteenth, 15: fifteenth, 16: sixteenth, 17: seventeenth,
             18: eighteenth, 19: nineteenth, 20: twentieth, 30: thirtieth}
  SOME: {X: several few many some numerous multiple}
  ONE_UNIT: {year: year, month: month, week: week, day: day, hour: hour, minute: minute, decade: decade}
  UNITS: {year: years yrs, month: months mos mths, week: weeks wks, day: days, hour: hours hrs, minute: minutes mins,
          second: seconds secs, decade: decades}
  SHORT_UNIT: {year: yr "y", month: mo mth, week: wk, day: '"d"', hour: hr "h", minute: min, second: sec}
  EVERY_UNIT: {year: yearly annually, month: monthly, week: weekly, day: daily, hour: hourly}
  MONTH: {1: january, 2: february, 4: april, 6: june, 7: july, 8: august, 9: september, 10: october, 11: november,
          12: december}
  VERB_OR_MONTH: {3: march, 5: may}
  SHORT_MONTH: {1: jan, 2: feb, 3: mar, 4: apr, 6: jun, 7: jul, 8: aug, 9: sep sept, 10: oct, 11: nov, 12: dec}
  WEEKDAY: {1: monday, 2: tuesday, 3: wednesday, 4: thursday, 5: friday, 6: saturday, 7: sunday}
  WEEKDAYS: {1: mondays, 2: tuesdays, 3: wednesdays, 4: thursdays, 5: fridays, 6: saturdays, 7: sundays}
  SEASON: {SP: spring, SU: summer, FA: autumn fall, WI: winter}
  PART: {MO: morning, AF: afternoon, EV: evening, NI: night}
  PARTS: {MO: mornings, AF: afternoons, EV: evenings, NI: nights}
  HALF: {AM: am, PM: pm}
  SHORT_TIME: hour hours hr hrs h minute minutes min mins seconds
  WHICH: {-1: last, 0: this, 1: next}
  ROUGHLY: about approximately approx around roughly nearly almost
  EARLIER_OR_LATER: later earlier previously beforehand afterwards afterward thereafter
  STAY: postoperative postop postpartum postnatal hospital admission treatment gestational illness icu
  # What a number measures or counts, when it is not a time.
  MEASURE: >
    mg mcg ug μg g gm gram grams kg ml cc l dl iu u ui unit units meq mmol μmol umol mol ng pg mm cm m km mmhg kcal cal
    calories cgy gy ms msec hz bpm rpm % cells copies ft feet lb lbs pounds patients cases subjects people participants
    women men children tablet tablets tab tabs inch inches strength murmur systolic diastolic pain pulses x × / ^ + °
  RATE: beats breaths respirations cycles ml cc l liters litres mg mcg mm drops packs pack
  TIMED_TEST: pt ptt aptt qt qtc qrs pr

forms:
  DIGITS: '\d{1,3}([.]\d{1,2})?'
  WHOLE: '\d{1,3}'
  TWO_DIGITS: '\d\d'
  TO_12: '0?[1-9]|1[0-2]'
  TO_31: '0?[1-9]|[12]\d|3[01]'
  TO_99: '\d\d?'
  PADDED_MONTH: '0[1-9]'
  HOUR: '[01]?\d|2[0-4]'
  PADDED_HOUR: '[01]\d|2[0-3]'
  SIXTY: '[0-5]\d'
  YEAR: '(19|20)\d\d'
  UNROUND_YEAR: '(?!1950|2000)(19[5-9]|20[0-3])\d'
  DECADE: '(?P<value>19\d|20\d)0s'
  NTH_DIGITS: '\d{1,3}(st|nd|rd|th)'
  NTH_DAY: '(?P<day>[0-3]?\d)(st|nd|rd|th)'
  DOTTED_DATE: '(?P<month>0?[1-9]|1[0-2])\.(?P<day>[0-3]?\d)\.(?P<year>(19|20)\d\d)'
  DOTTED_DAY_FIRST: '(?P<day>1[3-9]|2\d|3[01])\.(?P<month>[01]?\d)\.(?P<year>(19|20)\d\d)'
  DOTTED_YEAR_FIRST: '(?P<year>(19|20)\d\d)\.(?P<month>[01]\d)\.(?P<day>[0-3]\d)'
  PACKED_DATE: '(?P<day>\d\d?)(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?P<year>(19|20)?\d\d)'
  DAY_AND_YEAR: '(?P<day>[0-3]?\d),(?P<year>(19|20)\d\d)'
  DAY_AND_HOUR: '(?P<day>[0-3]\d)T(?P<hour>[0-2]\d)'
  SECOND_AND_ZONE: '(?P<second>[0-5]\d)(\.\d+)?Z?'
  DOTTED_CLOCK: '(?P<hour>[01]?\d)\.(?P<minute>[0-5]\d)'
  MILITARY_CLOCK: '(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)'
  HOUR_AND_HALF: '(?P<hour>0?[1-9]|1[0-2])(\.(?P<minute>[0-5]\d))?(?P<half>am|pm)'
  MINUTE_AND_HALF: '(?P<minute>[0-5]\d)(?P<half>am|pm)'
  COUNT_AND_UNIT: '(?P<count>\d{1,3}(\.\d)?)(?P<unit>(year|yr|month|mo|week|wk|day|hour|hr|minute|min)s?|(?-i:h|d))'
  TIMES_COUNT: 'x(?P<count>\d{1,3})'
  TIMES_COUNT_AND_UNIT: 'x(?P<count>\d{1,3})(?P<unit>(year|yr|month|mo|week|wk|day|hour|hr)s?|h|d)'
  COUNT_TIMES: '\d\d?x'
  Q_COUNT: 'q(?P<count>\d\d?)'
  Q_COUNT_AND_UNIT: 'q(?P<count>\d\d?)(?P<unit>(month|mo|week|wk|day|hour|hr|minute|min)s?|h|d)'
  POD_NUMBER: 'pod\d\d?'

phrases:
  NUMBER: (DIGITS | ONES | TEENS | TENS){count} | TENS{count} -? ONES{plus}
  SMALL: WHOLE | ONES | TEENS | TENS
  COUNT: |
    NUMBER
    NUMBER (- | -? to -? | or) (DIGITS | ONES | TEENS | TENS){count=X}
    NUMBER (-? and -? a -? half | -? 1 ~/ ~2 | "½"){plus=0.5}
  VAGUE: a? SOME{count} | a? couple{count=2} of? | a number{count=X} of
  UNIT: (ONE_UNIT | UNITS | SHORT_UNIT){unit}
  PACKED_AMOUNT: COUNT_AND_UNIT | SMALL - COUNT_AND_UNIT{count=X}
  AMOUNT: |
    COUNT -? (more | additional | further | consecutive | full | straight)? UNIT
    PACKED_AMOUNT | NUMBER - second{unit=second}
    VAGUE more? UNITS{unit}
    (a | an | another) ONE_UNIT{unit} (and a half{plus=0.5})?
    half -? (a | an)? (hour{count=30 unit=minute} | day{count=12 unit=hour} | year{count=6 unit=month})
    a fortnight{count=2 unit=week}
    NUMBER (year | years){unit} and? (TO_12 | ONES){minor} (month | months)
    NUMBER (week | weeks){unit} and? (TO_12 | ONES){minor} (day | days)
    NUMBER (hour | hours | h){unit} and? (TO_99 | TENS){minor} (minute | minutes | min)
  NTH: NTH_WORD | NTH_DIGITS | TENS -? NTH_WORD | WHOLE (st | nd | rd | th)
  AFTER_SURGERY: STAY | post -? (op | operative | operation | surgery | partum | transplant | natal | discharge)
  MONTH_NAME: (MONTH | VERB_OR_MONTH | SHORT_MONTH){month} | SHORT_MONTH{month} ~.
  SURE_MONTH: (MONTH | SHORT_MONTH | march | "May" | "MAY"){month}
  DAY: TO_31{day} (st | nd | rd | th)? | NTH_DAY | NTH_WORD{day}
  ANY_YEAR: (YEAR | TWO_DIGITS){year}
  FULL_DATE: |
    TO_12{month} ~/ ~TO_99{day} ~/ ~ANY_YEAR
    TO_12{month} ~- ~TO_99{day} ~- ~ANY_YEAR
    YEAR{year} ~(- | /) ~TO_99{month} ~(- | /) ~TO_99{day}
    DOTTED_DATE | DOTTED_DAY_FIRST | DOTTED_YEAR_FIRST | PACKED_DATE
    MONTH_NAME (the? DAY (, | of | /)? YEAR{year} | DAY_AND_YEAR)
    (the? DAY of?) MONTH_NAME (, | of)? YEAR{year}
    TO_31{day} ~(- | /) ~MONTH_NAME ~(- | /) ~ANY_YEAR
  NEAR_DAY: |
    today{shift=0 unit=day} | yesterday{shift=-1 unit=day} | tomorrow{shift=1 unit=day}
    the day before yesterday{shift=-1 count=2 unit=day} | the day after tomorrow{shift=1 count=2 unit=day}
    WHICH{shift}? WEEKDAY{weekday} | this (past{shift=-1} | coming{shift=1}) WEEKDAY{weekday}
  AM_OR_PM: HALF{half} | (a{half=AM} | p{half=PM}) ~. m ~.?
  DIGITAL: |
    HOUR{hour} ~(: SIXTY{minute} (: SIXTY{second})?)
  CLOCK: |
    (DIGITAL | (TO_12 | ONES | ten | eleven | twelve){hour} | DOTTED_CLOCK) AM_OR_PM
    HOUR_AND_HALF | TO_12{hour} ~: ~MINUTE_AND_HALF
    12? (noon | midday){hour=12} | 12? midnight{hour=24}
  O_CLOCK: (TO_12 | ONES | ten | eleven | twelve){hour} o ' clock
  OTHER: following | next | previous | preceding | same | subsequent | prior
  TIMES: (once | twice | thrice) (or twice)? | SMALL ((- | to | or) SMALL)? (times | time | x) | COUNT_TIMES | SOME times
  PER_UNIT: (a | an | per | every | each | in a | /) UNIT | EVERY_UNIT{unit}

rules:
  # Ages, rates, positions and other look-alikes
  - type: NONE
    match: |
      AMOUNT -? (old | olds | of age | of life | young | older | younger)
      (aged | age | ages) (of | : | was | is)? (ROUGHLY | over | under | between)? AMOUNT
      COUNT -? (y ~/ ~o | y ~. o)
      COUNT -? (year | years | yr | month | months) (male | female | man | woman | boy | girl | lady | gentleman)
      (RATE | TWO_DIGITS times) (per | a | /) (minute | min | hour | hr | h | second | sec)
      (activities | activity) of daily | daily (living | life | activities | activity | routine)
      TIMED_TEST (interval | time)? (of | was | is | = | :)? NUMBER (s | sec | secs | seconds)
      (apgar | apgars) (score | scores)? (of | was | were | :)? TO_99 (/ | -) TO_99 (/ | -) TO_99
      good PART | night (sweats | sweat | sweating | blindness | terrors) | morning (sickness | stiffness)

  # Frequencies
  - type: SET
    match: |
      TIMES -? PER_UNIT
      TIMES? (every | each | q ~.?) (COUNT -? (UNIT | "H") | VAGUE UNITS{unit} | PACKED_AMOUNT)
      (every | each) single? ONE_UNIT{unit} | q ~.? (ONE_UNIT | EVERY_UNIT){unit}
      (every (other | second) | alternate | alternating){count=2} (ONE_UNIT | UNITS){unit}
      every NTH_WORD{count} ONE_UNIT{unit}
      (every | each | q ~.?) (PART{part} | WEEKDAY{weekday} PART{part}?) | WEEKDAYS{weekday}
      COUNT -? hourly{unit} | COUNT - (weekly | monthly){unit} | EVERY_UNIT{unit}
      Q_COUNT_AND_UNIT | Q_COUNT UNIT | Q_COUNT ~- (TO_99 UNIT | COUNT_AND_UNIT){count=X}
      (bid | tid | qid | qd | qday | qdaily | tds | qds | everyday){unit=day}
      ((b | t | q) ~. i ~. d | q ~. d | t ~. d ~. s){unit=day} ~.?
      (qod | q ~. o ~. d ~.?){count=2 unit=day}
      (qhs | q ~.? hs | (q ~.)? h ~. s ~.? | TIMES? nightly | nocte){part=NI}
      (qam | q ~.? a ~. m ~.?){part=MO} | (qpm | q ~.? p ~. m ~.?){part=EV}
      (fortnightly | biweekly){count=2 unit=week} | quarterly{count=3 unit=month} | (qweek | qwk){unit=week}
      AMOUNT (a | per | every | each) (day | week | month){count=1 plus=0 minor=0 unit}
  - type: SET
    match: per (day | week | month | year){unit} | per night{part}
  - type: SET
    match: a (day | week){unit}
    after: MEASURE pack packs cigarettes drinks beers cups glasses pills meals
  - type: SET
    match: (bd | "od"){unit=day}
    after: MEASURE po orally

  # Times of day
  - type: TIME
    match: |
      (FULL_DATE | NEAR_DAY) ,? (at | @)? ROUGHLY? (CLOCK | DIGITAL)
      YEAR{year} ~(- TO_12{month} - DAY_AND_HOUR : SIXTY{minute} (: SECOND_AND_ZONE)?)
      CLOCK ((on? FULL_DATE) | on? NEAR_DAY)?
      (CLOCK | DIGITAL | O_CLOCK) (in the | at | this{shift=0 unit=day}) PART{part}
      NEAR_DAY PART{part} | the PART{part} of FULL_DATE
      (this{shift=0} PART{part} | last{shift=-1} (night | evening){part} | tonight{shift=0 part=NI}){unit=day}
      (the? OTHER PART | that PART | the PART (before | after)){value=unknown}
      (the early? | early | late) PART{part} | bedtime{part=NI}
      (COUNT -? | VAGUE | half? an) SHORT_TIME (and a half)? (ago | EARLIER_OR_LATER){value=unknown}
  - type: TIME
    match: DIGITAL (hours | hrs | h)? | night{part}
    after: at @ ROUGHLY until till time
    not_before: MEASURE dilution ratio position o
  - type: TIME
    match: |
      PADDED_HOUR{hour} ~(: SIXTY{minute} (: SIXTY{second})?)
    not_after: ': ratio of titer titre'
    not_before: 'MEASURE : dilution ratio position o'
  - type: TIME
    match: MILITARY_CLOCK (hours | hrs)

  # Dates
  - type: DURATION  # "over the next week" spans it, where "the next week" names it
    match: the (next | following | previous | preceding | first) ONE_UNIT{unit}
    after: over for within
  - type: DATE
    match: (WEEKDAY ,?)? FULL_DATE
    not_after: /
    not_before: mg mcg ml mm cm % /
  - type: DATE  # the day stands first where it cannot be a month
    match: TO_31{day} ~/ ~TO_99{month} ~/ ~ANY_YEAR | TO_31{day} ~- ~TO_99{month} ~- ~YEAR{year}
    not_after: /
    not_before: MEASURE
  - type: DATE
    match: |
      ((early | mid | late) -? | the (beginning | middle | end) of)? MONTH_NAME (, | of | -)? YEAR{year}
      ((early | mid | late) -? | the (beginning | middle | end) of) (SURE_MONTH | YEAR{year})
      (WEEKDAY ,?)? (SURE_MONTH ~.? the? (TO_31{day} | NTH_DAY) | (the? NTH_DAY of? | TO_31{day} | the DAY of) SURE_MONTH)
      MONTH_NAME TO_31 (- | to | and) TO_31 ,? YEAR{year}
      MONTH_NAME ' ~TWO_DIGITS{year}
      MONTH{month} | WHICH{shift} (MONTH | "March" | "May"){month}
      the? SEASON{season} of? YEAR{year} | the year YEAR{year} | the? ((early | mid | late) -?)? DECADE
    not_before: mg mcg ml mm cm % UNITS
  - type: DATE
    match: ("March" | "May" | "Jan" | "Feb" | "Aug" | "Sept" | "Oct" | "Nov" | "Dec"){month}
    after: in of to and since from until till during by through
  - type: DATE
    match: (PADDED_MONTH | 10 | 11 | 12){month} ~/ ~YEAR{year} | TO_12{month} ~/ ~UNROUND_YEAR{year}
    not_after: /
    not_before: MEASURE
  - type: DATE
    match: TO_12{month} ~/ ~TO_31{day}
    after: on dated date
    not_before: MEASURE UNITS ONE_UNIT of ns normal occasions scale
  - type: DATE  # a month with its day, or with its year
    match: (TO_12 ~/ ~TO_99){value=unknown}
    after: since until till
    not_before: MEASURE UNITS ONE_UNIT of ns normal occasions scale
  - type: DATE
    match: YEAR{year}
    after: in since from until till during by before after circa between year
    not_before: MEASURE UNITS
  - type: DATE
    match: UNROUND_YEAR{year}
    after: and or to , ( ROUGHLY
    before: and or to , . ; ) when with for
  - type: DATE
    match: UNROUND_YEAR{year}
    before: ':'
  - type: DATE
    match: |
      NEAR_DAY
      AMOUNT (ago | back){shift=-1} | AMOUNT from (now | today){shift=1} | UNITS{unit count=X} ago{shift=-1}
      WHICH{shift} (week | month | year){unit}
      (last | this | next) (weekend | spring | summer | autumn | winter){value=unknown}
      (AMOUNT | UNITS) EARLIER_OR_LATER{value=unknown}
      (the? (following | next | previous | preceding | same) | that) (day | week | month | year){value=unknown}
      ((AFTER_SURGERY -?)? day (# | no ~.? | number | +)? SMALL | pod #? WHOLE | POD_NUMBER){value=unknown}
      (day SMALL of life | (week | month) TO_99 | days TO_99 ((- | to | and) TO_99)?){value=unknown}
      (the? NTH -? AFTER_SURGERY? (day | week | month | year | pod)){value=unknown}
      (that | this) time{value=unknown}
    not_before: mg mcg ml mm cm % times pain
  - type: DATE
    match: (AMOUNT | the (day | week | month | year)) (before | after | prior){value=unknown}
    before: . , ; ) and but when with he she
  - type: DATE
    match: the day{value=unknown}
    before: of before prior after following
  - type: DATE
    match: (now | currently | presently | nowadays){value=PRESENT_REF} | recently{value=PAST_REF}

  # Durations
  - type: DURATION
    match: |
      AMOUNT
      (the? (last | past | next | first | previous | preceding | subsequent | initial) | the following) AMOUNT
      the (last | past | next | first | previous | following | preceding | subsequent | coming) UNITS{unit count=X}
      the (last | past) ONE_UNIT{unit}
      TIMES_COUNT UNIT | TIMES_COUNT_AND_UNIT
      recent UNITS{unit count=X}
    not_after: /
  - type: DURATION
    match: UNITS{unit count=X}
    after: for within over
