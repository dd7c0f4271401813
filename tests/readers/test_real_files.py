from crowdjudge.tools.readers import read_campaign, read_table


def places(items):
    return {(item.tester, str(item.source.row)) for item in items}


def test_forms_give_their_true_counts(shared):
    for form in read_table(shared / "forms/INDEX.tsv"):
        campaign = read_campaign([shared / "forms" / form["file"]])
        assert (len(campaign.cases), len(campaign.defects)) == (int(form["test_cases"]), int(form["defects"]))
        assert all(item.title for item in campaign.items)
        assert all(note.status != "unreadable" for note in campaign.notes)


def test_ledger_rows_are_those_that_were_labelled(shared):
    campaign = read_campaign([shared / "campaigns/ledger/reports"])
    cases, bugs = (
        read_table(shared / f"campaigns/ledger/gold/{name}.csv") for name in ("coverage", "clusters")
    )
    assert len(campaign.testers) == 18
    assert places(campaign.cases) == {(row["tester"], row["row"]) for row in cases}
    filed = [item for item in campaign.defects if item.source.file.startswith("defects/")]
    assert places(filed) == {(row["tester"], row["row"]) for row in bugs if row["cluster"] != "empty"}
    assert sum("repeats" in note.message for note in campaign.notes) == 54


def test_a_translation_reads_to_the_same_rows(shared):
    chinese, english = (
        read_campaign([shared / f"campaigns/{name}/reports"]) for name in ("notes", "notes-en")
    )
    shapes = [{(it.tester, it.source.row, *it.content) for it in each.cases} for each in (chinese, english)]
    assert shapes[0] == shapes[1]
    assert len(english.cases) == 309


def test_a_platform_export_is_split_by_tester(shared):
    campaign = read_campaign([shared / "campaigns/video/reports"])
    assert (len(campaign.testers), len(campaign.cases), len(campaign.defects)) == (118, 386, 506)
