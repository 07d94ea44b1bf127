import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import BadInput, Rules
from fourfold.rewards import compute_score, trl_reward
from fourfold.rewards.columns import rules_from, rules_to_text
from fourfold.rules import PRESETS

TRUTH = {"numbers": [3, 3, 8, 8], "target": 24}
RIGHT, WRONG = "8/(3-8/3)", "3+3+8+8"


def score(completion, truth=TRUTH, **options):
    return compute_score(data_source="countdown", solution_str=completion, ground_truth=truth, **options)


def test_as_verl_calls_it():
    truth = {"numbers": np.array([3, 3, 8, 8]), "target": np.int64(24)}
    extra = {"num_turns": None, "rollout_reward_scores": {}}
    reward = score(f"<answer>{RIGHT}</answer>", truth, extra_info=extra, reward_router_address=None)
    assert (reward, type(reward)) == (1.0, float)
    assert compute_score("countdown", RIGHT, json.dumps(TRUTH), None) == 1.0
    assert score(WRONG, truth) == 0.0


def test_as_trl_calls_it():
    rewards = trl_reward(
        prompts=["a", "b", "c", "d"],
        completions=[[{"role": "assistant", "content": text}] for text in (RIGHT, WRONG, "4*6", RIGHT)],
        completion_ids=[[1]] * 4,
        nums=[[3, 3, 8, 8], np.array([3, 3, 8, 8]), [4, 6, 7], None],
        target=np.array([24, 24, 24, 0]),
        rules=[None, "24", "countdown", None],
        trainer_state=object(),
    )
    assert rewards == [1.0, 0.0, 1.0, None]
    assert trl_reward(["4*6"], numbers=np.array([[4, 6, 7]]), target=[24], rules="countdown") == [1.0]
    assert partial(trl_reward, format_score=0.1)(["\\boxed{4*6}"], [[4, 6, 7]], [24]) == [0.1]


def test_rules_come_from_the_argument_then_the_row():
    truth = {"numbers": [4, 6, 7], "target": 24}
    assert score("4*6", truth) == 0.0
    assert score("4*6", truth, extra_info={"rules": "countdown"}) == 1.0
    assert score("4*6", truth, extra_info={"rules": "countdown"}, rules="24") == 0.0


@pytest.mark.parametrize("joint", [" or ", ", ", "; ", "\n", " = ", " = 24\n", " "])
@pytest.mark.parametrize("form", ["<answer>@</answer>", "\\boxed{@}"])
def test_a_list_of_guesses_earns_nothing(form, joint):
    for guesses in ([RIGHT, WRONG], [WRONG, RIGHT], [WRONG, RIGHT, "3*8+3-8"]):
        assert score(form.replace("@", joint.join(guesses))) == 0.0


def test_only_the_last_of_many_answers_is_judged():
    assert score(f"<answer>{RIGHT}</answer><answer>{WRONG}</answer>") == 0.0
    assert score(f"\\boxed{{{RIGHT}}}\nAnswer: {WRONG}") == 0.0


@pytest.mark.parametrize(
    "answer",
    ["24", "1*2*3*4", "9**9**9**9", "8/(3-3)+8", "len('abc')*8", "(" * 50_000, "9" * 50_000, "\0\ud800"],
    ids=lambda text: ascii(text[:12]),
)
def test_what_fools_or_hangs_other_checkers(answer):
    assert score(f"<answer>{answer}</answer>") == 0.0


def test_partial_credit():
    options = {"format_score": 0.1, "closeness": 0.6}
    assert score(f"<answer>{RIGHT}</answer>", **options) == 1.0
    assert score(f"<answer>{WRONG}</answer>", **options) == pytest.approx(0.1 + 0.6 / 3)
    assert score(WRONG, **options) == pytest.approx(0.6 / 3)
    assert score("<answer>24</answer>", **options) == 0.1
    assert score("<answer>who knows</answer>", **options) == 0.0


@pytest.mark.parametrize(
    "call",
    [
        lambda: score(RIGHT, {"target": 24}),
        lambda: score(RIGHT, "24"),
        lambda: score("", {"numbers": ["x"], "target": 24}),
        lambda: score(RIGHT, format_score=0.5, closeness=0.5),
        lambda: score(RIGHT, rules="chess"),
        lambda: trl_reward([RIGHT], target=[24]),
        lambda: trl_reward([RIGHT, RIGHT], nums=[[3, 3, 8, 8]], target=[24]),
    ],
)
def test_a_wrong_set_up_is_an_error_and_not_a_zero(call):
    with pytest.raises(BadInput):
        call()


@given(
    st.text() | st.text("38+-*/^!().= <>answer\\boxed{}\n") | st.none() | st.binary() | st.lists(st.text())
)
def test_no_output_raises(completion):
    assert 0 <= score(completion, format_score=0.1, closeness=0.5) <= 1


def test_threads_agree_with_the_labels(reference):
    rows = list(map(json.loads, (reference / "model_answers.jsonl").read_text().splitlines()))
    with ThreadPoolExecutor(8) as pool:
        scores = list(pool.map(lambda row: score(f"<answer>{row['answer']}</answer>", row), rows))
    assert scores == [float(row["correct"]) for row in rows]


def test_rules_survive_as_text():
    assert all(rules_from(rules_to_text(rules)) == rules for rules in PRESETS.values())
    stored = '{"preset": "countdown", "operators": ["+", "-"], "zero": true}'
    assert rules_to_text(Rules.preset("countdown", operators="+-", zero=True)) == stored
    assert rules_from(stored) == Rules.preset("countdown", operators="+-", zero=True)
