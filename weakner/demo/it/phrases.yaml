# The wordings of the Italian synthetic notes. `note` is where a note starts.
note:
  - |
    LETTERA DI DIMISSIONE (sintetica)
    Ricovero dal {earlier} al {today}

    DIAGNOSI: {Defined}.

    ANAMNESI:
    {opening} {history} {denial}

    ANAMNESI FAMILIARE: {family}

    DECORSO:
    {result} {treated} Il quadro di {short} è migliorato. {aside}

    TERAPIA ALLA DIMISSIONE:
    - {Drug} {schedule}
    - {Home_drug} {schedule}

    {follow_up}
  - |
    Visita ambulatoriale (sintetica) del {today}

    {opening} {denial} {history} {family} {aside}
    Esame obiettivo: {examination}
    Conclusioni: {assessment} {plan} {follow_up}
  - |
    Verbale di pronto soccorso (sintetico)

    {opening} {denial} {examination} {labs} {result}

    {assessment} {treated} {plan}

genders: [donna lei, uomo lui]
date_patterns: ["%d/%m/%Y", "%d.%m.%Y"]

opening:
  - "{Person} di {age} anni, giunge per {symptom} e {symptom} da {duration}."
  - "Paziente di {age} anni con storia di {chronic}, riferisce {symptom} da {duration}."
  - "{Person} di {age} anni. {Ago} comparsa di {symptom}, {symptom} e {symptom}."
history:
  - "In anamnesi {chronic} e {chronic}."
  - "Nel {year} diagnosi di {chronic}, in terapia con {home_drug}."
  - "Pregressa {operation} nel {year}."
denial: ["Nega {absent} e {absent}.", "Non {absent} né {absent}.", "Assenza di {absent}."]
family: ["{Parent} con {inherited}.", "Familiarità per {inherited}.", "Nessuna familiarità per {inherited}."]
aside:
  - "Vive a casa con {relative}."
  - "Il medico ha parlato al telefono con {relative}."
  - "L'infermiere ha consegnato la lettera in reparto."
examination: ["Si rileva {sign}; addome trattabile.", "Presenza di {sign} e {sign}.", "{Sign}, senza splenomegalia."]
labs: ["{Lab} e {lab} nella norma.", "Agli esami lieve aumento di {lab}."]
result: ["{Test}: {finding}.", "All'esame di controllo ({test}) riscontro di {finding}."]
assessment: ["Quadro compatibile con {diagnosis}.", "{Diagnosis}; non si esclude {excluded}.", "Sospetta {excluded} in {diagnosis}."]
treated: ["Somministrati {drug} e {drug} per {duration}.", "Avviata terapia con {drug}, seguita da {procedure}."]
plan: ["Si prescrive {drug} {schedule}.", "Prosegue {home_drug}; si consiglia {procedure}."]
follow_up: ["Controllo in ambulatorio tra {duration}.", "Visita di controllo il mese prossimo."]

chronic: [ipertensione arteriosa, diabete mellito, dislipidemia, asma, ipotiroidismo, gotta, depressione, anemia, blefarite]
inherited: [diabete, ictus, carcinoma mammario, cardiopatia ischemica]
absent: [cefalea, diarrea, sincope, emottisi, prurito, disuria]
excluded: [embolia polmonare, sepsi, neoplasia, pancreatite]
home_drug: [ramipril, metformina, levotiroxina, allopurinolo, pantoprazolo, amlodipina, telmisartan]
operation: [appendicectomia, trasfusione, radioterapia]
lab: [creatinina, troponina, glicemia, proteina C reattiva, transaminasi]
schedule: [una volta al giorno, due volte al giorno, ogni 8 ore, la sera]
duration: [due giorni, 3 giorni, una settimana, due settimane]
ago: [ieri, due giorni fa, la settimana scorsa]
parent: [madre, padre, sorella, fratello]
relative: [il figlio, la sorella, la famiglia]
