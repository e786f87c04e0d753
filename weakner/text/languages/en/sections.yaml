# Each section's name, with its headings. They are written as the cues of assertion.yaml are.

sections:
  chief_complaint: [chief|presenting|main complaint, cc, reason for the| visit|admission|consultation|consult|referral]
  history_of_present_illness:
    - history of the| present|presenting|current illness|complaint
    - hpi|subjective|history|hx
    - present illness
    - brief|interval history
    - case presentation|report
  past_medical_history:
    - past|previous|prior medical|psychiatric|obstetric|gynecologic|ocular|cardiac| history|hx
    - past| medical and|/ surgical history
    - medical history|hx
    - other|significant|pertinent past| medical history
    - pmh|pmhx
    - past|previous|childhood illnesses
  past_surgical_history: [past|previous|prior| surgical history|hx, psh|pshx, past|previous|prior surgeries|operations]
  family_history: [family medical|psychiatric| history|hx, fh|fhx|fmh]
  social_history: [social|personal|occupational history|hx, sh|shx|habits|social, personal and|/ social history]
  family_and_social_history: [family history| and|/ social history, social|personal history| and|/ family history]
  birth_history: [birth|developmental|perinatal history]
  medications:
    - current|home|outpatient|admission|present| medications|meds
    - medications on|at admission|home
    - medication list|history
  discharge_medications: [discharge medications|meds, medications on|at|upon discharge]
  allergies: [drug|medication|known| allergies, allergies to medications, allergies and|/ adverse reactions]
  immunizations: [immunizations, vaccinations]
  review_of_systems: [review of systems|symptoms, systems review, ros]
  physical_exam:
    - physical|clinical|general|neurologic|neurological| exam|examination
    - mental status exam|examination
    - physical exam|examination on admission|discharge
    - objective|pe|vitals
    - vital signs
    - on examination
  results:
    - laboratory|lab|diagnostic|test data|results|studies|findings|values|tests
    - laboratory|labs|results|investigations|imaging|radiology|pathology|studies
    - pertinent results|labs
    - imaging studies
  indication: [indication, indication for the| procedure|surgery|operation|study|exam, reason for exam|study,
               clinical history|information|indication]
  comparison: [comparison]
  technique: [technique]
  findings: [operative|intraoperative|gross| findings, interpretation, gross|microscopic description]
  diagnosis:
    - admission|admitting|principal|primary|secondary|final|clinical| diagnosis
    - preoperative|postoperative|preop|postop diagnosis
    - pre|post operative|op diagnosis
  discharge_diagnosis: [discharge diagnosis, diagnosis on|at discharge]
  differential_diagnosis: [differential diagnosis]
  problem_list: [problem list, active|current| problems]
  assessment: [assessment, final|clinical|diagnostic| impression, conclusion, summary, discussion, opinion]
  assessment_and_plan: [assessment|impression and|/|& plan|recommendations, a/p, a&p]
  plan: [treatment| plan, plan of care, recommendations]
  procedure:
    - operative| procedure|operation performed|note|details|
    - description|details|title|name of the| procedure|operation
    - operative| procedure in detail
  anesthesia: [anesthesia]
  complications: [complications]
  specimens: [specimens removed|]
  hospital_course: [brief| hospital course, clinical| course]
  disposition: [discharge| disposition|condition, condition on|at|upon discharge]
  instructions: [discharge|patient| instructions, follow up, followup, patient agreements|education]

# Headings that stay within their section.
subheadings:
  - general|gen|constitutional|heent|head|eyes|ears|nose|throat|ent|neck|chest|lungs|heart|breasts|abdomen|abd|back
  - cardiovascular|cardiac|cv|respiratory|resp|pulmonary|gastrointestinal|gi|genitourinary|gu|rectal|pelvic|genitalia
  - extremities|ext|musculoskeletal|msk|skin|integumentary|neurologic|neurological|neuro|psychiatric|psych|endocrine
  - hematologic|lymphatic|vascular|motor|sensory|reflexes|gait|coordination
  - general appearance
  - cranial nerves
  - mental status
