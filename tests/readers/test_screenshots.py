import base64
import io
import zipfile

import xlsxwriter

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
BUGS = "Bug ID | Title | Screenshot\nB1 | Lending crashes | {}\nB2 | Wrong cover | {}"


def pictures(folder, **settings):
    campaign = folder.read(**settings)
    return {
        (item.tester, item.id): [
            base64.b64decode(campaign.images[each.image].split(",")[1]) for each in found
        ]
        for item in campaign.items
        if (found := [each for each in item.attachments if each.image])
    }


def workbook(folder, add):
    with xlsxwriter.Workbook(folder.path / "ana.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(folder.rows(BUGS.format("", ""))):
            sheet.write_row(number, 0, row)
        add(sheet)


def test_a_floating_picture_belongs_to_its_row_and_a_logo_to_none(folder):
    def add(sheet):
        sheet.insert_image(0, 4, "logo.png", {"image_data": io.BytesIO(PNG + b"logo")})
        sheet.insert_image(2, 2, "shot.png", {"image_data": io.BytesIO(PNG)})

    workbook(folder, add)
    assert pictures(folder) == {("ana", "B2"): [PNG]}


def test_a_picture_placed_in_a_cell(folder):
    workbook(folder, lambda sheet: sheet.embed_image(1, 2, "shot.png", {"image_data": io.BytesIO(PNG)}))
    assert pictures(folder) == {("ana", "B1"): [PNG]}


def test_a_picture_in_a_cell_of_wps_office(folder):
    path = folder.xlsx("ana.xlsx", BUGS.format("", 'DISPIMG("ID_1",1)'))
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/media/image1.png", PNG)
        archive.writestr("xl/_rels/cellimages.xml.rels", '<a><b Id="r1" Target="media/image1.png"/></a>')
        archive.writestr(
            "xl/cellimages.xml",
            f'<a xmlns:r="{relations}"><b><cNvPr name="ID_1"/><blip r:embed="r1"/></b></a>',
        )
    assert pictures(folder) == {("ana", "B2"): [PNG]}


def test_a_hyperlink_replaces_its_text(folder):
    folder.write("shots/a b.png", PNG)
    workbook(folder, lambda sheet: sheet.write_url(1, 2, "external:shots/a b.png", string="see here"))
    assert pictures(folder) == {("ana", "B1"): [PNG]}
    assert len(folder.items()[0].attachments) == 1


def test_pictures_beside_the_report_by_name_or_by_id(folder):
    folder.csv("ana/bugs.csv", BUGS.format(r"C:\Users\ana\Crash.PNG", "N/A"))
    folder.write("ana/shots/crash.png", PNG)
    folder.write("ana/b-02.png", PNG + b"2")
    assert pictures(folder) == {("ana", "B1"): [PNG], ("ana", "B2"): [PNG + b"2"]}


def test_no_picture_comes_from_outside_from_a_rival_or_from_another_format(folder):
    outside = folder.write("../private.png", PNG)
    folder.csv("ana/bugs.csv", BUGS.format(f"../../private.png¶{outside}¶link.png", "../bo/own.png¶page.png"))
    folder.csv("bo/bugs.csv", BUGS.format("own.png", "https://example.org/own.png"))
    folder.write("bo/own.png", PNG)
    folder.write("ana/page.png", "<svg onload='x'/>")
    (folder.path / "ana/link.png").symlink_to(outside)
    assert pictures(folder) == {("bo", "B1"): [PNG]}


def test_cases_and_large_pictures_keep_only_the_name(folder):
    folder.csv("ana/cases.csv", "Case ID | Steps | Attachment\nTC1 | Tap Add | small.png")
    folder.csv("ana/bugs.csv", BUGS.format("large.png", ""))
    folder.write("ana/small.png", PNG)
    folder.write("ana/large.png", PNG + bytes(2**20))
    campaign = folder.read(limits={"picture_mb": 1})
    assert not campaign.images
    assert {each.name for item in campaign.items for each in item.attachments} == {"small.png", "large.png"}
