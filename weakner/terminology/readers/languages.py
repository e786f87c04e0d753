"""How terminologies name languages."""

from typing import NamedTuple


class Language(NamedTuple):
    lat: str
    """UMLS's code, which is not ISO 639."""
    name: str


LANGUAGES = {
    "ar": Language("ARA", "Arabic"),
    "cs": Language("CZE", "Czech"),
    "da": Language("DAN", "Danish"),
    "de": Language("GER", "German"),
    "el": Language("GRE", "Greek"),
    "en": Language("ENG", "English"),
    "es": Language("SPA", "Spanish"),
    "et": Language("EST", "Estonian"),
    "eu": Language("BAQ", "Basque"),
    "fi": Language("FIN", "Finnish"),
    "fr": Language("FRE", "French"),
    "hu": Language("HUN", "Hungarian"),
    "it": Language("ITA", "Italian"),
    "lt": Language("LIT", "Lithuanian"),
    "nl": Language("DUT", "Dutch"),
    "no": Language("NOR", "Norwegian"),
    "pl": Language("POL", "Polish"),
    "pt": Language("POR", "Portuguese"),
    "ru": Language("RUS", "Russian"),
    "sv": Language("SWE", "Swedish"),
    "tr": Language("TUR", "Turkish"),
}
