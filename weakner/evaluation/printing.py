"""Scores on the terminal."""

from rich import box
from rich.table import Table

from weakner.console import out, summarise
from weakner.evaluation.scoring import MEASURES, Scores


def print_scores(scores: Scores) -> None:
    """A row for each class and measure, then the interval, linking and errors of all classes together."""
    table = Table("Class", box=box.SIMPLE_HEAD)
    for heading in ("Gold", "Found", "Match", "Precision", "Recall", "F1"):
        table.add_column(heading, justify="left" if heading == "Match" else "right")
    for label in (*scores.labels, None) if len(scores.labels) > 1 else scores.labels:
        total = scores.total(label)
        lead = [label or "all (micro)", f"{total.gold:,.0f}", f"{total.predicted:,.0f}"]
        for measure in MEASURES:
            table.add_row(*lead, measure, *(f"{100 * figure:.1f}" for figure in scores.of(measure, label)))
            lead = [""] * len(lead)
    out.print(table)
    summarise(f"Over {len(scores.counts):,} notes", _overall(scores))


def _overall(scores: Scores) -> dict[str, str]:
    low, high = scores.interval()
    facts = {"Strict F1, 95% interval": f"{100 * low:.1f} to {100 * high:.1f}"}
    if (linking := scores.linking()).mentions:
        facts["Concept ids"] = (
            f"given for {linking.coverage:.1%} of {linking.mentions:,} right spans; {linking.accuracy:.1%} agree"
        )
        if linking.coverage and not linking.accuracy:
            facts["Concept ids"] += ", so the gold may use another vocabulary (see --link-to)"
    facts["Errors"] = ", ".join(f"{count:,} {kind}" for kind, count in scores.mistakes_by_kind().items()) or "none"
    return facts
