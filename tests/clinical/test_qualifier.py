"""Sentences marked inline. `{fever:NH}` is negated and historical, and neither uncertain (U) nor family (F)."""

import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weakner.clinical.cues import read_cues
from weakner.clinical.qualifier import Qualifier
from weakner.mention import ASSERTIONS
from weakner.text.engine import Engine

MARKED = re.compile(r"\{([^{}:]+)(?::(\w+))?\}")

ENGLISH = [
    # Lists and where they end
    "Denies {cough:N}, {wheeze:N} or {fever:N} but has {nausea}. {Rash:N}: none",
    "No {fever:N}, {chills:N}, and {sweats:N}.",
    "No {fever:N} and {chills:N} were reported.",
    "No {fever:N}, {chills:N} or {cough:N} is present.",
    "He had no {fever:N} and the {rash} was fading.",
    "No {murmur:N}, {edema} is present.",
    "No {effusion:N}, mild {cardiomegaly}.",
    "Denies {fever:N}, severe {headache:N}, or {vomiting:N}.",
    "No {fever:N}; {cough} for a week.",
    "No {cyanosis:N}, 2+ {edema}.",
    "No {edema:N}, +{crackles}.",
    "Negative for {fever:N}, positive for {cough}.",
    "Denies {pain:N} after {surgery}, {nausea:N} or {vomiting:N}.",
    "No {bleeding:N} from the {ulcer}.",
    "No {symptoms:N} other than {fatigue}.",
    "Denies that she has {asthma:N}.",
    "She did not have {fever:N} or {cough:N}, and doesn't report {pain:N}.",
    "Soft, without {masses:N}, {guarding:N} or {rebound:N}.",
    "Has {gout} without {tophi:N}, {asthma} and {eczema}.",
    "Not {jaundiced:N}, {febrile}.",
    "No {nausea:N}/{vomiting:N}.",
    "No {chest pain:N} 😀 or {dyspnea:N}.",
    # Cues that follow
    "{Pneumonia:N} was ruled out.",
    "We ruled out {pneumonia:N}.",
    "{Fever:N}, {rash:N} and {arthritis:N} were all absent.",
    "He had {fever}, and {HIV:N} and {syphilis:N} were negative.",
    "Admitted with {sepsis}, {meningitis:N} was excluded.",
    "{Biopsy} was negative for {malignancy:N}.",
    "The {rash:N} resolved spontaneously.",
    "{Ataxia} with absent {reflexes:N}.",
    "Now {pain:N}-free, with {pneumothorax} and free {air}.",
    "{Pneumonia:N} (resolved), {anemia}.",
    # Brackets
    "No {bleeding:N} ({melena:N}, {hematuria:N}) or {bruising:N}.",
    "{Cough} (no {sputum:N}) and {fever}.",
    "No {fever:N} (but has {chills}) or {rash:N}.",
    # Lines and fields
    "No {fever:N}\r\n  \r\n- {migraine}\r\n- {gout}",
    "no {fever:N}\n{cough} for two days\n{rash:N} absent",
    "no {chest\npain:N}",
    "Pt denies {CP:N}, c/o {SOB}. He isn't {febrile:N}.",
    "- no {fever:N}\n- {migraine}",
    "She tells us that over the last week there has been no\n{fever:N} or {cough:N}.",
    "Denies:\n- {fever:N}\n- {chills:N}, {sweats:N}\nHas {gout}.",
    "Negative for:\n{Fever:N}\n{Cough:N}\n\n{Gout}",
    "{Fever}: yes, {cough:N}: no, {rash}: mild",
    "{Fever:N}: No {Cough}: Yes",
    "{Fever:N}? No.",
    "{Edema:N} - none",
    "{Asthma}: no {wheeze:N}",
    "No {edema:N}, Skin: {rash}",
    # No cue at all
    "No change in the {effusion}.",
    "No {change in vision:N} or {diplopia:N}.",
    "Not only {asthma} but also {gout}.",
    "Gram-negative {sepsis}.",
    "Non-{tender:N}, with a non-productive {cough} and non-{Hodgkin lymphoma}.",
    "{Pain} has not resolved.",
    "A No. 15 {blade}.",
    # A cue inside the span
    "Has {migraine without aura}.",
    "Has {absent reflexes}.",
    "Has {no appetite}.",
    "No {migraine without aura:N}.",
    "Given {her previous stroke:H}.",
    # Uncertain
    "Cannot exclude {pneumonia:U}. Notable {edema}.",
    "{Pneumonia:U} cannot be ruled out.",
    "{Pneumonia:U} has not been excluded.",
    "Rule out {sepsis:U}.",
    "The {opacity} is likely {pneumonia:U}. {Sepsis:U} is less likely.",
    "If her {cough} lasts, call.",
    "{Cough}, possible {pneumonia:U} or {bronchitis:U}, {anemia}.",
    "No {fever:N}, possible {pneumonia:U}.",
    "No {opacity:N} suggestive of {pneumonia:N}.",
    "{Atelectasis:U} versus {pneumonia:U}.",
    "{Dyspnea}, ?{embolism:U}",
    "{Opacity} may represent {pneumonia:U}. In May {gout} flared.",
    "Has {angina}. Return if he develops {fever:U} or {chills:U}.",
    # Historical
    "A man with a history of {asthma:H}, {gout:H} and {stroke:H} who presents with {fever}.",
    "A three-day history of {cough}.",
    "No history of {stroke:NH}.",
    "She had {pneumonia:H} ten years ago.",
    "A previously healthy 60-year-old {diabetic} with {fever}.",
    "Old {infarct:H}, new {hemorrhage}.",
    "S/p {appendectomy:H}, now with {ileus}.",
    # Family
    "Mother had {pneumonia:F} and was treated for {gout:F}.",
    "Father has {diabetes:F} but no {retinopathy:NF}.",
    "Family history of {stroke:HF} and {gout:HF}.",
    "No family history of {cancer:NHF}.",
    "His sister has {asthma:F} and the patient has {eczema}.",
    "{Breast cancer:F} in her mother.",
    "{Diabetes:F} (father), {gout}.",
    "Brought in by his mother with {fever}.",
    "Mother reports {fever}.",
    "He lives with his wife and has {dementia}.",
    # Sections
    "Family history: {diabetes:HF}, {gout:HF}\nPlan: treat {anemia}",
    "PAST MEDICAL HISTORY:\n1. {Asthma:H}.\n\n2. {Gout:H}.\n\nHe came in last night with a high {fever}.",
    "Past medical history\n\n{Asthma:H}\n\n{Gout:H}",
    "FAMILY HISTORY: {Gout:HF}.\n\nWOUND CARE: {Ulcer} is clean.",
    "FAMILY HISTORY:\nMOTHER: {Gout:HF}.\nFATHER: {Stroke:HF}.",
    "HISTORY OF PRESENT ILLNESS: {Cough}.",
    "A man of 60. PMH: {gout:H}. {Asthma:H}. He was found to have {anemia}.",
]

ITALIAN = [
    "Nega {tosse:N}, {dispnea:N} e {febbre:N}, ma riferisce {nausea}.",
    "Non {febbre:N} né {vomito:N}.",
    "Non ha mai avuto {convulsioni:N}.",
    "Assenza di {edemi:N} e di {ittero:N}.",
    "Senza {nausea:N}, {vomito:N} o {febbre:N}.",
    "{Congiuntivite} senza {essudato:N}, {cefalea} e {diarrea}.",
    "Non ha {febbre:N} e la {tosse} è peggiorata.",
    "Non ha {febbre:N} e la {tosse} e' peggiorata.",
    "{Polmonite}: ne consegue {dispnea}.",
    "L'{embolia:N} è stata esclusa.",
    "{Emocolture:N} negative.",
    "{TC} negativa per {emorragia:N}.",
    "{Febbre:N}: no\n{Tosse}: sì",
    "{Linfoma} non Hodgkin e {anemia}.",
    "Non solo {asma} ma anche {gotta}.",
    "Nessun miglioramento della {dispnea}.",
    "Non si può escludere una {polmonite:U}.",
    "Sospetta {polmonite:U}, {anemia}.",
    "{Polmonite:U} da escludere.",
    "Pregresso {ictus:H}, {febbre}.",
    "Storia di {asma:H} e {gotta:H}, giunge per {febbre}.",
    "Anamnesi negativa per {diabete:NH}.",
    "Familiarità per {diabete:HF}.",
    "Familiarita' per {diabete:HF}.",
    "Il padre è deceduto per {infarto:F}.",
    "La madre riferisce {febbre}.",
    "Ispessimento della dura madre con {edema}.",
    "Accompagnato dalla madre per {febbre}.",
    "Anamnesi familiare: {diabete:HF}.\nEsame obiettivo: {edemi}.",
    "ANAMNESI PATOLOGICA REMOTA\n{Asma:H}\nANAMNESI PATOLOGICA PROSSIMA\n{Febbre}",
]

# Here the mark is the span's section, or `heading` for what is no mention.
SECTIONS = [
    ("en", "{Cough}.\n{Chief complaint:heading}: {cough:chief_complaint}\n{PLAN:heading}\n{Rest:plan}"),
    ("en", "{Allergies:heading}: {penicillin:allergies}"),
    ("en", "{Rash}: none"),
    ("en", "Plan:\n{Hypertension:plan}: continue {lisinopril:plan}"),
    ("en", "Problem list:\n- {Allergies:problem_list}\n- {Gout:problem_list}"),
    ("en", "He has {allergies}: pollen and dust. The {plan} is rest."),
    ("en", "PHYSICAL EXAM:\n{HEENT:heading}: {pallor:physical_exam}\n\n{ABDOMEN:heading}: {soft:physical_exam}"),
    ("en", "## {Medications:heading}\n{aspirin:medications}\n**{Plan:heading}:** {rest:plan}"),
    ("en", "1. {Medications:heading} - {aspirin:medications}"),
    ("en", "IMPRESSION: {gout:assessment}. DISCHARGE {MEDICATIONS:heading}: {aspirin:discharge_medications}"),
    ("en", "MEDICATIONS: {aspirin:medications}\n\nTOURNIQUET TIME: an {hour}"),
    ("it", "{Terapia:heading} domiciliare: {ramipril:medications}\r\nConclusioni:\r\n{gotta:assessment}"),
]


@cache
def tools(language, site_files=()):
    engine = Engine(language)
    return engine, Qualifier(engine.vocabulary, read_cues(language, site_files))


def read(marked, language="en", site_files=(), before=(), after=()):
    """Each marked span with its mark, and what was found for it, in a batch with other notes."""
    engine, qualifier = tools(language, site_files)
    batch = engine.analyse([*before, MARKED.sub(r"\1", marked), *after])
    marks = list(MARKED.finditer(marked))
    begins = np.array([len(MARKED.sub(r"\1", marked[: mark.start()]).encode()) for mark in marks])
    begins += batch.byte_starts[len(before)]
    ends = begins + [len(mark[1].encode()) for mark in marks]
    first, stop = (np.searchsorted(batch.tokens["begin"], at).astype(np.int32) for at in (begins, ends))
    reading = qualifier.read(batch)
    columns = {name: column.to_pylist() for name, column in reading.qualify(first, stop).items()}
    columns["heading"] = reading.in_heading(first, stop).tolist()
    return [(mark[1], mark[2] or "", {name: columns[name][at] for name in columns}) for at, mark in enumerate(marks)]


def check(marked, *arguments, **options):
    spans = read(marked, *arguments, **options)
    found = [(text, "".join(name[0].upper() for name in ASSERTIONS if row[name])) for text, _, row in spans]
    assert found == [(text, mark) for text, mark, _ in spans]


@pytest.mark.parametrize("marked", ENGLISH)
def test_english(marked):
    check(marked)


@pytest.mark.parametrize("marked", ITALIAN)
def test_italian(marked):
    check(marked, "it")


@pytest.mark.parametrize(("language", "marked"), SECTIONS)
def test_sections(language, marked):
    spans = read(marked, language)
    found = [(text, "heading" if row["heading"] else row["section"] or "") for text, _, row in spans]
    assert found == [(text, mark) for text, mark, _ in spans]


@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_case_does_not_matter(recase):
    for marked in ENGLISH[:12]:
        check(re.sub(r":\w+\}", lambda mark: mark[0].upper(), recase(marked)))


def test_a_language_without_cues_gives_nulls():
    [(_, _, row)] = read("Kein {Fieber}.", "de")
    assert row == dict.fromkeys((*ASSERTIONS, "section")) | {"heading": False}


def test_a_site_adds_and_withdraws_cues(tmp_path):
    file = tmp_path / "site.yaml"
    file.write_text(
        "negated: {before: [nsr]}\npseudo: [likely]\nsections: {pedigree: [pedigree]}\nfamily: {sections: [pedigree]}"
    )
    check("NSR {fever:N}. No {rash:N}. Likely {gout}.\nPedigree: {asthma:F}", "en", (str(file),))


def test_a_site_gives_a_language_one_attribute(tmp_path):
    file = tmp_path / "site.yaml"
    file.write_text("negated: {before: [kein]}")
    rows = [row for _, _, row in read("Kein {Fieber}. {Husten}.", "de", (str(file),))]
    assert [(row["negated"], row["family"]) for row in rows] == [(True, None), (False, None)]


def test_no_notes_and_no_spans():
    engine, qualifier = tools("en")
    for texts in ([], [None, ""]):
        nothing = np.empty(0, np.int32)
        assert {len(column) for column in qualifier.read(engine.analyse(texts)).qualify(nothing, nothing).values()} == {
            0
        }


PIECES = (
    "no|non|none|denies|absent|mother|history|Family history|PLAN|years ago|by|day|was|or|and|x|1|:|,|.|?|-|(|)|*|\n"
)
fragments = st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map(" ".join)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(fragments, fragments, fragments)
def test_a_note_is_read_the_same_whatever_its_neighbours(before, note, after):
    marked = re.sub(r"[^\s:]+", r"{\g<0>}", note) if re.search(r"[^\s:]", note) else "{x}"
    assert read(marked, before=[before], after=[after]) == read(marked)


@pytest.mark.parametrize("repeated", ["no ", "no (", "absent ", "mother ", "fever ", "Denies:\n", "Plan: ", "* "])
def test_a_long_note_of_one_phrase_is_read_to_its_end(repeated):
    check(repeated * 30_000 + ".\n\nAssessment: No {fever:N}. Has {gout}.")
