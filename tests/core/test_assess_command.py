import csv
import os
import shutil
import subprocess
import sys

import pytest

from crowdjudge import read_result
from crowdjudge.cli import main
from tests.builders import REPORTS, REQUIREMENTS


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def run(out, *options, reports=REPORTS):
    return main(["assess", *map(str, (reports, "--out", out, *options))])


def test_the_example_is_graded(tmp_path, capsys):
    assert run(tmp_path, "--requirements", REQUIREMENTS) == 0
    scores = rows(tmp_path / "scores.csv")
    assert len(scores) == 10
    assert scores[0]["tester"] in capsys.readouterr().out
    assert [float(row["overall"]) for row in scores] == [
        one.overall for one in read_result(tmp_path).standings
    ]
    assert len(rows(tmp_path / "defects.csv")) == sum(int(row["defects"]) for row in scores)
    points = {row["id"] for row in rows(tmp_path / "points.csv")}
    assert {row["point"] for row in rows(tmp_path / "coverage.csv")} < points


def test_the_written_tree_can_be_passed_back(tmp_path):
    run(tmp_path, "--requirements", REQUIREMENTS)
    before = rows(tmp_path / "scores.csv")
    assert run(tmp_path, "--points", tmp_path / "points.csv") == 0
    assert rows(tmp_path / "scores.csv") == before


def test_hash_seeds_change_nothing(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "crowdjudge", "assess", REPORTS, "--requirements", REQUIREMENTS]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([*command, "--out", tmp_path / seed], env=environment, check=True, capture_output=True)
    assert (tmp_path / "1/result.json").read_bytes() == (tmp_path / "2/result.json").read_bytes()


def test_a_file_that_is_not_ours_is_never_replaced(tmp_path, capsys):
    (tmp_path / "scores.csv").write_text("mine")
    assert run(tmp_path) == 2
    assert "scores.csv" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("scores.csv", "mine")]


def test_an_edited_file_moves_aside_and_an_outdated_one_goes(tmp_path):
    run(tmp_path, "--requirements", REQUIREMENTS)
    (tmp_path / "scores.csv").write_text("my notes")
    assert run(tmp_path) == 0
    assert (tmp_path / "scores.edited-1.csv").read_text() == "my notes"
    assert not (tmp_path / "points.csv").exists()


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 not a workbook"])
def test_bad_input_gets_one_line(tmp_path, capsys, content):
    report = tmp_path / "7.xlsx"
    if content is not None:
        report.write_bytes(content)
    assert run(tmp_path / "out", reports=report) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "7.xlsx" in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("wieghts = 1", "wieghts: unknown key"),
        ("[weights]\nadequacy = -1", "weights.adequacy"),
        ("[weights]\nadequcy = 1", "'adequcy' is not a dimension"),
        ("[weights]\ntextuality = 0\ncompetitiveness = 0", "any weight"),
        ("rubric = 'absent.toml'", "absent.toml"),
        ("[pay]\npool = 0.001", "decimals"),
        ("[pay]\npol = 1", "pay.pol: unknown key"),
        ("= 1", "line 1"),
    ],
)
def test_bad_settings_get_one_line(tmp_path, capsys, settings, cause):
    (tmp_path / "crowdjudge.toml").write_text(settings)
    assert run(tmp_path / "out", "--config", tmp_path / "crowdjudge.toml") == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_results_never_go_among_the_reports(tmp_path, capsys):
    reports = shutil.copytree(REPORTS, tmp_path / "reports")
    assert run(reports, reports=reports) == run(reports / "defects", reports=reports) == 2
    assert "a folder of their own" in capsys.readouterr().err
    assert [run(tmp_path, reports=reports) for _ in range(2)] == [0, 0]
    assert len(rows(tmp_path / "scores.csv")) == 10


def test_a_terminal_that_lacks_a_testers_characters(tmp_path):
    shutil.copy(REPORTS / "testcases/tester-01.csv", tmp_path / "测试员.csv")
    command = [
        sys.executable,
        "-m",
        "crowdjudge",
        "assess",
        tmp_path / "测试员.csv",
        "--out",
        tmp_path / "out",
    ]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"Read 12 cases" in printed


def test_a_formula_stays_text(tmp_path):
    (tmp_path / "7.csv").write_text(
        'Bug ID,Title,Steps,Actual result\n@1,"=1+1 crashes the app",Tap it,It crashes\n'
    )
    run(tmp_path / "out", reports=tmp_path / "7.csv")
    [row] = rows(tmp_path / "out/defects.csv")
    assert (row["defect_id"], row["title"]) == ("'@1", "'=1+1 crashes the app")


@pytest.mark.parametrize(
    ("name", "option", "file", "testers", "cases"),
    [
        ("ledger", "--requirements", "requirements.txt", 18, 718),
        ("notes", "--points", "functional_points.txt", 23, 309),
        ("notes-en", "--points", "functional_points.txt", 23, 309),
        ("video", "--points", "points.csv", 118, 386),
    ],
)
def test_real_campaigns(shared, tmp_path, name, option, file, testers, cases):
    campaign = shared / "campaigns" / name
    assert run(tmp_path, option, campaign / file, reports=campaign / "reports") == 0
    scores = rows(tmp_path / "scores.csv")
    assert (len(scores), sum(int(row["cases"]) for row in scores)) == (testers, cases)
