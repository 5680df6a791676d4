"""Games for the site to host."""

import io
import json
import zipfile

MANIFEST = {"game": {"displayName": "Toy", "slug": "toy", "teamID": "us"}}


def zipped(files):
    """Each key is a name or a ZipInfo, and each value is text, bytes or data for JSON."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, value in files.items():
            archive.writestr(name, value if isinstance(value, str | bytes) else json.dumps(value))
    return data.getvalue()


def toy(page="<p>Toy</p>", files=None, **sections):
    manifest = {**MANIFEST, "integrations": sections}
    return zipped({"puzzmo.json": manifest, "dist/index.html": page, **(files or {})})
