"""The figures of the published method, worked out by hand."""

import pytest
import torch

from argrecon.research.arguer.reward import Referee, reward
from argrecon.research.scorer.losses import consistency_loss, ranking_loss, semantic_loss, strengths
from argrecon.research.scorer.thresholds import balanced_accuracy, band_of, candidate_widths, fit_thresholds
from argrecon.strength.verdict import THIRDS, verdict
from argrecon.verification.arguments import Reason

STARS = [
    ([0.8, 0.6], [0.3], 0.81, [100, 14, -43]),
    ([0.2], [0.9, 0.5], 0.125, [-62.5, -25, 100]),
    ([0.9, 0.9, 0.9], [0.7, 0.7], 0.5445, [63.35, 100, 36.65]),
    ([0.5, 0.5, 0.5], [0.5], 0.6875, [100, 87.5, -6.25]),
    ([], [], 0.5, [50, 100, 50]),
]
LABELS = ["true", "uncertain", "false"]


def close(expected):
    return pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("supporters", "attackers", "strength", "rewards"), STARS)
def test_rewards_of_stars(fakes, supporters, attackers, strength, rewards):
    assert [reward(strength, label) for label in LABELS] == close(rewards)
    answer = [Reason(f"({score})", "support", "") for score in supporters]
    answer += [Reason(f"({score})", "attack", "") for score in attackers]
    assert Referee(fakes)([answer] * 3, LABELS).rewards == close(rewards)


def test_an_unreadable_answer_is_punished_and_silence_is_counted(fakes):
    assert Referee(fakes)([None, []], ["true", "true"]) == (close([-1000, 50]), 0.5, 0.5, 0)


def test_the_differentiable_semantics_gives_all_stars_at_once():
    forces = [[*supporters, *(-score for score in attackers)] for supporters, attackers, *_ in STARS]
    claims = torch.tensor([at for at, own in enumerate(forces) for _ in own])
    found = strengths(torch.tensor(sum(forces, [])), claims, len(STARS))
    assert found.tolist() == close([strength for _, _, strength, _ in STARS])


def test_losses_and_gradients():
    scores = torch.tensor([0.8, 0.6, 0.3], requires_grad=True)
    strength = strengths(scores * torch.tensor([1, 1, -1]), torch.zeros(3, dtype=torch.long), 1)
    semantic = semantic_loss(strength, torch.ones(1))
    semantic.backward()
    ranking = ranking_loss(torch.tensor([0.7, 0.65, 0.3, 0.4]))
    consistency = consistency_loss(torch.tensor([0.6, 0.7, 0.8]))
    assert scores.grad.tolist() == close([-0.076, -0.038, 0.19])
    assert [semantic.item(), ranking.item(), consistency.item()] == close([0.0361, 0.041667, 0.01])
    assert (semantic + ranking + consistency).item() == close(0.087767)


def test_threshold_fitting():
    found = [0.05, 0.38, 0.45, 0.53, 0.60, 0.90]
    labels = ["false", "false", "uncertain", "uncertain", "true", "true"]

    def accuracy(band):
        return balanced_accuracy([verdict(strength, band) for strength in found], labels)

    widths = candidate_widths(found)
    assert widths == close([0.08, 0.15, 0.22, 0.52, 0.85])
    assert [accuracy(band_of(width)) for width in widths] == close([5 / 6, 1, 5 / 6, 4 / 6, 3 / 6])
    fitted = fit_thresholds(found, labels)
    assert [fitted.low, fitted.high] == close([0.425, 0.575])
    assert accuracy(THIRDS) == close(4 / 6)


def test_fitting_takes_the_narrowest_of_equal_bands():
    assert fit_thresholds([0.5, 0.6, 0.7, 0.9], ["uncertain", "false", "false", "true"]).high == close(0.55)
    assert fit_thresholds([0.5, 0.5], ["true", "false"]) == THIRDS
