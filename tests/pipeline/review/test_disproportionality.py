import numpy
import pytest
from statsmodels.stats.contingency_tables import Table2x2

from casflow.pipeline.review.disproportionality import Counts


@pytest.mark.parametrize("cells", [(3, 1, 1, 92), (20, 980, 100, 98_900), (1, 7, 30, 4), (4, 0, 2, 50), (2, 3, 0, 9)])
def test_ratios_and_intervals_equal_those_of_statsmodels(cells):
    table = Table2x2(numpy.reshape(cells, (2, 2)) + 0.5 * (0 in cells))
    assert Counts(*cells).prr == pytest.approx((table.riskratio, *table.riskratio_confint()), rel=1e-9)
    assert Counts(*cells).ror == pytest.approx((table.oddsratio, *table.oddsratio_confint()), rel=1e-9)


@pytest.mark.parametrize(
    ("cells", "is_lead"),
    [
        ((3, 1, 1, 92), True),
        ((2, 1, 1, 92), False),
        ((3, 7, 1, 9), False),
        ((300, 700, 200, 800), False),
        ((9, 0, 0, 0), False),
    ],
)
def test_leads(cells, is_lead):
    assert Counts(*cells).is_lead is is_lead
