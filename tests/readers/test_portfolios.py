"""Workbooks that hold more than items: headings, totals, indexes, runs, and forms of many shapes."""
# ruff: noqa: E501

import json

import pytest

HEAD = "Case ID | Title | Steps | Expected Result\n"
ADD = "TC1 | Add a book | Tap Add | The book is listed\n"
LEND = "TC2 | Lend a book | Tap Lend | It shows as lent\n"
CASES = HEAD + ADD + LEND
BOTH = [("case", "Add a book"), ("case", "Lend a book")]
CRASH = {
    "title": "Lending crashes",
    "steps": "Tap Lend",
    "expected": "It is lent",
    "actual": "The app closes",
}
STORY = "Steps | Tap Lend\nExpected | It is lent\nActual | The app closes\n"


def titles(folder):
    return [(item.kind, item.title) for item in folder.items()]


@pytest.mark.parametrize(
    "stray",
    [
        "2 | Lending",
        "Module: | Lending",
        "| LENDING\nMore lending\nStill more lending",
        "Severity | Count\nCritical | 0\nMajor | A main function fails",
        "Module Name | Lending | Created By | Ana",
        "Total | 2 | Passed | 2",
        "| | Number of failed cases | 0\n| | Pass % | 100%",
        "| Total | Passed | Failed\n| 2 | 2 | 0",
        "<id> | <a short name> | <what to do> | <what to see>",
    ],
)
def test_rows_among_the_items_that_are_none(folder, stray):
    folder.xlsx("ana.xlsx", f"{HEAD}{ADD}{stray}\n{LEND}")
    assert titles(folder) == BOTH


def test_an_item_with_only_an_id_and_a_title_counts(folder):
    folder.xlsx(
        "ana.xlsx", CASES + "TC3 | Return a book\ntc-04 | Renew\nTC5 | Rate | Tap Rate | A star is lit"
    )
    assert len(folder.items()) == 5


def test_a_short_heading_among_cases_without_ids(folder):
    folder.csv("ana.csv", f"Title | Steps | Expected\nShelf\n{ADD[6:]}{LEND[6:]}A lent book can be returned")
    assert titles(folder) == [*BOTH, ("case", "A lent book can be returned")]


@pytest.mark.parametrize(
    "other",
    [
        "Test Case | Pass | Fail | Total\nShelf and loans | 2 | 0 | 2",
        "Severity | Description\nCritical | Nothing works at all\nMinor | It only looks wrong",
        "TS ID | Scenario | No of test cases\nTS1 | Check the whole shelf | 2",
        "No | Sheet Name | Description | Precondition\n1 | Shelf | Check the shelf | Signed in",
        "Case ID | Status | Actual Result\nTC1 | Pass | It is listed\nTC2 | Pass | It is lent",
    ],
)
def test_sheets_that_are_only_about_the_cases(folder, other):
    folder.xlsx("ana.xlsx", {"Shelf": CASES, "Test case list": other})
    assert titles(folder) == BOTH


def test_cases_that_are_copied_to_a_sheet_of_results_count_once(folder):
    run = f"{HEAD[:-1]} | Actual | Status\n{ADD[:-1]} | Listed | Pass\n{LEND[:-1]} | Lent | Pass"
    folder.xlsx("ana.xlsx", {"Shelf": CASES, "Run": run})
    assert [item.actual for item in folder.items()] == ["Listed", "Lent"]


def test_alike_cases_of_two_features_keep_their_own_ids(folder):
    folder.xlsx("ana.xlsx", {"Books": HEAD + ADD, "Comics": HEAD + ADD.replace("TC1", "TC9")})
    assert [item.id for item in folder.items()] == ["TC1", "TC9"]


def test_a_title_block_with_its_labels_above(folder):
    folder.xlsx("ana.xlsx", f"Doc ID | Title | Author | Date\nQA1 | The shelf | Ana | 2024\n{CASES}")
    assert titles(folder) == BOTH


@pytest.mark.parametrize(
    ("caption", "kind"), [("Bug report", "defect"), ("Test cases for the shelf", "case")]
)
def test_a_caption_tells_the_kind(folder, caption, kind):
    folder.csv(
        "ana.csv",
        f"{caption}\nID | Title | Steps | Expected | Actual\n1 | Lend | Tap Lend | Lent | It closes",
    )
    assert titles(folder) == [(kind, "Lend")]


def test_failures_in_a_file_named_for_defects(folder):
    folder.xlsx("ana bugs.xlsx", {"Shelf": f"{HEAD[:-1]} | Actual | Status\n{ADD[:-1]} | It closes | Fail"})
    assert titles(folder) == [("defect", "Add a book")]


def test_a_run_that_refers_to_defects_holds_cases(folder):
    folder.csv(
        "ana.csv",
        "ID | Title | Case ID | Defects | Steps | Status\nT1 | Lend | C1 | BUG-1 | Tap Lend | Failed",
    )
    assert titles(folder) == [("case", "Lend")]


def test_two_tables_side_by_side(folder):
    bugs = "Bug ID | Title | Steps | Expected | Actual", "B1 | Crash | Tap Lend | Lent | It closes"
    folder.xlsx("ana.xlsx", f"{HEAD[:-1]} | | {bugs[0]}\n{ADD[:-1]} | | {bugs[1]}\n{LEND}")
    assert sorted(titles(folder)) == [*BOTH, ("defect", "Crash")]


def test_a_title_that_runs_on_beside_the_next_step(folder):
    folder.csv("ana.csv", f"{HEAD}TC1 | Add a | 1. Open the shelf | Listed\n| book | 2. Tap Add\n{LEND}")
    assert [item.headline for item in folder.items()] == ["Add a book", "Lend a book"]


@pytest.mark.parametrize(
    "form",
    [
        "Bug #{0}: Lending crashes\n" + STORY,
        "BUG-{0} | Lending crashes\n" + STORY,
        "Bug ID | Title | Tester | Date\nB{0} | Lending crashes | Ana | 2024\n" + STORY,
        "Bug ID | : | B{0}\nTitle | : | Lending crashes\n" + STORY.replace("|", "| : |"),
        "Bug ID | ID number | {0}\n| Title | Lending crashes\nBug details | Steps | Tap Lend\n| Expected | It is lent\n| Actual | The app closes\n",
        "Bug ID | B{0}\nTitle | Lending crashes\n" + STORY.replace("Actual", "What was actually seen"),
    ],
)
def test_shapes_of_forms(folder, form):
    folder.xlsx("ana bugs.xlsx", form.format(1) + form.format(2))
    assert [(item.id[-1], item.content) for item in folder.items()] == [("1", CRASH), ("2", CRASH)]


@pytest.mark.parametrize(
    "header",
    [
        "What went wrong | What I did | What I expected | What actually happened",
        "Finding | Repro | Correct behaviour | Current behaviour",
        "Issue | STR | ER | AR",
        "问题简述 | 复现路径 | 期望测试结果 | 当前结果",
    ],
)
def test_unusual_headers(folder, header):
    folder.csv("ana bugs.csv", f"{header}\n{' | '.join(CRASH.values())}")
    assert folder.items()[0].content == CRASH


def test_numbered_lists_under_an_unknown_header_are_steps(folder):
    folder.csv("ana.csv", "Test Idea | Journey | Expected\nAdd a book | 1. Open¶2. Tap Add | Listed")
    assert folder.items()[0].content == {
        "title": "Add a book",
        "steps": "1. Open\n2. Tap Add",
        "expected": "Listed",
    }


def test_a_name_is_the_title_beside_a_summary(folder):
    folder.csv("ana.csv", "Summary | Case Name | Steps\nShows that books can be added | Add | Tap Add")
    assert titles(folder) == [("case", "Add")]


@pytest.mark.parametrize(
    "cells",
    [
        "Tap Lend¶Expected result - It is lent¶Actual result - The app closes |",
        "Tap Lend¶ER: It is lent¶AR: The app closes |",
        "Tap Lend¶*Expected:* It is lent¶{color:red}*Actual:*{color} The app closes |",
        "Tap Lend | Expected: It is lent¶Actual: The app closes",
    ],
)
def test_results_that_share_a_cell(folder, cells):
    folder.csv("ana.csv", f"Bug ID | Title | Steps | Expected / Actual\nB1 | Lending crashes | {cells}")
    assert folder.items()[0].content == CRASH


@pytest.mark.parametrize(
    "frame",
    [
        {name: {"0": text, "1": text} for name, text in CRASH.items()},
        {"columns": list(CRASH), "index": [0, 1], "data": [list(CRASH.values())] * 2},
    ],
)
def test_data_frames_as_json(folder, frame):
    folder.write("ana bugs.json", json.dumps(frame))
    assert [item.content for item in folder.items()] == [CRASH, CRASH]


def test_an_item_in_a_column_says_which(folder):
    folder.xlsx("ana.xlsx", "Case ID | TC1 | TC2\nTitle | Add | Lend\nSteps | Tap Add | Tap Lend")
    assert [str(item.source) for item in folder.items()] == [f"ana.xlsx, Sheet1, column {at}" for at in "BC"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pasted_log_keeps_its_colour_codes(folder, encoding):
    folder.csv("ana.csv", CASES.replace("is listed", "is \x1b[32mlisted\x1b[0m"), encoding)
    assert folder.items()[0].expected == "The book is \x1b[32mlisted\x1b[0m"


@pytest.mark.parametrize(
    "rows",
    [
        "1 | Add a book\n1.1 | | Open the shelf\n1.2 | | Tap Add | Listed",
        "1 | Add a book | 1. Open the shelf\n2 | | 2. Tap Add | Listed",
    ],
)
def test_steps_with_numbers_in_the_id_column(folder, rows):
    folder.csv("ana.csv", HEAD + rows)
    assert [(item.title, item.steps) for item in folder.items()] == [
        ("Add a book", "1. Open the shelf\n2. Tap Add")
    ]


def test_ids_of_several_styles_are_all_ids(folder):
    folder.csv("ana.csv", CASES.replace("TC2", "LOAN-1") + "HOME-1 | Open the home page")
    assert len(folder.items()) == 3


def test_a_form_that_ends_with_its_fix_is_one_item(folder):
    folder.xlsx("ana.xlsx", f"Bug ID | B1\nTitle | Crash\nVersion | 1\n{STORY}Version | 2")
    assert titles(folder) == [("defect", "Crash")]


def test_an_id_in_the_title_block_does_not_join_whole_lists_of_steps(folder):
    row = "| 1. Open¶2. Tap | It is lent | It closes\n"
    folder.xlsx(
        "ana bugs.xlsx", f"Report ID | R1\nTitle | Loans\nNo | Steps | Expected | Actual\n1 {row}2 {row}"
    )
    assert [item.id for item in folder.items()] == ["1", "2"]


def test_a_name_beside_a_middle_step(folder):
    rows = "| | 1. Open\nTC{} | {} | 2. Tap | Done\n| | 3. Close\n"
    folder.csv("ana.csv", HEAD + rows.format(1, "Add") + rows.format(2, "Lend"))
    assert [(it.title, it.steps) for it in folder.items()] == [
        (name, "1. Open\n2. Tap\n3. Close") for name in ("Add", "Lend")
    ]
