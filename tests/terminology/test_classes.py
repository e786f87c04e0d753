import pytest

from weakner.errors import WeaknerError
from weakner.terminology.classes import entity_classes


def test_a_class_is_built_in_defined_or_a_sites_own():
    problem, device, mine = entity_classes(["problem", "time", "device=T074, ANAT", "mine"], ["mine"])
    assert {"T047", "T033", "disorder"} <= problem.types
    assert {"T074", "T023", "device"} <= device.types
    assert mine.types == {"mine"}


@pytest.mark.parametrize(
    ("specifications", "message"),
    [
        (["disease"], "Unknown class 'disease'. Use one of disorder, .*, mine"),
        (["device=T999"], "T999 is neither"),
        (["disorder", "disorder=T047"], "same name"),
        (["=T047"], "needs a name"),
        (["time=T079"], "needs a name"),
    ],
)
def test_a_faulty_class_is_refused(specifications, message):
    with pytest.raises(WeaknerError, match=message):
        entity_classes(specifications, ["mine"])
