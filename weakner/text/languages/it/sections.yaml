# The names are those of ../en/sections.yaml, so that one query serves both languages.

sections:
  chief_complaint: [motivo del|della|dell|di ricovero|visita|accesso|consulenza|ingresso]
  history_of_present_illness:
    - anamnesi patologica| prossima|recente
    - anamnesi|app
    - storia della| malattia attuale
    - malattia attuale
    - storia|caso clinico
  past_medical_history:
    - anamnesi patologica| remota
    - anamnesi|storia personale|patologica|medica|cardiologica
    - apr|comorbidità|comorbilità
    - antecedenti|precedenti personali|patologici|clinici|
    - patologie pregresse
  past_surgical_history: [anamnesi chirurgica, interventi chirurgici| pregressi, pregressi interventi chirurgici|]
  family_history: [anamnesi|storia|antecedenti familiare, familiarità, gentilizio]
  social_history: [anamnesi fisiologica|sociale|lavorativa, abitudini di vita, abitudini voluttuarie|tossiche|]
  medications: [terapia domiciliare|abituale|attuale|farmacologica|, terapia in atto|corso, anamnesi farmacologica, farmaci]
  discharge_medications: [terapia alla|di dimissione, terapia consigliata]
  allergies: [allergie, allergie e|/ intolleranze, anamnesi allergologica]
  immunizations: [vaccinazioni]
  physical_exam: [esame obiettivo|fisico generale|neurologico|, esame obiettivo all'ingresso, obiettività, eo, e.o.,
                  parametri|segni vitali]
  results:
    - esami ematochimici|ematici|strumentali|complementari|eseguiti|
    - esami di laboratorio
    - laboratorio|accertamenti|risultati
    - anatomia patologica
  indication: [indicazione, quesito clinico|diagnostico, notizie cliniche]
  comparison: [confronto]
  technique: [tecnica]
  findings: [referto, reperti, macroscopia, microscopia, descrizione macroscopica|microscopica]
  diagnosis: [diagnosi principale|secondaria|finale|clinica|istologica|, diagnosi di|d|all ingresso|ammissione]
  discharge_diagnosis: [diagnosi di|alla dimissione]
  differential_diagnosis: [diagnosi differenziale]
  assessment: [conclusioni, valutazione, discussione, giudizio clinico, epicrisi]
  plan: [programma|piano terapeutico|, raccomandazioni, trattamento]
  procedure: [procedura, intervento eseguito|chirurgico|, descrizione dell'intervento]
  anesthesia: [anestesia]
  complications: [complicanze]
  hospital_course: [decorso clinico|postoperatorio|ospedaliero|, evoluzione clinica|]
  disposition: [condizioni alla dimissione]
  instructions: [indicazioni|consigli alla dimissione, follow up, controlli successivi]

subheadings: [capo|collo|torace|cuore|polmoni|addome|cute|arti, arti inferiori|superiori, condizioni generali,
              apparato respiratorio|cardiovascolare|digerente|locomotore|urinario, sistema nervoso]
