from benchmarks.gaming import gains
from tests.builders import REPORTS, REQUIREMENTS


def test_no_trick_pays_in_the_example():
    found = dict(gains(REPORTS, 1, requirements=REQUIREMENTS))
    assert len(found) == 10
    assert [trick for trick, [(_, pay)] in found.items() if pay > 0] == []
    assert [trick for trick, [(score, _)] in found.items() if score > 0] == ["an invented bug"]
