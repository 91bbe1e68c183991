"""The baseline for a first scan: reads every OPF under ROOT into one FTS5 table, and prints their number."""
import os
import sqlite3
import sys
from xml.etree import ElementTree

DC = "{http://purl.org/dc/elements/1.1/}"
FIELDS = ("title", "creator", "subject", "publisher", "description")

root, database = sys.argv[1:]
db = sqlite3.connect(database)
db.execute(f"CREATE VIRTUAL TABLE books USING fts5(path UNINDEXED, series, {', '.join(FIELDS)})")
for folder, _, names in os.walk(root):
    if "metadata.opf" in names:
        opf = ElementTree.parse(os.path.join(folder, "metadata.opf"))
        series = opf.find(".//*[@name='calibre:series']")
        texts = [" ".join(field.text or "" for field in opf.iter(DC + name)) for name in FIELDS]
        db.execute(
            "INSERT INTO books VALUES (?, ?, ?, ?, ?, ?, ?)",
            [folder, None if series is None else series.get("content"), *texts],
        )
db.commit()
print(db.execute("SELECT count(*) FROM books").fetchone()[0])
