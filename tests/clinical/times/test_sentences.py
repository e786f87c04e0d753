"""Sentences marked inline as [text|type|value], where a missing value means null."""

import re
from datetime import date
from functools import cache

import pyarrow as pa
import pytest

from weakner.clinical.times import TimeFinder, read_time_rules
from weakner.text.engine import Engine

MARK = re.compile(r"\[([^|\]]+)\|[^\]]+\]")
WEDNESDAY = date(2021, 3, 10)

UNDATED = {
    "en": """
    Seen on [03/04/2019|DATE|2019-03-04], [3-4-19|DATE|2019-03-04] and [2019-03-04|DATE|2019-03-04].
    Born [7/21/55|DATE|1955-07-21]; seen [25/12/2020|DATE|2020-12-25] and [12Mar2020|DATE|2020-03-12].
    On [Monday, Jan. 6, 2020|DATE|2020-01-06] and [the 3rd of June 2008|DATE|2008-06-03].
    ADMITTED [MAY 5, 2011|DATE|2011-05-05].
    In [March of 2005|DATE|2005-03] to [May|DATE|XXXX-05], [11/2018|DATE|2018-11] and [the summer of 1999|DATE|1999-SU].
    Stents in [2004|DATE|2004] and [2007|DATE|2007]. Smoked in [the 1980s|DATE|198].
    Due [February 29|DATE|XXXX-02-29]; seen on [3/14|DATE|XXXX-03-14]; well since [10/09|DATE].
    Not [02/30/2020|DATE], [February 29, 2019|DATE], [13/25/2020|DATE] or [2020-13-01|DATE].
    Began [3 days ago|DATE], worse [yesterday|DATE] and [this morning|TIME].
    Fell [a few years ago|DATE|PAST_REF]; [currently|DATE|PRESENT_REF] well.
    At [10:30 p.m.|TIME|XXXX-XX-XXT22:30], [12 am|TIME|XXXX-XX-XXT00:00] and [7am|TIME|XXXX-XX-XXT07:00].
    At [noon|TIME|XXXX-XX-XXT12:00], [0830 hours|TIME|XXXX-XX-XXT08:30] and [14:05|TIME|XXXX-XX-XXT14:05].
    Signed [3/4/2019 at 4:15 PM|TIME|2019-03-04T16:15], filed [2019-03-04T17:00:09|TIME|2019-03-04T17:00:09].
    A [3-day|DURATION|P3D] history; for [twenty-four hours|DURATION|PT24H], then [48h|DURATION|PT48H].
    For [half an hour|DURATION|PT30M], [2½ years|DURATION|P2.5Y] or [4 hours 15 minutes|DURATION|PT4H15M].
    For [several weeks|DURATION|PXW], [2-3 days|DURATION|PXD] and [the past six months|DURATION|P6M].
    Better over [the next week|DURATION|P1W]. Amoxicillin [x10 days|DURATION|P10D].
    Take [b.i.d.|SET|P1D], [TID|SET|P1D], [q6h|SET|PT6H], [q. 8 hours|SET|PT8H] or [q4-6h|SET|PTXH].
    Take [twice a week|SET|P1W], [every other day|SET|P2D], [qhs|SET|XXXX-XX-XXTNI] or [every Monday|SET|XXXX-WXX-1].
    Lasix 20 mg [a day|SET|P1D] for [a day|DURATION|P1D]. Walks [1 hour 30 minutes a day|SET|P1D].
    BP 120/80, pain 7/10, strength 5/5, a 2/6 murmur, vision 20/20, Apgars 8/9/10.
    Titre 1:40, epinephrine 1:1000, diluted 1/2000, ABG 7.28/48/46, PTT 32 seconds.
    Vytorin 10/20 mg, a taper of 10/20/40 mg, raised by 2000 mg, CPK (1991 U/L), on 1/2 tablet.
    A 45-year-old, 6 months old, aged 70 years, 12 years of age, at the age of 3 months, a 45 yo.
    Pulse 80 beats per minute, 2 L/min, 30 pack years, a 3D scan, a lesion at 3:00 position.
    She may march. Night sweats limit activities of daily living. A second opinion.
    """,
    "it": """
    Ricoverato [il 03/04/2019|DATE|2019-04-03], dimesso [l'11.04.2019|DATE|2019-04-11].
    Operata [il 1° marzo 2010|DATE|2010-03-01], [nell’agosto del 2011|DATE|2011-08] e [nel 2015|DATE|2015].
    [Nel 2009|DATE|2009] l'ecografia era normale.
    Non [il 31/02/2020|DATE] né [il 12/25/2020|DATE].
    Febbre [3 giorni fa|DATE] e [ieri sera|TIME].
    Giunge [alle ore 14.30|TIME|XXXX-XX-XXT14:30], esce [alle 5 del pomeriggio|TIME|XXXX-XX-XXT17:00].
    Da [circa tre settimane|DURATION|P3W], per [un'ora e mezza|DURATION|PT1.5H], da [alcuni mesi|DURATION|PXM].
    Per [7gg|DURATION|P7D], [mezz'ora|DURATION|PT30M] o [1,5 ore|DURATION|PT1.5H].
    Calo [negli ultimi due anni|DURATION|P2Y]; un periodo di [5 anni|DURATION|P5Y].
    Assume [due volte al dì|SET|P1D], [ogni 8 ore|SET|PT8H], a [giorni alterni|SET|P2D], 5 mg/[die|SET|P1D].
    Uomo di 45 anni. Donna, 64 anni, con una bimba di 18 mesi. All'età di 4 anni. A 18 anni.
    PA 120/80, VAS 7/10, titolo 1:160, fino al 2000 mg, al di sotto della norma (Rossi et al 2001).
    """,
}
DATED = {
    "en": """
    Began [3 days ago|DATE|2021-03-07], worse [yesterday|DATE|2021-03-09], seen [today|DATE|2021-03-10].
    From [two weeks ago|DATE|2021-W08], [3 months ago|DATE|2020-12] and [10 years ago|DATE|2011].
    From [a year and a half ago|DATE|2019-09] until [5 days from now|DATE|2021-03-15].
    [Last Wednesday|DATE|2021-03-03], [last Friday|DATE|2021-03-05] and [next Monday|DATE|2021-03-15].
    [Last March|DATE|2020-03], [last January|DATE|2021-01], [next month|DATE|2021-04] and [last year|DATE|2020].
    [Last night|TIME|2021-03-09TNI], [this morning|TIME|2021-03-10TMO] and [tomorrow at 9 am|TIME|2021-03-11T09:00].
    Born [7/21/35|DATE|1935-07-21], due [1/2/22|DATE|2022-01-02].
    On [post-op day 2|DATE], [POD #3|DATE], [the third hospital day|DATE] and [two days later|DATE].
    [The next morning|TIME], and [2 hours ago|TIME].
    """,
    "it": """
    Febbre [3 giorni fa|DATE|2021-03-07], [ieri sera|TIME|2021-03-09TEV] e [stamattina|TIME|2021-03-10TMO].
    Visto [lunedì scorso|DATE|2021-03-08], [lunedi' scorso|DATE|2021-03-08] e [l'anno scorso|DATE|2020].
    Torna [dopodomani|DATE|2021-03-12] o [il prossimo mese|DATE|2021-04].
    In [terza giornata post-operatoria|DATE], [il giorno successivo|DATE] e [due mesi dopo|DATE].
    """,
}


@cache
def tools(language):
    engine = Engine(language)
    return engine, TimeFinder(engine.vocabulary, read_time_rules(language))


def marked(language, text, note_date=None):
    engine, finder = tools(language)
    batch = engine.analyse([text])
    times = finder.find(batch, note_date and pa.array([note_date]))
    data = text.encode()
    for first, stop, *facts in reversed(list(zip(*times[:2], *(c.to_pylist() for c in times[2:]), strict=True))):
        mark = "|".join([batch.text_of(first, stop), *filter(None, facts)])
        data = data[: batch.tokens["begin"][first]] + f"[{mark}]".encode() + data[batch.tokens["end"][stop - 1] :]
    return data.decode()


def cases(sentences, note_date):
    return [(code, line.strip(), note_date) for code, lines in sentences.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("language", "sentence", "note_date"), cases(UNDATED, None) + cases(DATED, WEDNESDAY))
def test_sentence(language, sentence, note_date):
    assert marked(language, MARK.sub(r"\1", sentence), note_date) == sentence


@pytest.mark.parametrize(
    "text",
    [
        "She has had a cough for [three\nweeks|DURATION|P3W].",
        "She has had a cough for [three\r\nweeks|DURATION|P3W].",
        "Children: 3\nDays off work: none",
        "Children: 3\n\nweeks",
    ],
)
def test_an_expression_crosses_only_a_wrapped_line(text):
    assert marked("en", MARK.sub(r"\1", text)) == text
