# Written as ../en/assertion.yaml is. Matching also levels gender and number, so `negativo` finds `negativi`.

negated:
  just_before: [assente, negativo, "(-)", mai]
  before:
    - non|no|né|senza|nessun|nessuno|nega|negava|negavano|negano|negato|neppure|nemmeno|neanche
    - assenza|mancanza|privo|scomparsa|risoluzione di|del|della|dell|dei|degli
    - esente|libero|indenne da
    - negativo|negatività|muta|silente per
    - escluso|esclude|escludeva|escludevano|escludono|escludendo
    - permesso|permetteva|consentito|consentiva di escludere
    - anziché
  just_after: ["(-)"]
  after:
    - assente|negativo|escluso|negato|risolto|scomparso|regredito
    - non è|era|sono|erano| stato| presente|rilevato|rilevabile|evidente|apprezzabile|palpabile|riscontrato|visibile
    - non è|era|sono|erano| stato| osservato|evidenziato|documentato
  answers: ["no", nessuno, assente, negativo, neg, nega, negato, mai, niente, nulla]
  until: [positivo|positività per, solo|soltanto|solamente|lamenta|lamentava|persiste|persisteva, "+", "(+)"]
  pauses:
    - con|dopo|durante|nonostante|malgrado|quando|se|per|fino|nel|nella|nell|nei|sul|sulla
    - a livello
    - a causa|seguito
    - miglioramento|peggioramento|variazione|modifica|aumento|riduzione di|del|della|dell|dei|degli
    - in seguito|corso|paziente
    - dovuto|secondario a|al|alla|ad
    - prima di|del|della|dell
  contrasts:
    - lieve|modesto|moderato|severo|grave|minimo|marcato|discreto|normale|buono|regolare|presente|presenza
    - il|lo|la|i|gli|le|l
  needs_or: [senza, non]
  not_after: [gram, se, triplo, falso, coagulasi, rh]

uncertain:
  just_before: [possibile, probabile, sospetto, presunto, verosimile, dubbio, eventuale, "?", vs, versus]
  before:
    - sospetto|ipotesi|possibilità|dubbio diagnostico|clinico| di|per
    - suggestivo di|per
    - probabilmente|verosimilmente|possibilmente|presumibilmente|forse
    - sospettare|sospettava|sospettato|ipotizzare|ipotizzava|ipotizzato|suggerire|suggeriva|suggerisce|suggerito
    - potrebbe|potrebbero|può essere|trattarsi|indicare|rappresentare
    - per|da escludere
    - non si| esclude|escludeva
    - non si| può|poteva|possono escludere
    - non è|era| possibile escludere
    - diagnosi differenziale
    - se|qualora
    - in caso di
    - rischio|prevenzione|profilassi di|del|della|dell
    - per prevenire|evitare
  just_after: ["?", vs, versus]
  after:
    - sospettato|ipotizzato|probabile|possibile|improbabile|dubbio|sospetto
    - non è|era| stato| escluso|escludibile|confermato
    - non può|poteva|possono essere escluso
    - da escludere|confermare|accertare
  answers: [forse, "?", non noto]
  until: [confermato, accertato]
  pauses: [dopo|durante|nonostante|quando|con, a causa|seguito, in seguito|corso|paziente]
  contrasts: [il|lo|la|i|gli|le|l]
  not_after: [se, appena, quando, più presto]

historical:
  sections: [past_medical_history, past_surgical_history, family_history, social_history, allergies]
  just_before: [pregresso, precedente, ex, vecchio, remoto]
  before:
    - storia|anamnesi|antecedenti|apr|familiarità
    - storia|anamnesi|antecedenti familiare
    - storia|anamnesi familiare positiva per
    - anamnesi|storia positiva per
    - precedenti|esiti|postumi di
  clause_before: [in passato|precedenza|anamnesi, precedentemente, anni fa|prima, da bambino]
  clause_after: [in passato, anni fa|prima, da bambino, nell'infanzia, in età infantile|pediatrica|giovanile]
  after: [pregresso, in anamnesi]
  until:
    - giunge|giungeva|giunto|ricoverato|accede|accedeva|presenta|presentava|presentato|inviato|lamenta|lamentava
    - ora|oggi|attualmente|attuale|recente|recentemente|ma|tuttavia|iniziato|insorto
  not_after: [ore, giorni, settimane, recente]

family:
  sections: [family_history]
  clause_before:
    - &relatives madre|padre|mamma|papà|genitori|fratello|sorella|figlio|figlia|zio|zia|zii|cugino|nonno|nipote
    - marito|moglie|coniuge|partner|parenti
    - un familiare
  before: [familiarità, gentilizio, storia|anamnesi|antecedenti familiare, storia|anamnesi familiare positiva per]
  after:
    - nel|nella|nei|nello madre|padre|genitori|fratello|sorella|figlio|figlia|zio|zia|nonno|familiari
    - in|nella famiglia
  answers: [*relatives]
  until:
    - paziente|pz|riferisce|riferiscono|riferiva|riferivano|riferito|notato|notava|nega|negano|portato|accompagna
    - anamnesi personale|patologica|fisiologica
  not_after: [da|dal|dalla|dai|dallo|al|alla|ai|secondo, vive|viveva con]

pseudo:
  - non solo|soltanto|appena|specificato|complicato|hodgkin|invasivo|dolente|produttivo|steroideo|ischemico|sostenuto
  - non a piccole cellule
  - non altrimenti specificato
  - non ancora|completamente| risolto
  - non risponde|rispondeva|responsivo|controllato|migliora|migliorava|trattato|significativo
  - senza aura|contrasto|dubbio|beneficio|successo
  - senza mezzo di contrasto
  - con o|e senza
  - parziale risoluzione
  - pressione negativa
  - storia naturale
  - anamnesi patologica prossima
  - cellule madre|figlie
  - cisti figlie
  - dura|pia madre

ends: [ma, tuttavia, mentre, sebbene, benché, bensì, invece, tranne, eccetto, salvo, che, cui, quindi, pertanto,
       perché, poiché, poi, a parte, ad eccezione, se non, oltre a|al|alla]
verbs:
  - è|era|erano|sono|ha|hanno|aveva|avevano|fu|viene|vengono|veniva|venivano|venne|si|c'è|c'era|c'erano|vi|ci
  - mostra|mostrava|mostravano|mostrato|evidenzia|evidenziava|evidenziavano|evidenziato|rivelava|rivelato
  - presentava|presentavano|presentato|riferisce|riferiva|risulta|risultava|risultavano|appare|appariva|nega|negava
links: [è|era|erano|sono|si|stato|viene|veniva|venivano|fu|risulta|risultava|risultavano|risultato,
        tutti|entrambi|sempre|poi|completamente|successivamente]
disjunctions: [o, od, oppure, né, e/o, versus, vs]
