"""Reads how sure, how severe and how serious a case was, how it ended, and what was done to its drug."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from casflow.annotators.cases.cues import Detail, Found
from casflow.annotators.cases.story import Mention, Story, is_suffered
from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.words import split_norms
from casflow.typesystems import Drug, Status
from casflow.typesystems.values import ActionTaken, Certainty, Outcome, Seriousness, Severity

_DENIALS = frozenset(
    split_norms("no not nil never without didn't if unless should whether until avoid consider may might")
)
_DENIAL_REACH = 3
_LEADS_TO_MENTION = frozenset(split_norms("of in the his her their all both your home"))
_CLAUSE_ENDS = frozenset(split_norms("; but"))
_HEDGE_REACH = 6
_SEVERITY_REACH = 3
_NAMING_REACH = 8
_AFTERMATH = 3
_CAUSE_OF_DEATH = "cause-of-death"


class Told(NamedTuple):
    """A cue, and what it is about."""

    cue: Found
    sentence: int
    is_named: bool
    """Whether it stands by the case's own harm or drug, rather than in its passage."""


def details_of(story: Story) -> dict[Detail, Found]:
    serious = _serious(story)
    is_fatal = serious and serious.value == Seriousness.DEATH
    found = {
        Detail.CERTAINTY: _certainty(story),
        Detail.SEVERITY: _severity(story),
        Detail.SERIOUS: serious,
        Detail.OUTCOME: serious._replace(value=Outcome.FATAL) if serious and is_fatal else _outcome(story),
        Detail.ACTION_TAKEN: _action(story),
    }
    return {detail: cue for detail, cue in found.items() if cue}


def _certainty(story: Story) -> Found | None:
    """Stated if one link is told without a hedge; suspected if it is hedged, or only implied."""
    note, hedges, plain = story.note, [], []
    for link in story.case.links:
        ends = sorted((link.Governor, link.Dependent), key=lambda end: end.begin)
        span = note.tokens.touching(ends[0].begin, ends[1].end)
        near = [
            cue
            for sentence in {note.sentences.index_at(end.begin) for end in ends}
            for cue in note.cues(Detail.CERTAINTY, sentence)
            if span.start - _HEDGE_REACH <= cue.first <= span.stop + _HEDGE_REACH
        ]
        if hedged := [cue for cue in near if cue.value == Certainty.SUSPECTED]:
            hedges += hedged
        elif link.Governor.status == Status.ALLERGY and (
            drug := note.tokens.touching(link.Governor.begin, link.Governor.end)
        ):
            plain.append(Found(drug.start, drug.stop, Certainty.STATED, "allergy-entry"))
        else:
            plain += near
    return next(iter(plain + hedges), None)


def _severity(story: Story) -> Found | None:
    found = []
    for sentence in story.naming:
        mentions = story.note.conditions[sentence]
        for cue in story.note.cues(Detail.SEVERITY, sentence):
            owner = _qualified(story, cue, mentions, _SEVERITY_REACH) or _last_before(story, cue, mentions)
            if owner and story.is_harm(owner) and not _is_denied(story, cue, sentence):
                found.append(cue)
    for sentence in story.linking:
        # "Mild, so it was continued" opens the next sentence.
        span = sentence_tokens(story.note.tokens, story.note.sentences, sentence + 1)
        if sentence + 1 in story.passage and sentence + 1 not in story.note.conditions:
            found += [cue for cue in story.note.cues(Detail.SEVERITY, sentence + 1) if cue.first - span.start < 3]
    return _worst(found, list(Severity))


def _serious(story: Story) -> Found | None:
    note, found = story.note, []
    before = {each - 1 for each in story.linking if each and note.topic_of(each - 1) == note.topic_of(each)}
    for sentence in story.passage if story.is_allergy else story.passage | before:
        mentions = note.conditions.get(sentence, [])
        for cue in note.cues(Detail.SERIOUS, sentence):
            if not _is_denied(story, cue, sentence) and _is_about_harm(story, cue, sentence, mentions):
                found.append(cue)
    for sentence in story.naming:
        # A death certificate has "Cause of death" as a heading above the harm.
        found += [cue for cue in note.cues(Detail.SERIOUS, max(sentence - 1, 0)) if cue.rule == _CAUSE_OF_DEATH]
    if not story.is_allergy and (main := _main_diagnosis(story)):
        found.append(Found(main.first, main.stop, Seriousness.HOSPITALISATION, "main-diagnosis"))
    return _worst(found, list(Seriousness))


def _is_about_harm(story: Story, cue: Found, sentence: int, mentions: Sequence[Mention]) -> bool:
    within = next((each for each in mentions if each.first <= cue.first < each.stop), None)
    if within and not is_suffered(within):
        return False
    if (within and story.is_harm(within)) or story.is_allergy:
        return bool(within and story.is_harm(within))
    others = [each for each in mentions if each is not within and is_suffered(each)]
    if cue.needs_mention and others:
        # What follows "admitted with" or "died of" is what it was for.
        named = [each for each in others if each.first >= cue.stop] or others
        return any(map(story.is_harm, named)) or (sentence not in story.naming and _opens_story(story, sentence))
    if cue.value == Seriousness.HOSPITALISATION:
        return cue.needs_mention or sentence >= min(story.naming, default=0)
    is_aftermath = any(0 < sentence - each <= _AFTERMATH for each in story.linking) and not others
    return (
        sentence in story.linking
        or is_aftermath
        or (sentence in story.naming and not story.note.is_long(sentence))
        or _opens_story(story, sentence)
    )


def _opens_story(story: Story, sentence: int) -> bool:
    """Whether a sentence tells how a harm showed itself: it lies in the topic that the harm heads."""
    note = story.note
    heads = [each for each in story.naming if each == 0 or note.topic_of(each - 1) != note.topic_of(each)]
    return any(note.topic_of(each) == note.topic_of(sentence) for each in heads)


def _main_diagnosis(story: Story) -> Mention | None:
    """The harm, if it is the first diagnosis or problem, or the complaint, of a stay in hospital."""
    note = story.note
    if not note.is_of_a_stay:
        return None
    for category in ("diagnoses", "complaint", "hospital_course"):
        for sentence in sorted(note.conditions):
            if note.category_of(sentence) == category:
                first = note.conditions[sentence][0]
                opening = sentence_tokens(note.tokens, note.sentences, sentence).start
                if story.is_harm(first) and (category != "hospital_course" or first.first - opening <= _NAMING_REACH):
                    return first
                break
    return None


def _outcome(story: Story) -> Found | None:
    if story.is_allergy:
        return None
    told = list(_told(story, Detail.OUTCOME, story.with_harm, story.note.conditions, story.is_harm))
    return max(told, key=lambda each: (each.is_named, each.cue.first)).cue if told else None


def _action(story: Story) -> Found | None:
    if story.is_allergy and not any(_was_given(each) for each in _suspect_mentions(story)):
        return None
    note = story.note
    told = [
        each
        for each in _told(story, Detail.ACTION_TAKEN, story.with_suspect, note.drugs, story.is_suspect)
        if each.cue.value != ActionTaken.CONTINUED or each.sentence in story.passage
    ]
    since, change = min(story.linking, default=0), note.changes.get(story.case.suspect)
    in_passage = [each for each in told if each.sentence in story.passage and each.sentence >= since]
    for choices in (
        [each for each in in_passage if each.is_named],
        [each for each in told if each.is_named],
        in_passage,
    ):
        if changes := [each for each in choices if each.cue.value != ActionTaken.CONTINUED] or choices:
            cue = changes[-1].cue
            # "Do not restart it" can be said of a drug that the note's lists have on hold.
            return (
                cue._replace(value=change) if cue.value == ActionTaken.STOPPED and change == ActionTaken.HELD else cue
            )
    # Where no words tell, the note's lists and its last word on the drug do.
    mentions = list(_suspect_mentions(story))
    if mentions and change in (ActionTaken.STOPPED, ActionTaken.HELD):
        return Found(mentions[-1].first, mentions[-1].stop, change, "ingredient-change")
    return None


def _suspect_mentions(story: Story) -> Iterator[Mention]:
    return (each for at in sorted(story.with_suspect) for each in story.note.drugs[at] if story.is_suspect(each))


def _was_given(mention: Mention) -> bool:
    return getattr(mention.annotation, "status", None) in (None, Status.GIVEN)


def _told(
    story: Story,
    detail: Detail,
    naming: set[int],
    by_sentence: dict[int, list[Mention]],
    is_own: Callable[[Mention], bool],
) -> Iterator[Told]:
    """The cues that speak of the case's harm or drug, or of nothing else in its passage, in text order."""
    for sentence in sorted(story.passage | naming):
        mentions = by_sentence.get(sentence, [])
        for cue in story.note.cues(detail, sentence):
            if _is_denied(story, cue, sentence):
                continue
            present = [each for each in mentions if is_own(each) or not getattr(each.annotation, "negated", False)]
            owner = _qualified(story, cue, mentions, 0) or _last_before(story, cue, present)
            if owner and any(map(is_own, story.note.listed_with(owner, mentions))):
                reach = 2 if cue.needs_mention else None if sentence in story.passage else _NAMING_REACH
                is_near = reach is None or cue.first - owner.stop <= reach
                if is_near and not getattr(owner.annotation, "hypothetical", False):
                    yield Told(cue, sentence, True)
            elif sentence in story.passage and not cue.needs_mention:
                is_aside = owner and sentence in story.linking and id(owner.annotation) not in story.note.linked
                if not owner or (is_aside and not isinstance(owner.annotation, Drug)):
                    yield Told(cue, sentence, False)


def _qualified(story: Story, cue: Found, mentions: Sequence[Mention], reach: int) -> Mention | None:
    """The mention that a cue stands in or leads up to: "resolution of the rash", "stop the aspirin"."""
    for mention in mentions:
        if mention.stop > cue.first:
            gap = story.note.tokens.norms[cue.stop : mention.first]
            others = [word for word in gap if word not in _LEADS_TO_MENTION]
            return mention if len(others) <= reach and all(word.isalpha() or word == "-" for word in others) else None
    return None


def _last_before(story: Story, cue: Found, mentions: Sequence[Mention]) -> Mention | None:
    earlier = [mention for mention in mentions if mention.stop <= cue.first]
    return earlier[-1] if earlier else None


def _is_denied(story: Story, cue: Found, sentence: int) -> bool:
    note = story.note
    start = sentence_tokens(note.tokens, note.sentences, sentence).start
    for word in reversed(note.tokens.norms[max(start, cue.first - _DENIAL_REACH) : cue.first]):
        if word in _DENIALS or not word[0].isalnum():
            return word in _DENIALS
    return False


def _worst(cues: Sequence[Found], order: Sequence[str]) -> Found | None:
    return max(sorted(cues), key=lambda cue: order.index(cue.value), default=None)
