"""Matching in other languages than English: by the rules of a data folder, or by stem."""

import pytest

from tests.small import remarked, train, unmarked
from weakner.text.batch import Tag
from weakner.text.engine import Engine
from weakner.training.summary import model_facts

CASES = {
    "it": (
        [
            "reflusso gastroesofageo",
            "fibrosi",
            "Insufficienza cardiaca (scompenso cardiaco)",
            "Tumore della mammella (mammella femminile)",
            "blocco atrio-ventricolare",
        ],
        [
            "Ha {reflusso gastro-esofageo|0}, {REFLUSSO GASTRO\u2011ESOFAGEO|0} e {reflusso gastroesofageo|0}.",
            "Tessuto fibroso, con {fibrosi|1}.",
            "Ricoverato per {scompenso cardiaco|2} o {insufficienza cardiaca|2}.",
            "Mammella femminile nei limiti.",
            "Un {blocco atrio ventricolare|4}, un {blocco atrioventricolare|4} o un {blocco atrio-\nventricolare|4}.",
        ],
    ),
    "es": (
        ["dolor torácico", "Anemia de tipo no especificado", "cicatriz", "enfermedad", "uña encarnada", "parto"],
        [
            "Sin {dolores toracicos|0} ni {cicatrices|2}.",
            "La {anemia|1} cedió ayer, en parte; no es una enfermedad.",
            "Tiene una {un\u0303a encarnada|4}.",
        ],
    ),
    "pt": (["lesão renal", "infecção", "coma"], ["Doente em {coma|2}, com {lesões renais|0} e {infeções|1}."]),
    "fr": (
        ["œdème veineux", "toux", "gastro-entérite", "hémiparésie", "Tumeur bénigne, siège non précisé"],
        [
            "Pas d'{oedèmes veineux|0}, ni de {tumeurs bénignes|4}.",
            "Tous ont de la {toux|1}.",
            "Une {gastroentérite|2}, une {gastro-enterite|2}, une {he\u0301mi-parésie|3} ou une {Hemi-paresie|3}.",
        ],
    ),
    "de": (
        ["venöses Ödem", "Ulkus", "Nicht näher bezeichnete Demenz", "Sucht"],
        ["Mit {venoesen Oedemen|0}, einem {Ulcus|1} und {Demenz|2} suchte er Hilfe."],
    ),
    "ru": (["сахарный диабет"], ["Признаки {сахарного диабета|0}."]),
    "tr": (["sıtma"], ["{SITMA|0} yok."]),
}


@pytest.mark.parametrize("language", CASES)
def test_terms_match_in_their_other_forms(tmp_path, language):
    terms, sentences = CASES[language]
    rows = [(str(number), term, "T047") for number, term in enumerate(terms)]
    tagger = train(tmp_path, rows, list(map(unmarked, sentences)), language)
    assert [remarked(tagger, sentence) for sentence in sentences] == sentences


@pytest.mark.parametrize(("language", "has_rules"), [("es", True), ("nl", False)])
def test_the_summary_says_what_a_language_lacks_and_those_fields_are_null(tmp_path, language, has_rules):
    tagger = train(tmp_path, [("D1", "asma", "T047")], ["asma"], language)
    [mention] = tagger.tag("No asma.")
    lacks = model_facts(tagger.folder)[f"language {language} lacks"]
    assert (mention.negated, mention.section) == (None, None)
    assert "parts of speech" in lacks and "assertion" in lacks
    assert ("by stem" not in lacks) == has_rules


def test_an_accent_tells_a_verb_from_a_conjunction_and_a_bare_last_word_is_no_mark():
    tags = Engine("it").analyse(["La situazione è grave e richiede attenzione e diabete"]).tokens["tag"]
    assert (tags[2], tags[4], tags[7]) == (Tag.AUX, Tag.CCONJ, Tag.CCONJ)
    assert tags[8] != Tag.PUNCT


def test_an_adjective_of_a_kind_joins_the_name_and_one_of_degree_does_not(tmp_path):
    terms = [("1", "ipertensione", "T047"), ("2", "emogasanalisi arteriosa", "T059"), ("3", "dose lieve", "T081")]
    sentences = ["Soffre di {ipertensione arteriosa}.", "Soffre di {ipertensione|1} lieve."]
    tagger = train(tmp_path, terms, list(map(unmarked, sentences)), "it")
    assert [remarked(tagger, sentence).replace("a|1}", "a}") for sentence in sentences] == sentences


def test_a_lab_value_rules_out_a_drug_only_where_its_name_has_another_sense(tmp_path):
    terms = [("DRUG", "glucosio", "T121"), ("TEST", "glucosio", "T059"), ("VAN", "vancomicina", "T121")]
    sentences = [
        "Infuso {glucosio|DRUG} 50 mg/ml.",
        "Con {glucosio|DRUG} 50 mg/ml, poi {glucosio|DRUG} 50 g/l in infusione.",
        "Esami: glucosio 120 mg/dl, glucosio: 6,1 mmol/L, glucosio di 98mg/dL.",
        "Livello di {vancomicina|VAN} 15 mg/l.",
    ]
    tagger = train(tmp_path, terms, list(map(unmarked, sentences)), "it", classes="chemical")
    assert [remarked(tagger, sentence) for sentence in sentences] == sentences
