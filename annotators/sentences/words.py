"""The closed classes of words that tell a sentence's end from an abbreviation or a hard wrap."""

from casflow.annotators.shared.word_classes import sig_words


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


TITLES = _words("dr drs mr mrs mdm prof st vs approx cont incl esp cf fig e.g. i.e. eg ie q. viz")
"""Their dot never ends a sentence."""

MODIFIERS = sig_words("before_name") | _words("vit ms pt staph strep sec")
"""They often stand before a name, as in "p.o. Lasix", so a capital after them proves nothing."""

_SHORTENED = _words("etc al inc jr sr sp spp max dept abd ext neg pos resp temp wt jan feb aug sept oct nov dec")
ABBREVIATIONS = TITLES | MODIFIERS | _SHORTENED | sig_words("abbreviation")

SIG_WORDS = sig_words("continuing")
"""They carry on a prescription, as in "40 mg. PO"."""

OPENERS = _words(
    """the he she they we it this these there his her patient pt no denies however please continue stop start
    discontinue will also"""
)
"""They start a sentence, whatever came before."""

CONTINUING = _words(
    "and or nor of with to for in on at by from as than which that was were is are has had but until then per such"
)
"""A line that starts with one of these in lower case carries on the line before."""

DANGLING = _words(
    """, ( [ / & a an the and or nor of with without to for in on at by from as than any his her their was were is are
    has had have been be that which who but no not denies denied he she we they if because"""
)
"""A line that ends with one of these is unfinished."""

UNFINISHED = DANGLING - _words("a on in as no not denies denied her at is be or /")
"""The dangling words without those that can also close an item: "vitamin A", "10 mg ON", "Rash: no"."""

ATTRIBUTIVE = _words(
    """abdominal renal hepatic pulmonary atrial ventricular myocardial urinary peripheral orthostatic postural pleural
    gastrointestinal congestive deep blurred recurrent further obvious"""
)
"""They need a noun, so no item ends with one."""

SECOND_WORDS = _words(
    """mononitrate dinitrate mofetil hydrochloride tartrate succinate besylate fumarate gluconate sulfate sulphate
    glargine failure disease syndrome injury infarction fibrillation"""
)
"""They complete a name, so no item starts with one."""

ANSWERS = _words("no yes none nil denies denied n y negative absent present")
"""They answer the question of a form."""

PROSE = _words("the he she we they it patient was were has had is are his her there denies denied")
"""Words of running text, which lists leave out."""
