from crowdjudge.domain.campaign import Campaign
from tests.screening.rows import POINTS, case, example, screened


def copy_of(tester, name):
    own = [item for item in example() if item.tester == tester]
    return [
        item.model_copy(update={"tester": name, "steps": item.steps.replace("Tap", "Click") + " Wait."})
        for item in own
    ]


def test_a_group_of_three_is_shown_side_by_side_and_loses_nothing():
    added = [*copy_of("tester-01", "new"), *copy_of("tester-01", "third")]
    screening, own = screened(*added)
    by_key = Campaign.of([*example(), *added]).by_key
    first = screening.flags[:3]
    assert (
        {(flag.tester, flag.other_tester) for flag in screening.flags if flag.kind == "copy"}
        == {(flag.tester, flag.other_tester) for flag in first}
        == {("new", "tester-01"), ("new", "third"), ("tester-01", "third")}
    )
    for flag in first:
        assert "new, tester-01, third" in flag.evidence
        assert len(flag.items) == len(own)
        assert [by_key[key].title for key in flag.items] == [by_key[key].title for key in flag.other_items]
    assert {screening.status(item.key) for item in own} == {"counted"}


def test_quoting_the_same_requirements_is_no_copy():
    rows = [
        case(point.text, tester, steps=f"Tap {step} {point.id}", expected=point.text)
        for point in POINTS
        for tester, step in (("new", "tab"), ("other", "entry"))
    ]
    assert [flag for flag in screened(*rows)[0].flags if flag.kind == "copy"] == []
