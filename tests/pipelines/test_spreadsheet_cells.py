"""A cell that shows an error, or a formula that was never worked out, must not pass for an empty one."""

import io
import re
import zipfile

import pytest
import xlsxwriter

from support.importing import upload
from support.sheets import ods
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.spreadsheet import spreadsheet_grids, unpack
from trickbook.pipelines.readers.spreadsheet_worker import UNCALCULATED

XLSX = {
    "<c><f>A1</f><v>40</v></c>": "40",
    "<c><f>A1</f><v></v></c>": UNCALCULATED,
    "<c><f>A1&gt;2</f><v /></c>": UNCALCULATED,
    '<c s="0" t="n">\n <f t="shared" si="0"/>\n</c>': UNCALCULATED,
    '<c t="str"><f>""</f><v></v></c>': "",
    '<c t="str"><f>A1</f></c>': UNCALCULATED,
    '<c t="inlineStr"><f>A1</f><is><t>nat</t></is></c>': "nat",
    '<c s="0"/>': "",
    '<c t="e"><f>A1:A9</f><v>#SPILL!</v></c>': "#SPILL!",
    '<c t="e"><v></v></c>': UNCALCULATED,
    "<c><f>A1</f></c>": UNCALCULATED,
}
ODS = {
    'office:value-type="float" office:value="40"><text:p>40</text:p>': "40",
    'office:value-type="float" office:value="0" calcext:value-type="error"><text:p>#N/A</text:p>': "#N/A",
    "><text:p/>": "",
    ">": UNCALCULATED,
}


def only_row(content, scratch):
    [grid] = spreadsheet_grids(unpack(upload(content), scratch), Reading())
    [(_, cells)] = grid.rows
    return cells


@pytest.mark.parametrize("prefix", ["", "x"])
def test_xlsx(tmp_path, prefix):
    empty, file = io.BytesIO(), io.BytesIO()
    xlsxwriter.Workbook(empty, {"in_memory": True}).close()
    sheet = f'<worksheet xmlns:x="urn:x"><sheetData><row>{"".join(XLSX)}</row></sheetData></worksheet>'
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            spelt = re.sub("</?", r"\g<0>x:", sheet) if prefix else sheet
            archive.writestr(name, spelt if name.endswith("sheet1.xml") else source.read(name))
    assert only_row(file.getvalue(), tmp_path) == list(XLSX.values())


def test_ods(tmp_path):
    cells = [f'<table:table-cell table:formula="of:=[.A9]" {cell}</table:table-cell>' for cell in ODS]
    cells += ['<table:table-cell table:number-columns-repeated="2" table:formula="of:=1"/>']
    assert only_row(ods([cells]), tmp_path) == [*ODS.values(), UNCALCULATED, UNCALCULATED]
