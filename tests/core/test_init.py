import re

from crowdjudge import Settings, load_settings
from crowdjudge.cli import main


def test_init_writes_the_defaults_and_only_valid_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["init"]) == 0
    assert load_settings() == Settings()
    file = tmp_path / "crowdjudge.toml"
    file.write_text(re.sub(r"(?m)^#(?! )", "", file.read_text()))
    assert load_settings().pay.pool == 1000


def test_init_keeps_existing_settings(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crowdjudge.toml").write_text("min_cases = 1")
    assert main(["init"]) == 2
    assert "crowdjudge.toml" in capsys.readouterr().err
    assert load_settings().min_cases == 1
