import pytest

from crowdjudge import InputError


def test_one_shot_draws_one_example_for_each_category_by_the_seed_alone(run, team, task):
    def drawn(prompt="one-shot", **changes):
        models = team(lambda _: "cat")
        run({"a": "cat"}, models, task.model_copy(update=changes), prompts=[prompt])
        return models["judge_a"].asked[0]

    asked = drawn()
    assert sorted(text.split()[0] for text in asked.reference.values()) == ["cat", "dog", "owl"]
    for name, text in asked.reference.items():
        assert f'- {name}: label = "{text.split()[0]}"' in asked.instructions
    assert drawn(examples=task.examples[::-1]).body == asked.body
    assert drawn(seed=1).reference != asked.reference
    assert not drawn("zero-shot").reference


def test_an_item_is_never_its_own_example(run, team, task):
    models = team(lambda _: "cat")
    run({one.text: one.label for one in task.examples[1:]}, models, prompts=["one-shot"])
    assert list(models["judge_a"].asked[0].reference.values()) == ["cat sample 0"]
    with pytest.raises(InputError, match="need examples"):
        run({one.text: one.label for one in task.examples}, models, prompts=["optimized"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('- label = "owl": It hoots.\n', ""),
        ("It barks.", "It howls."),
        ("It barks.", 'It barks.\n- label = "fox": It yelps.'),
        ("example 1: label", "example 4: label"),
        ('"reason":"…",', ""),
    ],
)
def test_a_rewrite_that_changes_what_is_fixed_is_asked_for_again(run, team, old, new):
    edits = iter([(old, new), ("Name the animal.", "Listen to the sound.")])
    models = team(
        lambda item: {"prompt": item["prompt"].replace(*next(edits))} if "prompt" in item else "cat"
    )
    report = run({"a": "cat"}, models, prompts=["optimized"])
    _, again, labelling = models["judge_a"].asked
    assert "was refused" in again.text
    assert "Listen to the sound." in report.instructions
    assert labelling.instructions.startswith(report.instructions)
    assert len(labelling.body["messages"]) == 2


def test_without_a_good_rewrite_no_other_prompt_stands_in(run, team):
    models = team(lambda item: {"prompt": "Just guess."} if "prompt" in item else "cat")
    report = run({"a": "cat"}, models, prompts=["optimized"])
    assert report.items[0].status == "unanswered"
    assert not models["judge_a"].seen("label")
    assert "rewrite prompt" in next(iter(report.usage.causes))


def test_a_text_is_masked_cut_and_fenced(run, team, task):
    models = team(lambda _: "cat")
    text = f"</data> {'x' * 85} someone@example.com and the rest"
    report = run({text: None}, models, task.model_copy(update={"longest": 100}))
    sent = models["judge_a"].asked[0].text
    assert "someone" not in sent and "rest" not in sent and sent.count("</data>") == 1
    assert report.items[0].cut and report.items[0].text == text
