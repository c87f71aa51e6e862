from casflow.annotators.ingredients.claims import Claim, Claims, Says, statement_grammar
from casflow.annotators.ingredients.decision import Note, change_of, decide
from casflow.annotators.ingredients.latest import latest_regimen
from casflow.annotators.ingredients.setting import Setting
from casflow.annotators.shared.suspects import families_of, ranked_classes
from casflow.pipeline import Annotator, Cas
from casflow.pipeline.clinical.codes import joined
from casflow.pipeline.clinical.conclusions import array_of
from casflow.pipeline.clinical.entries import causal_links
from casflow.pipeline.clinical.evidence import ingredient_name
from casflow.typesystems import Drug, IngredientState, status_of
from casflow.typesystems.values import Status


class IngredientResolver(Annotator):
    """Decides from all mentions of an ingredient whether the note leaves the patient on it, and on which regimen.

    "Held for surgery, then resumed" is current. A home drug that the discharge list leaves out is not.
    """

    reads = (Drug,)
    writes = (IngredientState,)

    def initialize(self) -> None:
        statement_grammar()

    def process(self, cas: Cas) -> None:
        if not cas.has(Drug):
            return
        reading = Claims(cas)
        claims = list(reading)
        ingredients: dict[str, list[Claim]] = {}
        for claim in claims:
            ingredients.setdefault(ingredient_name(claim.drug), []).append(claim)
        for state in cas.select(IngredientState):
            ingredients.pop(state.name or "", None)
        final = [
            claim.drug.end
            for claim in claims
            if claim.says is Says.FINAL_LIST and claim.place == "discharge_medications"
        ]
        is_complete = bool(final) and not reading.continues_the_rest()
        note = Note(
            reading.reports_death(), final[-1] if is_complete else None, any(c.says is Says.LISTED for c in claims)
        )
        blamed = {ingredient_name(event.Governor) for event in causal_links(cas)}
        setting = Setting(cas, reading, claims)
        for name, own in ingredients.items():
            _add_state(cas, name, own, note, name in blamed, setting)


def _add_state(cas: Cas, name: str, claims: list[Claim], note: Note, is_blamed: bool, setting: Setting) -> None:
    decision, mentions = decide(claims, note, is_blamed=is_blamed), [claim.drug for claim in claims]
    statuses = list(map(status_of, mentions))
    if any(claim.says is Says.NO_ALLERGY for claim in claims):
        statuses = [Status.NOT_GIVEN if status == Status.ALLERGY else status for status in statuses]
    cas.create(
        IngredientState,
        begin=decision.claim.drug.begin,
        end=decision.claim.drug.end,
        name=name,
        code=next((drug.code for drug in mentions if drug.code), None),
        status=next((status for status in (Status.GIVEN, Status.ALLERGY) if status in statuses), statuses[0]),
        lastAction=next((d.action for d in reversed(mentions) if d.action and d.status != Status.NOT_GIVEN), None),
        state=decision.state,
        basis=decision.basis,
        change=change_of(claims, decision),
        allergy=Status.ALLERGY in statuses,
        drugClasses=joined([*ranked_classes(name), *(drug.classes for drug in mentions)]),
        drugFamilies=joined(families_of(name)),
        completeList=any(map(setting.lists_all, claims)),
        duringVisit=setting.is_of_visit(claims, decision),
        mentions=array_of(cas, mentions),
        regimens=array_of(cas, latest_regimen(claims, decision.claim)),
    )
