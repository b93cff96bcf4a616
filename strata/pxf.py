"""Writes the files of the PXF server through which Greenplum reads the source."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from strata import settings
from strata.errors import Refused
from strata.project import find_project

# See pxf_table() in macros/dialect/source_access_greenplum.sql.
MARK = "PXF file: "
PASSWORD_STAND_IN = "WRITE THE PASSWORD HERE"


def write_pxf_files(logged: Iterable[str]) -> str:
    """Returns what the user has to do with them."""
    source = settings.source()
    if not source:
        raise Refused("Greenplum holds no demo. Set STRATA_SOURCE_HOST to name a Postgres database.")
    folder = find_project().target / "pxf"
    (folder / "queries").mkdir(parents=True, exist_ok=True)
    write_site(folder / "jdbc-site.xml", source)
    for line in logged:
        if line.startswith(MARK):
            name, query = json.loads(line.removeprefix(MARK))
            (folder / "queries" / name).write_text(query, encoding="utf-8")
    server = f"$PXF_BASE/servers/{os.environ.get('STRATA_PXF_SERVER') or 'strata'}"
    return (
        f"Copy the files in {folder / 'queries'} to {server} on the coordinator.\n"
        f"The first time, also copy {folder / 'jdbc-site.xml'}, and write the source's password into the copy.\n"
        "Then run: pxf cluster sync"
    )


def write_site(file: Path, source: settings.Postgres) -> None:
    configuration = ElementTree.Element("configuration")
    for name, value in {
        "jdbc.driver": "org.postgresql.Driver",
        "jdbc.url": f"jdbc:postgresql://{source.host}:{source.port}/{quote(source.dbname, safe='')}",
        "jdbc.user": source.user,
        "jdbc.password": PASSWORD_STAND_IN,
        "jdbc.session.property.timezone": "UTC",
    }.items():
        setting = ElementTree.SubElement(configuration, "property")
        ElementTree.SubElement(setting, "name").text = name
        ElementTree.SubElement(setting, "value").text = value
    ElementTree.indent(configuration)
    ElementTree.ElementTree(configuration).write(file, encoding="utf-8", xml_declaration=True)
