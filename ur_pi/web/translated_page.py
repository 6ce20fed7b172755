"""A page in a language other than English. It carries the text for its scripts, so they need no further request."""

import json
from functools import cache
from gettext import c2py

from ur_pi.languages import LANGUAGES
from ur_pi.languages.catalogue import read_catalogue
from ur_pi.web.markup import reword

_PLURAL_COUNTS = 200
"""Plural rules repeat by the hundred, so the forms of 100 to 199 serve for every larger count."""


@cache
def translated_page(page: str, code: str) -> str:
    catalogue = read_catalogue(code)
    entries = [entry for entry in catalogue.translated_entries() if not entry.msgctxt]
    texts = {entry.msgid: entry.msgstr for entry in entries if not entry.msgid_plural}
    plurals = {entry.msgid: entry.msgstr_plural for entry in entries if entry.msgid_plural}
    form = c2py(catalogue.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; "))
    data = {"texts": texts, "plurals": plurals, "forms": [form(count) for count in range(_PLURAL_COUNTS)]}
    script = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return (
        reword(page, lambda text: texts.get(text, text))
        .replace('<html lang="en"', f'<html lang="{code}" dir="{LANGUAGES[code].direction}"', 1)
        .replace("</head>", f'<script type="application/json" id="catalogue">{script}</script></head>', 1)
    )
