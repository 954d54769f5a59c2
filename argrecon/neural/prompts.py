"""Instructions and worked examples for a generator that was not tuned for argrecon."""

from argrecon.model.schemes import SCHEMES
from argrecon.neural.tasks import (
    Request,
    WritingTask,
    ask_for_arguments,
    ask_for_reconstruction,
    ask_for_rule,
    ask_for_statements,
    ask_for_verdict,
    ask_how_convincing,
    ask_to_stand_alone,
)

_TREES = "Trees cool the streets in summer.", "support", "Cities should plant more trees."
_FARES = "Buses are already overcrowded.", "attack", "Bus travel should be free."
_STANCE = '"So" marks a claim that the premise supports, and "Against" one that it attacks.'
_SHORT = "Use at most ten words a statement and no pronouns, and repeat neither premise nor claim."
_RULES = (
    f'Write the general rule that the argument assumes, as "If A, then B." {_STANCE} '
    "A generalises the premise, and B gives the claim, or the denial of an attacked claim."
)

# The instruction, and examples with their answers.
_LESSONS: dict[WritingTask, tuple[str, list[tuple[Request, str]]]] = {
    WritingTask.RECONSTRUCTION: (
        'Write what the argument leaves unstated, on one line, as "scheme | fact | rule | question". '
        f"The scheme is one of: {', '.join(SCHEMES)}. The fact is a disputable claim about this case that the arguer "
        'must believe, or "none". The rule, "If A, then B.", is a general principle: premise and fact meet A, and B '
        "gives the conclusion. Write a bad rule if the argument needs one. The question could defeat the step.",
        [
            (
                ask_for_reconstruction(_TREES[:1], *_TREES[1:]),
                "consequences | Summer heat is a problem in cities. | If something eases a problem of cities, then "
                "cities should have more of it. | Would awnings cool the streets more cheaply?",
            ),
            (
                ask_for_reconstruction(_FARES[:1], *_FARES[1:]),
                "consequences | none | If a service is already overused, then it should not be free. | Could more "
                "buses be added?",
            ),
        ],
    ),
    WritingTask.RULE: (
        _RULES,
        [
            (ask_for_rule(*_TREES), "If something makes heat more bearable, then cities should have more of it."),
            (ask_for_rule(*_FARES), "If a service is already overused, then it should not be free."),
        ],
    ),
    WritingTask.TWO_RULES: (
        f"{_RULES} Give two rules on one line, the second taking up the result of the first.",
        [
            (
                ask_for_rule(*_TREES, chain=True),
                "If something cools a city, then it protects health. "
                "If something protects health, then cities should have more of it.",
            )
        ],
    ),
    WritingTask.ALONE: (
        "Rewrite the text so that it stands alone. Fill in its pronouns from the context, and change nothing else.",
        [
            (
                ask_to_stand_alone("They need little water.", "Olives suit the south.", "farming"),
                "Olives need little water.",
            )
        ],
    ),
    WritingTask.STATEMENT: (
        f"Write the one unstated premise that the argument needs. {_STANCE} {_SHORT}",
        [
            (ask_for_statements(*_TREES, "street trees"), "Cities benefit from cooler streets."),
            (ask_for_statements(*_FARES, "free buses"), "Free travel makes overcrowding unbearable."),
        ],
    ),
    WritingTask.CHAIN: (
        f"Write six unstated premises on one line, each following from the one before. {_STANCE} {_SHORT}",
        [
            (
                ask_for_statements(*_TREES, "street trees", chain=True),
                "Hot streets harm residents. Cooler streets protect health. Cities must protect health. "
                "More trees give more shade. Planting trees serves cities. Cities need more trees.",
            ),
            (
                ask_for_statements(*_FARES, "free buses", chain=True),
                "Crowded buses lack spare room. Free travel attracts more riders. More riders worsen crowding. "
                "Worse crowding ruins bus travel. Fares keep buses usable. Bus travel should cost money.",
            ),
        ],
    ),
    WritingTask.ARGUMENTS: (
        "Give brief, distinct arguments on whether the claim is true, a sentence each, grounded in facts and logic. "
        "Leave a side empty unless it has a convincing argument, and give it at most two. "
        'Answer on one line, with a JSON object that has the lists "support" and "attack".',
        [
            (
                ask_for_arguments("Bach owned a radio."),
                '{"support": [], "attack": ["Bach died in 1750, long before radio was invented."]}',
            ),
            (
                ask_for_arguments("Bus travel should be free."),
                '{"support": ["Free buses take cars off the road."], "attack": ["Fares pay for better service."]}',
            ),
        ],
    ),
    WritingTask.CONFIDENCE: (
        "From 0 to 100, how likely is the argument to be both true and convincing?",
        [
            (ask_how_convincing("Ice is less dense than water.", "support", "Ice floats."), "95"),
            (ask_how_convincing("Ice is cold.", "attack", "Ice floats."), "5"),
        ],
    ),
    WritingTask.VERDICT: (
        "Is the claim true, false or uncertain? Answer with one word.",
        [
            (ask_for_verdict("Bach owned a radio."), "false"),
            (ask_for_verdict("Bus travel should be free."), "uncertain"),
            (ask_for_verdict("Ice floats."), "true"),
        ],
    ),
}


def conversation(request: Request) -> list[dict[str, str]]:
    instruction, examples = _LESSONS[request.task]
    turns = [{"role": "system", "content": instruction}]
    for example, answer in examples:
        turns += [{"role": "user", "content": example.prompt}, {"role": "assistant", "content": answer}]
    return [*turns, {"role": "user", "content": request.prompt}]
