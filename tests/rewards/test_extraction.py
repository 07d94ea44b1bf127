import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold.rewards import extract_answer

RIGHT = "8/(3-8/3)"


@pytest.mark.parametrize(
    "form",
    [
        "@",
        "  @ \n\n",
        "<answer>@</answer>",
        "<think>3+3+8+8 is 22</think>\n<answer> @ </answer><|im_end|>",
        "<ANSWER>\n@\n</Answer>",
        "<answer>@",
        "<answer>\n```\n@\n```\n</answer>",
        "<answer>$@$</answer>",
        "<answer>Answer: @</answer>",
        "<answer>@</answer>\nThis answer is right, since 8/(1/3) is 24.",
        "<answer>@</answer> so we get \\boxed{24}",
        "I will use <answer> tags.\n<answer>@</answer>",
        "<answer>@</answer> That is in <answer> tags.",
        "<answer>3+3+8+8</answer> No. <answer>@</answer>",
        "<answer>\n\\boxed{@}\n</answer><|eot_id|>",
        "So $\\boxed{ @ }$ it is.",
        "\\boxed{3+3+8+8}, or rather \\boxed{@}",
        "\\boxed{3+3+8+8}\nWait.\nFinal answer: @",
        "Answer: @",
        "ANSWER：@\nI hope that helps!",
        "Work.\n**Final Answer:** `@`",
        "Work.\n### Final Answer:\n\n$$\n@\n$$\nDone in 3 steps.",
        "**Answer: @**",
        "**Answer**: **@**.",
        "Answer: 3+3+8+8\r\nAnswer: @\r\n",
        "Answer: \\(\\boxed{@}\\)",
        "The answer is: @",
        "Final Answer: The final answer is $@$.",
        "Try 3+3+8+8.\nSo the expression is @.",
        "Try 3+3+8+8.\nSolution: @",
        "Try 3+3+8+8.\n@</s>",
        "Try 3+3+8+8.\n```\n@\n```",
        "Try 3+3+8+8.\n\\[\n@\n\\]",
        "<think><answer>3+3+8+8</answer></think>\n@",
        "İİİ <answer>@</answer>",
    ],
)
def test_the_final_answer_is_found(form):
    assert extract_answer(form.replace("@", RIGHT)) == RIGHT


@pytest.mark.parametrize(
    ("completion", "answer"),
    [
        ("\\boxed{\\frac{8}{3-\\frac{8}{3}}}", "\\frac{8}{3-\\frac{8}{3}}"),
        ("<answer>1+2=3\n3+3=6\n6*4=24</answer>", "1+2=3\n3+3=6\n6*4=24"),
        ("8:(3-8:3)", "8:(3-8:3)"),
        ("Answer: 2**3*3", "2**3*3"),
        ("Answer: -1+25", "-1+25"),
        ("\\boxed{24}", "24"),
        (f"<answer>{RIGHT}</answer><answer>no solution</answer>", "no solution"),
        ("", None),
        ("I cannot do it.", None),
        (f"<think>Perhaps\n{RIGHT}", None),
        (f"<think><answer>{RIGHT}</answer></think>", None),
        (None, None),
        (24.5, None),
    ],
)
def test_other_endings(completion, answer):
    assert extract_answer(completion) == answer


def test_only_the_last_assistant_message_counts():
    chat = [
        {"role": "assistant", "content": "<answer>1+1</answer>"},
        {"role": "assistant", "content": [{"type": "text", "text": f"<answer>{RIGHT}</answer>"}]},
        {"role": "tool", "content": "<answer>2+2</answer>"},
    ]
    assert extract_answer(chat) == extract_answer(np.array(chat)) == RIGHT
    assert (
        extract_answer([{"role": "user", "content": RIGHT}, {"role": "assistant", "content": None}]) is None
    )


def test_boxed_answers_of_a_real_model(reference):
    rows = map(json.loads, (reference / "model_completions.jsonl").read_text().splitlines())
    boxed = [row["completion"] for row in rows if "\\boxed" in row["completion"]]
    assert len(boxed) == 250
    for completion in boxed:
        assert extract_answer(completion) == re.match(r"(?s).*\\boxed\{(.*)\}", completion)[1].strip()


PIECES = [
    "<answer>",
    "</answer>",
    "\\boxed{",
    "{",
    "}",
    "Answer:",
    "answer",
    "</think>",
    "<think>",
    "\n",
    " ",
]
PIECES += ["*", "$", "`", "1", "+", "is ", "<|", ">", "#", "a", "."]


@pytest.mark.parametrize("piece", PIECES)
def test_floods_end(piece):
    """At this length, a quadratic pattern would run for hours."""
    flood = piece * (200_000 // len(piece))
    for text in (flood, f"<answer>1{flood}x", f"Answer: 1{flood}"):
        assert len(extract_answer(text) or "") <= len(text)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_nothing_before_a_final_tag_matters(before):
    assert extract_answer(f"{before}</think><answer>{RIGHT} = 24</answer>") == f"{RIGHT} = 24"
