"""An invented paper's identity."""

import io

from PIL import Image

RED = (200, 20, 30)


def picture(width, height, color=RED, kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (width, height), color).save(file, kind)
    return file.getvalue()


SITE = {
    "name": {"en": "Harbour <Puzzles> & Co", "ru": "Головоломки гавани"},
    "tagline": {"en": "With your coffee.", "ru": "К вашему кофе."},
    "logo": "logo.png",
    "colors": {"accent": "#0b4f8a", "paper": "#f7f5ef", "dark": {"paper": "#10161d"}},
    "links": [
        {"label": {"en": "Privacy", "ru": "Данные"}, "url": "/pages/privacy"},
        {"label": "Write to us", "url": "mailto:games@example.com"},
    ],
}
PAPER = {
    "site.json": SITE,
    "assets/logo.png": picture(300, 60),
    "assets/office.png": picture(40, 30),
    "assets/surprise.png": picture(10, 10),
    "pages/privacy.md": (
        b"# Your privacy\n\nWe keep *little*. See [the terms](terms.md) and [more](/archive).\n\n"
        b"![Our office](assets/office.png)\n\n| What | Days |\n|---|--:|\n| Plays | 30 |\n"
    ),
    "pages/privacy.ru.md": "# Ваши данные\n\nМы храним мало.\n".encode(),
    "pages/terms.md": b"---\ntitle: The terms\n---\nPlay fair.\n",
}
