"""Every threshold and limit of the default method and of ``check``, with the reason for it.

Scores were chosen on train and dev files only. docs/logic.md and docs/evaluation.md say what they give.
"""

# Reading
MAX_LOGIC_CHARACTERS = 10_000  # of one relation's texts: some hundred sentences, which still ground within the budget
MAX_MODEL_CHARACTERS = 2000  # the same for the judge and the generator: about what they were built to read
MAX_SENTENCE_WORDS = 200  # a longer sentence is one leaf: no reader follows its nesting, and parsing is quadratic
FOREIGN_ODDS = (
    20  # a text is English unless another language is this many times as likely; short ones are often misread
)
UNIVERSE = 3  # rules about one class, from which it is what the argument speaks of; with fewer, "Tom is one" is the gap

# Proving. Past a budget the outcome is "unknown", never a guess
MAX_INSTANCES = 40_000  # ground atoms of one problem: about half a second
MAX_INDIVIDUALS = 24  # unnamed ones that a quantifier ranges over; "everyone has a parent" would ask for no end of them
MAX_CONFLICTS = 100_000  # of one call of the solver: about a second, where real arguments need a handful
MAX_UNNAMED = 4  # individuals of a counterexample; a syllogism needs at most 3
MAX_DERIVED = 4000  # lines tried for a derivation, after which the solver's verdict is given as one step
MAX_SUPPOSED = 12  # facts of a counterexample that are put into words: more are not read

# Matching leaves
MAX_PAIRS = 12  # of one relation that the judge is asked about, the most alike first
OVERLAP = 0.5  # the share of its words that a leaf needs in common with another to be worth a question
SHORT_LEAF = 2  # words, up to which two things said of one subject may be synonyms with none in common
SAME = 0.9  # the judge's confidence that one leaf gives another; below it, look-alikes get through
EXCLUDES = 0.97  # and that it excludes it. Higher, as NLI takes any two things done for a contradiction

# Bridging with a rule
APPLIES = 0.5  # the premise is a case of a rule's condition, or its result gives the claim: more likely than not
FIT = 0.6  # a generated rule's least fit; below it, most rules on the development maps were wrong
GOOD = 0.6  # fit times plausibility at which an assumption ends the search; further tries rarely beat it
COPIED = 0.85  # the share of premise and claim from which a rule is their copy,
NOTHING_NEW = 0.9  # if they also make up this share of the rule
GARBLED = 0.5  # a rule that is garbled more likely than not is written anew, not finished differently
TERSE = 2  # leaves, up to which premises are just one statement about a class, whose major premise is the gap
MAX_GAPS = 40  # missing premises that the solver is asked to try: a few for each stated rule
MAX_MISSING = 3  # conditions that the logic supplies for a stated rule; with more, that rule is not the reason

# Weighing
ON_TOPIC = 0.3  # the cosine from which a premise is wholly on the claim's topic; another topic's is near 0
ASSUMPTION_SHARE = 1 / 3  # of the assumption in a relation's plausibility; the bearing tells flipped edges better
UNFILLED = 0.2  # what a gap with no assumption counts for: less than a fair assumption
LIKELY = 0.05  # the bearing from which a side is worth more than one generated rule
NEAR_TOPIC = 0.75  # an asserted relation is worth it too if it is this much on the topic,
UNSURE = 0.6  # and the judge gives neither side this much
RELATED = 0.15  # the bearing that an unlabelled pair needs to count as related: the best on paper-dev
RELATED_UNAIDED = 0.75  # the same where no implicit premise is given or may be written

# Findings of check
DOUBTED = 0.1  # a relation looks the wrong way round below this bearing,
OPPOSITE = 0.3  # if its opposite has this much
UNRELATED = 0.03  # the bearing below which it looks like no reason at all; sound relations reach down to 0.05
IMPLAUSIBLE = 0.2  # the plausibility below which an assumption is reported: the absurd rules of rules-dev lie under it
