"""What templates can use."""

import secrets

from flask import Flask

from referee.match import limits
from referee.rules import cards as italian
from referee.rules.fourcolour.faces import FACES
from referee.rules.fourcolour.melds import melds
from referee.rules.primiera import VALUES as PRIMIERA_VALUES
from referee.web import chart, fields, language, links, paging
from referee.web.games import GAMES
from referee.web.wording import cards, figures, news, problems


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        games=GAMES,
        languages=language.LANGUAGES,
        language=language.current,
        limits=limits,
        italian=italian,
        faces={face: face for face in FACES},
        melds={" ".join(meld.cards): meld for meld in melds(soldier_pairs=True).values()},
        piece_names=cards.PIECE_NAMES,
        suit_names=cards.SUIT_NAMES,
        field_name=problems.field_name,
        last_correction=news.last_correction,
        draw_race=chart.draw,
        fresh_id=lambda: secrets.token_hex(12),
        question_url=links.question_url,
        primiera_values=PRIMIERA_VALUES,
        page_url=links.page_url,
        page_of=paging.page_of,
        zip=zip,
    )
    app.jinja_env.filters.update(
        card_name=cards.name,
        spelt=fields.spelt,
        public_url=links.public_url,
        card_names=cards.the_cards,
        qr=links.qr,
        signed=cards.signed,
        minus=lambda number: str(number).replace("-", "−"),
        day=figures.day,
        decimal=figures.decimal,
    )
