# The wordings of the English synthetic notes. `note` is where a note starts.
note:
  - |
    ADMISSION NOTE (synthetic)
    Date: {today}

    CHIEF COMPLAINT: {Symptom}.

    HISTORY OF PRESENT ILLNESS:
    {opening} {course} {denial} {aside}

    PAST MEDICAL HISTORY:
    {past_list}

    MEDICATIONS:
    {home_list}

    ALLERGIES: {allergies}

    FAMILY HISTORY: {family}

    SOCIAL HISTORY: {social} {social}

    PHYSICAL EXAMINATION:
    {vitals} {examination} {normal} {normal}

    ASSESSMENT AND PLAN:
    {assessment} {doubt} {plan} {plan}
  - |
    DISCHARGE SUMMARY (synthetic)
    Admitted: {earlier}    Discharged: {today}

    DISCHARGE DIAGNOSES:
    1. {Defined}
    2. {Chronic}
    3. {Chronic}

    HOSPITAL COURSE:
    {opening} {result} {treated} The {short} {improved}. {complication} {aside}

    DISCHARGE MEDICATIONS:
    - {Drug} {schedule}
    {home_list}

    FOLLOW-UP: {follow_up} {warning}
  - |
    Clinic note (synthetic), {today}

    Subjective: {opening} {denial} {history} {family} {social}
    Objective: {vitals} {examination} {normal} {labs}
    Assessment: {assessment} {doubt}
    Plan: {plan} {follow_up}
  - |
    Emergency department note (synthetic)

    Arrived at {clock} by {transport}. {opening} {course} {history}

    Review of systems: {denial} {denial}

    Exam: {vitals} {examination} {normal}

    Results: {labs} {result}

    Impression: {Diagnosis}. {doubt} {treated} {warning}
  - |
    Progress note (synthetic) {today} {clock}
    Pt w/ h/o {chronic} and {chronic}, admitted {ago} with {defined}. {Symptom} {improved} overnight. {denial}
    {vitals} {normal} {labs}
    A/P:
    - {short}: continue {drug} {schedule}
    - {Chronic}: stable on home regimen
    - {follow_up}
  - |
    CONSULTATION (synthetic)

    Thank you for referring this {age}-year-old {person} with {symptom} and {symptom}. {course} {history} {family}

    {examination} {result} {labs}

    IMPRESSION:
    {assessment} {doubt}

    RECOMMENDATIONS:
    1. {plan}
    2. {plan}
    3. {follow_up}

genders: [woman she, man he, female she, male he]
date_patterns: ["%Y-%m-%d", "%m/%d/%Y"]

opening:
  - "This is a {age}-year-old {person} who presents with {symptom} and {symptom} for {duration}."
  - "A {age}-year-old {person} with a history of {chronic} developed {degree} {symptom} {ago}."
  - "The patient is a {age}-year-old {person} complaining of {symptom}, {symptom} and {symptom}."
  - "{age} y/o {person} seen for {degree} {symptom} that began {ago}."
  - "The patient, a {age}-year-old {person}, came to the {place} because of {symptom} lasting {duration}."
course:
  - "{They} also reports {symptom}, worse in the {time_of_day}."
  - "Over the past {duration} {they} has had {degree} {symptom}."
  - "{They} took {home_drug} at home with little relief."
  - "A similar episode in {year} was attributed to {diagnosis}."
  - "The {relative} noticed {symptom} {ago}."
denial:
  - "{They} denies {absent}, {absent} or {absent}."
  - "No {absent} or {absent}."
  - "Negative for {absent} and {absent}."
  - "There has been no {absent}, but {they} does have some {minor}."
  - "Denies any {absent}."
history:
  - "Past medical history is significant for {chronic} and {chronic}."
  - "{They} was diagnosed with {chronic} in {year}."
  - "History of {chronic}, status post {operation} in {year}."
  - "{They} has {chronic} and takes {home_drug} {schedule}."
  - "{They} underwent {operation} {number} years ago."
family:
  - "The patient's {parent} died of {inherited}."
  - "{Parent} had {inherited}; a {sibling} has {inherited}."
  - "No family history of {inherited}."
  - "Family history of {inherited} in the {parent}."
social:
  - "{They} lives with a {relative} in {dwelling}."
  - "{They} works as a {job} and enjoys {hobby}."
  - "Drinks {drink} on the weekend."
  - "Retired {job}; goes {outing} twice a week."
  - "Quit cigarettes in {year}."
aside:
  - "The {relative} brought the patient to the {place} by {transport}."
  - "The {staff} spoke with the {relative} by telephone."
  - "The {staff} reviewed the chart and the plan with the family."
  - "{They} has missed {number} days of work."
  - "{They} ate {meal} and sat in a chair for an hour."
past_list:
  - "1. {Chronic}\n2. {Chronic}\n3. {Operation} in {year}"
  - "- {chronic}\n- {chronic}\n- {chronic}"
  - "{Chronic}, {chronic} and {chronic}."
home_list:
  - "- {Home_drug} {schedule}\n- {Home_drug} {schedule}"
  - "- {home_drug} {schedule}\n- {home_drug} {schedule}\n- {home_drug} as needed"
allergies: ["No known drug allergies.", "{Allergen} causes {reaction}.", "{Allergen} ({reaction})."]
vitals:
  - "Blood pressure {pressure}, heart rate {pulse}, temperature {temperature}."
  - "BP {pressure}, HR {pulse}, SpO2 9{number}% on room air."
  - "Vital signs are stable, with a pulse of {pulse}."
examination:
  - "Examination reveals {sign} and {sign}."
  - "On exam there is {sign}."
  - "Notable for {sign}, without {absent_sign}."
normal:
  - "The {organ} is normal on examination."
  - "No {absent_sign} or {absent_sign}."
  - "The abdomen is soft, with no {absent_sign}."
  - "Inspection of the {region} and {region} is unremarkable."
labs:
  - "{Lab} and {lab} were within normal limits."
  - "{Lab} was mildly elevated, and {lab} is pending."
  - "We ordered {lab}, {lab} and {lab}."
result:
  - "{Test} showed {finding}."
  - "{Test} on {earlier} revealed {finding}, with no evidence of {excluded}."
  - "The {test} was consistent with {finding}."
assessment:
  - "The picture is that of {defined}. The {short} is {degree} at present."
  - "{Diagnosis} in a patient with {chronic}."
  - "Findings are consistent with {diagnosis}."
  - "{They} has {defined}, and we discussed the treatment of {short}."
doubt:
  - "Cannot exclude {excluded}."
  - "Possible {excluded}; will obtain {test}."
  - "{Excluded} was ruled out."
  - "There is no sign of {excluded}."
treated:
  - "{They} was treated with {drug} and {drug} for {duration}."
  - "{They} received {drug} and underwent {procedure}."
  - "{Drug} was started, followed by {procedure} the next day."
complication:
  - "The stay was complicated by {side_effect}, which resolved after {duration}."
  - "{They} developed {side_effect} on {drug}, so the dose was reduced."
  - "There were no signs of {side_effect}."
plan:
  - "Start {drug} {schedule}."
  - "Continue {home_drug} and add {drug} for {duration}."
  - "Refer for {procedure}."
  - "Check {lab} in {duration}."
  - "Repeat the {test} next {unit}."
follow_up:
  - "Follow up in the {place} in {duration}."
  - "The {staff} will call tomorrow {time_of_day}."
  - "See {specialty} next {unit}."
warning: ["Return if {absent} or {absent} develops.", "Call the {staff} in case of {absent}."]

chronic: [hypertension, HTN, hyperlipidemia, asthma, hypothyroidism, gout, depression, anxiety, anemia, obesity,
  osteoporosis, migraine, obstructive sleep apnea, psoriasis, glaucoma, rheumatoid arthritis, epilepsy, diverticulosis,
  spondyloarthritis, blepharitis]
inherited: [colon cancer, coronary artery disease, diabetes, stroke, lung cancer, dementia, melanoma, heart attack]
absent: [headache, night sweats, hemoptysis, diarrhea, syncope, melena, sore throat, seizures, rash, tremor, hematemesis]
absent_sign: [hepatomegaly, splenomegaly, bruit, petechiae, ascites, stridor, thyromegaly]
minor: [constipation, insomnia, back pain, nasal congestion, neck pain, tinnitus]
excluded: [pulmonary embolism, sepsis, malignancy, endocarditis, pancreatitis, hemorrhage, tuberculosis]
side_effect: [hypokalemia, hypotension, delirium, acute kidney injury, thrombocytopenia, hepatotoxicity, nephrotoxicity]
reaction: [hives, rash, angioedema, itching]
allergen: [penicillin, codeine, sulfasalazine, amoxicillin]
home_drug: [amlodipine, levothyroxine, sertraline, allopurinol, simvastatin, losartan, gabapentin, pantoprazole,
  montelukast, vitamin D, hydrochlorothiazide, telmisartan, pitavastatin]
operation: [appendectomy, tonsillectomy, hernia repair, cataract surgery, thyroidectomy, laminectomy, septoplasty]
lab: [hemoglobin, creatinine, troponin, TSH, platelet count, C-reactive protein, INR, lipase, CBC, ferritin]
organ: [thyroid, tongue, skin, liver, spine, oropharynx]
region: [head, neck, scalp, chest wall, left hand, right shoulder]
degree: [mild, moderate, severe, worsening, persistent]
improved: [improved, has settled, is better, resolved]
schedule: [daily, twice daily, once a day, every 8 hours, at bedtime, b.i.d., every morning]
duration: [two days, 3 days, five days, one week, 2 weeks, three weeks, 48 hours]
ago: [yesterday, two days ago, last week, 3 days ago, last night]
clock: ["08:15", "10:30", "2:45 pm", "19:20", "6 am"]
time_of_day: [morning, evening, afternoon]
unit: [week, month]
number: [3, 4, 5, 6, 7, 8]
pressure: [118/76, 132/84, 146/90, 104/62, 158/94]
pulse: [64, 72, 88, 96, 104]
temperature: [36.8 C, 37.2 C, 98.6 F, 99.1 F]
parent: [mother, father, grandmother, grandfather]
sibling: [sister, brother, cousin]
relative: [daughter, son, partner, friend, neighbor]
staff: [nurse, pharmacist, social worker, dietitian, physician]
specialty: [cardiology, neurology, nephrology, the surgeon, the specialist]
place: [clinic, hospital, office]
transport: [car, ambulance, bus]
dwelling: [an apartment, a house with stairs, a small town]
job: [teacher, driver, farmer, pharmacist]
hobby: [gardening, cooking, reading, football]
outing: [swimming, walking, shopping]
drink: [wine, beer, coffee]
meal: [breakfast, lunch, dinner]
